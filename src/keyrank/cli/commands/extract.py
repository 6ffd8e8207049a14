"""`keyrank extract`."""

import sys
from typing import Annotated

import typer

from keyrank.cli.inputs import Failures, Inputs
from keyrank.cli.messages import with_progress
from keyrank.cli.outputs import Output
from keyrank.cli.pipeline import extract_documents, fit_if_needed
from keyrank.cli.settings import Settings
from keyrank.io.writers import WriteOptions
from keyrank.io.writing import refuse_to_replace, write_results
from keyrank.vocabulary.concepts import Vocabulary


def extract(
    inputs: Inputs,
    settings: Settings,
    target: Output,
    seed_column: Annotated[str | None, typer.Option(metavar="NAME", help="A column with each row's own seeds.")] = None,
    with_text: Annotated[bool, typer.Option("--with-text", help="Add the text that the spans index.")] = False,
    keep_columns: Annotated[
        bool, typer.Option("--keep-columns", help="Keep a table's columns, and add the keyphrases to them.")
    ] = False,
) -> None:
    """Give the keyphrases of each document."""
    output, output_format = target.path, target.checked_format()
    refuse_to_replace(output, settings.files)
    unread = inputs.documents(output, columns=[seed_column] if seed_column else [])
    extractor = settings.extractor()
    documents = fit_if_needed(extractor, unread, settings.worker_count)

    failures = Failures()
    defer = output_format == "parquet" and not unread.may_have_pages
    results = extract_documents(extractor, documents, failures, settings.worker_count, seed_column, defer=defer)
    results_show = output is None and sys.stdout.isatty()
    shown = results if results_show else with_progress(results)
    if output_format == "html":
        from keyrank.report.writer import write_page

        write_page(shown, output, extractor, settings.worker_count, keep_columns, target.counts_only)
    else:
        options = WriteOptions(
            with_text=with_text,
            keep_columns=keep_columns,
            with_pages=unread.may_have_pages,
            has_opinions=extractor.style == "opinions",
            has_uris=isinstance(terms := extractor.vocabulary, Vocabulary) and any(each.uri for each in terms.concepts),
        )
        write_results(shown, output, output_format, options)
    failures.exit_if_any()
