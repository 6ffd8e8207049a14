"""From the lines on a PDF file's pages to paragraphs."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from keyrank.io.readers.paragraphs import PagedText, join_pages

MARGIN = 0.1
"""Any line within this share of the page's height from its top or bottom may be a running header or footer."""
WIDE_MARGIN = 0.2
"""So may a line within this share, if it is the outermost one."""
PARAGRAPH_STEP = 1.3
"""A step down of this many times the usual one starts a paragraph."""
SIZE_CHANGE = 1.15
"""So does type that is larger or smaller by this factor."""
REFERENCE_LINES = 8
"""A reference list has ended after this many lines without a sign of a citation."""

_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.?\s+)?(?:r ?eferences?(?: and notes| cited| list)?|bibliography|(?:works|literature) cited"
    r"|r[eé]f[eéê]r[eéê]n[cz](?:es|ias|en)(?: bibliogr\w+)?|bibliogra(?:phie|f[ií][ae])|literatu+r(?:verzeichnis)?"
    r"|(?:список )?литератур[аы]|参考文献):?",
    re.IGNORECASE,
)
_APPENDIX = re.compile(r"(?:[A-Z]\.?\s+)?(?:appendi(?:x|ces)|annexe?|anhang|supplementary|chapter)\b", re.IGNORECASE)
_CITATION = re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?\b|^\[\w{1,8}\]|\bdoi\b|https?://")
_NUMBER = re.compile(r"\d+|^[ivxlc]+$")


class Line(NamedTuple):
    """A line of print. Its edges are measured down from the top of the page, as shares of the page's height."""

    text: str
    top: float
    bottom: float
    page: int
    """The page's index."""

    @property
    def size(self) -> float:
        return self.bottom - self.top


def body_text(pages: list[list[Line]]) -> PagedText:
    """Join the pages' lines into paragraphs, leaving out running headers, page numbers and reference lists."""
    lines = _without_references(_without_running_lines(pages)) or [line for page in pages for line in page]
    steps = [below.bottom - above.bottom for above, below in pairwise(lines) if below.bottom > above.bottom]
    usual_step = median_low(steps) if steps else 0
    pieces: list[list[str]] = [[] for _ in pages]
    pieces[lines[0].page].append(lines[0].text)
    for above, below in pairwise(lines):
        pieces[below.page] += ["\n\n" if _starts_paragraph(above, below, usual_step) else "\n", below.text]
    return join_pages(map("".join, pieces))


def _starts_paragraph(above: Line, below: Line, usual_step: float) -> bool:
    if below.text[0].islower():
        return False
    smaller, larger = sorted([above.size, below.size])
    return larger > smaller * SIZE_CHANGE or below.bottom - above.bottom > max(usual_step, larger) * PARAGRAPH_STEP


def _without_running_lines(pages: list[list[Line]]) -> list[Line]:
    """Drop each line in a margin that comes again, but for its numbers, at the same height on other pages."""
    margins = [{line: _signature(line) for line in _margin_lines(page)} for page in pages]
    repeats = Counter(signature for margin in margins for signature in set(margin.values()))
    enough = 2 if len(pages) <= 6 else 3
    return [
        line
        for page, margin in zip(pages, margins, strict=True)
        for line in page
        if line not in margin or repeats[margin[line]] < enough
    ]


def _margin_lines(page: list[Line]) -> list[Line]:
    """Give the lines near a page's top or bottom, unless they run on into the body without a gap."""
    from_top = sorted((line.top, line) for line in page)
    from_bottom = sorted((1 - line.bottom, line) for line in page)
    return _lines_before_gap(from_top) + _lines_before_gap(from_bottom)


def _lines_before_gap(by_distance: list[tuple[float, Line]]) -> list[Line]:
    count = 0
    for index, ((distance, line), (next_distance, _)) in enumerate(pairwise([*by_distance, *by_distance[-1:]]), 1):
        is_outermost = distance - by_distance[0][0] < line.size / 2
        if distance > (WIDE_MARGIN if is_outermost else MARGIN):
            break
        if index == len(by_distance) or next_distance - distance > line.size * 1.5:
            count = index
    return [line for _, line in by_distance[:count]]


def _signature(line: Line) -> tuple[str, int]:
    return _NUMBER.sub("#", line.text.casefold()), round(line.bottom * 100)


def _without_references(lines: list[Line]) -> list[Line]:
    kept, index = [], 0
    while index < len(lines):
        end = _end_of_references(lines, index) if _REFERENCES.fullmatch(lines[index].text) else index
        if end == index:
            kept.append(lines[index])
        index = max(end, index + 1)
    return kept


def _end_of_references(lines: list[Line], heading: int) -> int:
    """Give the index after the list under a heading, or the heading's own if no citations follow it."""
    last, citations = heading, 0
    index = heading + 1
    while index < len(lines) and index - last <= REFERENCE_LINES and not _ends_references(lines, heading, index):
        if _CITATION.search(lines[index].text):
            last, citations = index, citations + 1
        index += 1
    if citations < 2:
        return heading
    return index if index - last <= REFERENCE_LINES else last + 1


def _ends_references(lines: list[Line], heading: int, index: int) -> bool:
    """Tell whether a line is the heading of what comes after a reference list."""
    line, entry_size = lines[index], lines[heading + 1].size
    is_as_large = line.size > entry_size * SIZE_CHANGE and abs(line.size - lines[heading].size) < entry_size / 50
    return is_as_large or (_APPENDIX.match(line.text) is not None and not _CITATION.search(line.text))
