"""`keyrank summarize`."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import typer

from keyrank._util.errors import unknown
from keyrank._util.nulls import is_missing
from keyrank.cli.inputs import Failures, Inputs
from keyrank.cli.messages import say, with_progress
from keyrank.cli.outputs import Output
from keyrank.cli.pipeline import extract_documents, fit_if_needed
from keyrank.cli.settings import Settings
from keyrank.collection.summary import USUAL_SIZE
from keyrank.collection.tally import Tally
from keyrank.io import Document
from keyrank.io.cells import as_text
from keyrank.io.summaries import SUMMARY_WRITERS, group_name
from keyrank.io.writing import open_output, refuse_to_replace

_DATE = re.compile(r"(?P<day>(?P<month>(?P<year>\d{4})[-/]\d\d)[-/]\d\d)(?!\d)")


@dataclasses.dataclass(frozen=True)
class SummarySettings(Settings):
    """Here `--top-k` is the length of the summary."""

    top_k: Annotated[
        int | None,
        typer.Option("--top-k", "-k", min=1, metavar="N", help=f"Phrases in the summary or a group ({USUAL_SIZE})."),
    ] = None
    per_document: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Keyphrases that count for a document (10).")
    ] = None


@dataclasses.dataclass(frozen=True)
class Grouping:
    """Which group each document is in."""

    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="Say what sets each of its values apart.")] = None
    period: Annotated[
        Literal["day", "month", "year"] | None, typer.Option(help="Group the dates of --by into these.")
    ] = None
    group: Annotated[list[str] | None, typer.Option(metavar="VALUE", help="Compare only these. Repeatable.")] = None

    def __post_init__(self) -> None:
        if self.by is None and (self.period or self.group):
            raise ValueError("--period and --group need --by COLUMN")

    def of(self, document: Document) -> str | None:
        if self.by is None or document.error:
            return None
        if document.columns is None:
            raise ValueError(f"--by needs a table, and {document.source} has no columns")
        value = document.cell(self.by)
        value = int(value) if isinstance(value, float) and value.is_integer() else value
        name = "" if is_missing(value) else as_text(value).strip()
        if not name or self.period is None:
            return name or None
        if date := _DATE.match(name):
            return date[self.period].replace("/", "-")
        raise ValueError(document.failed(f"--period needs dates such as 2024-03-31, not {name[:40]!r}").error)

    def chosen(self, documents: Iterable[Document]) -> Iterator[Document]:
        """The documents of the groups that were asked for, each of which must have some."""
        seen = set()
        for document in documents:
            seen.add(name := group_name(self.of(document)))
            if not self.group or document.error or name in self.group:
                yield document
        for name in self.group or ():
            if name not in seen:
                raise ValueError(unknown("group", name, seen))


def summarize(inputs: Inputs, grouping: Grouping, settings: SummarySettings, target: Output) -> None:
    """Say what a collection is about, or what sets its groups apart."""
    from keyrank.report.page import Page

    output_format, by, workers = target.checked_format(), grouping.by, settings.worker_count
    refuse_to_replace(target.path, settings.files)
    unread = grouping.chosen(inputs.documents(target.path, columns=[by] if by else []))
    extractor = dataclasses.replace(settings, top_k=settings.per_document).extractor()
    documents = fit_if_needed(extractor, unread, workers)

    failures, top_k = Failures(), settings.top_k or USUAL_SIZE
    results = with_progress(extract_documents(extractor, documents, failures, workers))
    with open_output(target.path) as stream:
        if output_format == "html":
            page = Page(extractor.explain, by=by)
            for document, keyphrases in results:
                page.add(document, keyphrases, grouping.of(document))
            page.write(stream, top_k)
        else:
            tally = Tally()
            for document, keyphrases in results:
                if not document.error:
                    tally.add(document.id, document.text, keyphrases, grouping.of(document))
            if by and len(tally.documents) == 1:
                say(f"every document has the same {by}, so there is nothing to compare")
            SUMMARY_WRITERS[output_format](tally.summary(top_k, with_groups=bool(by)), by, stream)
    failures.exit_if_any()
