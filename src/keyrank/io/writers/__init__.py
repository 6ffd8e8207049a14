"""One module for each output format, and the shape of a result that they share."""

import functools
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from keyrank._util.streams import batched
from keyrank.io.document import Document
from keyrank.io.notices import ranges
from keyrank.keyphrase import Keyphrase

Result = tuple[Document, list[Keyphrase]]
POLARITY_COLUMNS = ("positive", "negative")


@dataclass(frozen=True, kw_only=True)
class WriteOptions:
    """What to write beside the keyphrases."""

    with_text: bool = False
    """Add the text that the spans index."""
    keep_columns: bool = False
    """Write a table's own columns in place of the id."""
    with_pages: bool = False
    """Whether some documents may have pages, for a format whose columns are fixed before the first is read."""
    has_opinions: bool = False
    """Whether the results are statements, whose praise and complaints get a column each."""
    has_uris: bool = False
    """Whether the results are of a vocabulary with URIs, which get a column."""
    with_keyphrases: bool = True
    """False for rows that have their results among their own columns."""

    @functools.cached_property
    def own_names(self) -> tuple[str, ...]:
        """The names of the columns that the output adds."""
        results = (
            "keyphrases",
            *["uris"] * self.has_uris,
            *POLARITY_COLUMNS * self.has_opinions,
        ) * self.with_keyphrases
        return (*results, *("text",) * self.with_text, "error")


def leading_cells(document: Document, options: WriteOptions) -> dict[str, Any]:
    """Give what comes before a document's keyphrases. A kept column whose name the output needs is renamed."""
    columns = document.columns
    if not options.keep_columns or columns is None:
        return {"id": document.id}
    return renamed(columns, options.own_names)


def renamed(columns: Mapping[str, Any], taken: Collection[str]) -> dict[str, Any]:
    if columns.keys().isdisjoint(taken):
        return dict(columns)
    cells = {}
    for name, value in columns.items():
        new_name = name
        while new_name in taken or (new_name != name and new_name in columns):
            new_name = f"input_{new_name}"
        cells[new_name] = value
    return cells


def flat_record(result: Result, options: WriteOptions) -> dict[str, Any]:
    """Give a result as a spreadsheet's row, with the keyphrases' labels in one cell."""
    document, keyphrases = result
    record = leading_cells(document, options)
    if options.with_keyphrases:
        record["keyphrases"] = "; ".join([phrase.label for phrase in keyphrases])
    if options.has_uris:
        record["uris"] = listed_uris(keyphrases)
    if options.has_opinions:
        record |= {name: listed(keyphrases, name) for name in POLARITY_COLUMNS}
    if options.with_text:
        record["text"] = document.text
    if document.error:
        record["error"] = document.error
    return record


def listed(statements: Iterable[Any], polarity: str) -> str:
    return "; ".join([each.label for each in statements if each.polarity == polarity])


def listed_uris(keyphrases: Iterable[Keyphrase]) -> str:
    return "; ".join([each.uri or "" for each in keyphrases])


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
