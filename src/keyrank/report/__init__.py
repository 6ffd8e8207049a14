"""Results to look at: a self-contained page, and highlighted text for a notebook."""

import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from keyrank._util import checks
from keyrank._util.atomic import atomic_write
from keyrank.collection.summary import USUAL_SIZE, extract_grouped
from keyrank.integrations import ready_extractor
from keyrank.io import Document
from keyrank.report.highlighting import Highlighted, highlight
from keyrank.report.page import Page

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

__all__ = ["Highlighted", "highlight", "write_report"]


def write_report(
    path: str | os.PathLike[str],
    texts: Iterable[str | None],
    extractor: "Extractor | None" = None,
    *,
    by: Iterable[Hashable] | None = None,
    top_k: int = USUAL_SIZE,
    workers: int = 1,
) -> None:
    """Write the page of a list of texts, whole or not at all. The keywords are those of `Extractor.summarize`."""
    checks.whole("top_k", top_k, 1)
    chosen = ready_extractor(extractor)
    page = Page(chosen.explain, by=None if by is None else str(getattr(by, "name", "") or "group"))
    with atomic_write(path) as stream:
        for index, (text, keyphrases, group) in enumerate(extract_grouped(chosen, texts, by, workers)):
            page.add(Document(index, text, Path(path).stem), keyphrases, group)
        page.write(stream, top_k)
