"""`keyrank summarize`."""

import dataclasses
from typing import Annotated, Literal

import typer

from keyrank.cli.grouping import Grouping, Table
from keyrank.cli.inputs import Failures, Inputs
from keyrank.cli.messages import say, with_progress
from keyrank.cli.outputs import Output
from keyrank.cli.pipeline import fit_if_needed, reporting_reader
from keyrank.cli.settings import Settings
from keyrank.io.summaries import CHART_FORMATS, Sheet
from keyrank.io.writing import open_output, refuse_to_replace


@dataclasses.dataclass(frozen=True)
class SummarySettings(Settings):
    """Here `--top-k` is the length of the summary."""

    top_k: Annotated[
        int | None, typer.Option("--top-k", "-k", min=1, metavar="N", help="Phrases in the summary or a group (20).")
    ] = None
    per_document: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Keyphrases that count for a document (10).")
    ] = None


def summarize(
    inputs: Inputs,
    grouping: Grouping,
    settings: SummarySettings,
    target: Output,
    polarity: Annotated[
        Literal["positive", "negative", "neutral"] | None,
        typer.Option(case_sensitive=False, help="With --style opinions, count only these."),
    ] = None,
) -> None:
    """Say what a collection is about, what sets its groups apart, and what is changing."""
    from keyrank.collection import summary as summaries

    output_format, workers, failures = target.checked_format(*CHART_FORMATS), settings.worker_count, Failures()
    refuse_to_replace(target.path, settings.files)
    unread = inputs.documents(target.path, columns=grouping.columns)
    extractor = dataclasses.replace(settings, top_k=settings.per_document).extractor().for_counting()
    table = Table(grouping, fit_if_needed(extractor, unread, workers))
    listing = summaries.listing_for(extractor, settings.top_k or summaries.USUAL_SIZE, table.calendar, polarity)
    reader, rows = reporting_reader(extractor, workers, failures), with_progress(table.rows())
    with open_output(target.path) as stream:
        if output_format == "html":
            from keyrank.report.page import Page, PageOptions

            options = PageOptions(by=table.by, mean=grouping.mean, polarity=polarity, counts_only=target.counts_only)
            extracted = reader.survey(rows)
            Page(extractor, listing, options, reader).write(extracted, stream)
        else:
            summary = summaries.summarize(reader, rows, listing, polarity, bool(table.by))
            if len(summary.groups) == 1:
                say(f"every document has the same {table.name}, so there is nothing to compare")
            noun = "aspect" if listing.kind == "opinions" else "keyphrase"
            Sheet(summary, table.name, grouping.mean, noun).write(stream, output_format)
    if reader.notice:
        say(reader.notice)
    failures.exit_if_any()
