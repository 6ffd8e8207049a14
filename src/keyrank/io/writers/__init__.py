"""One module for each output format, and the shape of a result that they share."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from keyrank._util.streams import batched
from keyrank.io.document import Document
from keyrank.io.notices import ranges
from keyrank.keyphrase import Keyphrase

Result = tuple[Document, list[Keyphrase]]


@dataclass(frozen=True, kw_only=True)
class WriteOptions:
    """What to write beside the keyphrases."""

    with_text: bool = False
    """Add the text that the spans index."""
    keep_columns: bool = False
    """Write a table's own columns in place of the id."""
    with_pages: bool = False
    """Whether some documents may have pages, for a format whose columns are fixed before the first is read."""
    explain: Callable[[str], Sequence[Any]] | None = None
    """`Extractor.explain`, which the report's phrase graph is drawn from."""

    @property
    def own_names(self) -> tuple[str, ...]:
        """The names of the columns that the output adds."""
        return ("keyphrases", "text", "error") if self.with_text else ("keyphrases", "error")


def leading_cells(document: Document, options: WriteOptions) -> dict[str, Any]:
    """Give what comes before a document's keyphrases. A kept column whose name the output needs is renamed."""
    columns = document.columns
    if not options.keep_columns or columns is None:
        return {"id": document.id}
    if columns.keys().isdisjoint(options.own_names):
        return dict(columns)
    cells = {}
    for name, value in columns.items():
        new_name = name
        while new_name in options.own_names or (new_name != name and new_name in columns):
            new_name = f"input_{new_name}"
        cells[new_name] = value
    return cells


def flat_record(result: Result, options: WriteOptions) -> dict[str, Any]:
    """Give a result as a spreadsheet's row, with the keyphrases' labels in one cell."""
    document, keyphrases = result
    record = leading_cells(document, options)
    record["keyphrases"] = "; ".join([phrase.label for phrase in keyphrases])
    if options.with_text:
        record["text"] = document.text
    if document.error:
        record["error"] = document.error
    return record


def header_names(seen: Collection[str], options: WriteOptions) -> list[str]:
    """Order the names in all of `flat_record`'s rows: the input's, then the output's, with `error` only if needed."""
    kept = [name for name in seen if name not in options.own_names]
    return kept + [name for name in options.own_names if name != "error" or name in seen]


def listed_pages(document: Document, phrase: Keyphrase) -> str:
    """Give the pages that mention a phrase, such as `2-4, 9`."""
    return ranges(sorted(set(document.pages(phrase.spans) or ())))


def batches(results: Iterable[Result]) -> Iterator[list[Result]]:
    """Group results, fewer at a time where the texts are long."""
    return batched(results, lambda result: len(result[0].text))
