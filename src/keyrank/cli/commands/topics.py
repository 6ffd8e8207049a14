"""`keyrank topics`."""

import dataclasses
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keyrank._util.streams import batched
from keyrank.cli.grouping import Grouping, Table
from keyrank.cli.inputs import Failures, Inputs
from keyrank.cli.messages import say, with_progress
from keyrank.cli.outputs import Output
from keyrank.cli.settings import Settings, check_model_file
from keyrank.collection.rows import Reader, Row
from keyrank.collection.tally import Tally
from keyrank.io import Document
from keyrank.io.cells import spooled
from keyrank.io.sources import check_exists
from keyrank.io.summaries import CHART_FORMATS, Sheet
from keyrank.io.writers import Result, WriteOptions, renamed
from keyrank.io.writing import open_output, refuse_to_replace, write_results
from keyrank.limits import MAX_CHARACTERS

if TYPE_CHECKING:
    from keyrank.topics import Topics


@dataclasses.dataclass(frozen=True)
class Finding:
    count: Annotated[int | None, typer.Option(min=1, metavar="N", help="How many (as many as there seem to be).")] = (
        None
    )
    random_seed: Annotated[int, typer.Option(min=0, metavar="N", help="Another gives another grouping.")] = 0
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the topics, to give to --topics later.")] = (
        None
    )
    saved: Annotated[
        Path | None, typer.Option("--topics", metavar="FILE", help="Assign these saved topics, and find no new ones.")
    ] = None


def topics(
    inputs: Inputs,
    finding: Finding,
    grouping: Grouping,
    settings: Settings,
    target: Output,
    keep_columns: Annotated[bool, typer.Option("--keep-columns", help="Write the rows, each with its topic.")] = False,
) -> None:
    """Group documents by meaning, and name the groups."""
    from keyrank.collection.listing import Listing
    from keyrank.collection.summary import USUAL_SIZE, listing_for
    from keyrank.topics.summary import count_topics, topic_details

    output_format, workers = target.checked_format(*() if keep_columns else CHART_FORMATS), settings.worker_count
    unread, failures = inputs.documents(target.path, columns=grouping.columns), Failures()
    found = _checked(finding, [*settings.files, *map(Path, unread.files)], target.path)
    extractor, table = settings.extractor(), Table(grouping, map(_within_limit, unread))
    is_page = output_format == "html"
    kept = (row if keep_columns or is_page or row.error else row._replace(source=None) for row in table.rows())
    # The rows wait in a file, so that only their texts are in memory while the topics are found.
    with spooled(batched(with_progress(kept, "read"), lambda row: len(row.text))) as batches:

        def rows() -> Iterator[Row]:
            return chain.from_iterable(batches())

        for row in filter(lambda row: row.error, rows()):
            failures.report(str(row.error))
        texts = (row.text for row in rows())
        if found is None:
            found = extractor.topics(texts, finding.count, finding.random_seed, workers=workers)
            assigned: Iterable[tuple[int, float]] = found.fitted()
        else:
            assigned = found.assigner.stream(texts, workers)
        if finding.save:
            found.save(finding.save)
            say(f"saved {len(found.topics):,} topics as {finding.save}")
        listing = Listing(len(found.topics), "terms", table.calendar)
        if is_page:
            from keyrank.report.page import Page, PageOptions

            counter = extractor.for_counting()
            counter = counter.fit((row.text for row in rows()), workers=workers) if counter.needs_fit else counter
            options = PageOptions(table.by, grouping.mean, with_columns=keep_columns, counts_only=target.counts_only)
            reader = Reader(counter, workers, lambda *_: None)
            with open_output(target.path) as stream:
                extracted = reader.survey(rows())
                Page(counter, listing_for(counter, USUAL_SIZE, table.calendar, None), options, reader, found).write(
                    extracted, stream
                )
        elif keep_columns:
            tagged: Iterable[Result] = (
                (_with_topic(row.source, found, topic), []) for row, (topic, _) in zip(rows(), assigned, strict=True)
            )
            write_results(tagged, target.path, output_format, WriteOptions(keep_columns=True, with_keyphrases=False))
        else:
            readable = (pair for pair in zip(rows(), assigned, strict=True) if not pair[0].error)
            summary = listing.summary(count_topics(Tally(), found, readable), bool(table.by))
            with open_output(target.path) as stream:
                Sheet(summary, table.name, grouping.mean, "topic", topic_details(found)).write(stream, output_format)
    failures.exit_if_any()


def _checked(finding: Finding, inputs: list[Path], output: Path | None) -> "Topics | None":
    """Refuse what would overwrite a file, and give the saved topics, if any."""
    from keyrank.topics import Topics

    refuse_to_replace(output, [*inputs, *filter(None, [finding.saved])])
    if finding.save:
        check_model_file(finding.save, inputs, "--save")
        if output is not None and output.resolve() == finding.save.resolve():
            raise ValueError("--save and --output name the same file")
    if finding.saved is None:
        return None
    if finding.count or finding.save:
        raise ValueError("--topics assigns topics that were found before, so it takes no --count or --save")
    check_exists(str(finding.saved))
    return Topics.load(finding.saved)


def _within_limit(document: Document) -> Document:
    if len(document.text) <= MAX_CHARACTERS:
        return document
    return document.failed(f"the text is past the limit of {MAX_CHARACTERS:,} characters")._replace(text="")


def _with_topic(document: Document, found: "Topics", topic: int) -> Document:
    """A column of the user's that has one of the new names is renamed."""
    own = found.topics[topic] if topic >= 0 else None
    added = {"topic": own and own.label, "topic_number": own and topic + 1}
    if found.broader:
        added["broader_topic"] = own and found.broader[own.parent or 0].label
    columns = {"id": document.id} if document.columns is None else renamed(document.columns, added)
    return document._replace(columns=columns | added)
