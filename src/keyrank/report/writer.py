"""The report as an output format of `keyrank extract`."""

from collections.abc import Iterable
from pathlib import Path

from keyrank.io.writers import Result, WriteOptions
from keyrank.io.writing import open_output
from keyrank.report.page import Page


def write_page(results: Iterable[Result], output: Path | None, options: WriteOptions) -> None:
    """Write the page of one document, or of a collection."""
    page = Page(options.explain, with_columns=options.keep_columns)
    with open_output(output) as stream:
        for document, keyphrases in results:
            page.add(document, keyphrases)
        page.write(stream)
