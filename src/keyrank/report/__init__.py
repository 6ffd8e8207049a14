"""Results to look at: a self-contained page, and highlighted text for a notebook."""

import os
from collections.abc import Hashable, Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keyrank._util import checks
from keyrank._util.atomic import atomic_write
from keyrank.integrations import ready_extractor
from keyrank.report.highlighting import Highlighted, highlight

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

__all__ = ["Highlighted", "highlight", "write_report"]


def write_report(
    path: str | os.PathLike[str],
    texts: Iterable[str | None],
    extractor: "Extractor | None" = None,
    *,
    by: Iterable[Hashable] | None = None,
    dates: Iterable[Any] | None = None,
    period: str = "month",
    day_first: bool | None = None,
    values: Iterable[Any] | None = None,
    counts_only: bool = False,
    top_k: int = 20,
    workers: int = 1,
) -> None:
    """Write the page of a list of texts, whole or not at all. With `counts_only`, it holds none of the texts.

    The other keywords are those of `Extractor.summarize`.
    """
    from keyrank.collection.dates import Calendar
    from keyrank.collection.rows import Reader, rows_of
    from keyrank.collection.summary import listing_for
    from keyrank.report.page import Page, PageOptions

    calendar = None if dates is None else Calendar(period, day_first)
    rows = rows_of(texts, by, dates, values, calendar)
    first, chosen = list(islice(rows, 2)), ready_extractor(extractor)
    chosen = chosen.for_counting() if len(first) > 1 else chosen
    options = PageOptions(
        by=() if by is None else [str(getattr(by, "name", "") or "group")],
        mean=None if values is None else str(getattr(values, "name", "") or "value"),
        counts_only=checks.flag("counts_only", counts_only),
        title=Path(path).stem,
    )
    reader = Reader(chosen, checks.whole("workers", workers, 1))
    page = Page(chosen, listing_for(chosen, top_k, calendar, None), options, reader)
    with atomic_write(path) as stream:
        page.write(reader.survey(chain(first, rows)), stream)
