"""The report as an output format of `keyrank extract`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from keyrank.collection.rows import Reader, Row
from keyrank.collection.summary import USUAL_SIZE, listing_for
from keyrank.io.writers import Result
from keyrank.io.writing import open_output
from keyrank.report.page import Page, PageOptions

if TYPE_CHECKING:
    from keyrank.extractor import Extractor


def write_page(
    results: Iterable[Result],
    output: Path | None,
    extractor: "Extractor",
    workers: int,
    with_columns: bool,
    counts_only: bool,
) -> None:
    """Write the page of one document, or of a collection."""
    options = PageOptions(with_columns=with_columns, counts_only=counts_only)
    page = Page(extractor, listing_for(extractor, USUAL_SIZE, None, None), options, Reader(extractor, workers))
    extracted = (
        (Row(each.id, each.text, source=each, error=each.error), found if each.text.strip() else None)
        for each, found in results
    )
    with open_output(output) as stream:
        page.write(extracted, stream)
