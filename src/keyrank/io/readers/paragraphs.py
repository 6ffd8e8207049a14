"""Joining paragraphs and pages into a document's text."""

from collections.abc import Iterable
from typing import NamedTuple


class PagedText(NamedTuple):
    """The text of a PDF file or of slides."""

    text: str
    page_starts: list[int]
    """The index at which each page starts. A page without text starts where the next one does."""


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """Put a blank line between paragraphs, and leave out the empty ones."""
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def join_pages(pages: Iterable[str]) -> PagedText:
    """Join pages, each of which starts with the line breaks that part it from the page before."""
    pieces, starts, size = [], [], 0
    for page in pages:
        starts.append(size)
        pieces.append(page if size else page.lstrip("\n"))
        size += len(pieces[-1])
    return PagedText("".join(pieces), starts)


def single_spaced(text: str) -> str:
    """Write each run of white space as one space."""
    return " ".join(text.split())
