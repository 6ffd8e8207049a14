"""HTML: the report."""

from collections.abc import Iterable
from typing import BinaryIO

from keyrank.io.writers import Result, WriteOptions
from keyrank.report.page import Page


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write the page of one document, or of a collection."""
    page = Page(options.explain, with_columns=options.keep_columns)
    for document, keyphrases in results:
        page.add(document, keyphrases)
    page.write(stream)
