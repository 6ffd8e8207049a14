"""The main content of an HTML page."""

import re
import warnings
from typing import Any, BinaryIO

from keyrank._util.errors import require
from keyrank.io.decoding import read_text
from keyrank.io.document import ReadOptions
from keyrank.io.readers.markup import OMISSION, join_paragraphs

NOT_CONTENT = (
    "//script | //style | //template | //noscript | //svg | //pre | //nav"
    " | //body//*[@role='navigation' or @role='banner' or @role='contentinfo']"
)
BLOCKS = ("p", "head", "item", "cell", "quote", "list", "div")  # in trafilatura's own markup
_BREAK = "\u2029"
_SITE_NAME = re.compile(r" [|–—·»-] ")


def read_html(stream: BinaryIO, options: ReadOptions) -> str:
    """Give a page's title and main text, without menus, footers, comments and code."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is never used here, warns on import
        trafilatura = require("trafilatura", "files")
    from lxml import etree, html

    source = read_text(stream, options.encoding)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = etree.fromstring(source.replace("\0", "").encode(), parser) if source.strip() else None
    if page is None:
        return ""
    _prune(page)
    title = _title(page)

    settings = trafilatura.settings.Extractor(comments=False, fast=True)
    # Below this size trafilatura takes the whole page, menus included, so it must be small on a small page.
    settings.min_extracted_size = min(settings.min_extracted_size, len(_plain(page)) // 8 + 1)
    content = trafilatura.bare_extraction(page, options=settings)
    paragraphs = _paragraphs(content.body) if content else []
    return join_paragraphs(paragraphs if title in paragraphs[:3] else [title, *paragraphs])


def _prune(page: Any) -> None:
    """Remove what the page itself marks as no part of its content."""
    for element in page.xpath(NOT_CONTENT):
        element.drop_tree()
    for code in page.xpath("//code"):
        code.clear(keep_tail=True)
        code.tag, code.text = "span", OMISSION
    mains = page.xpath("//body//main | //body//*[@role='main']")
    if len(mains) == 1 and _plain(mains[0]):
        body = next(mains[0].iterancestors("body"))
        body.clear()
        body.append(mains[0])


def _title(page: Any) -> str:
    headings = page.xpath("(//main|//article)//h1") or page.xpath("//h1[not(ancestor::header)]")
    if headings:
        return _plain(headings[0])
    return max(_SITE_NAME.split(" ".join(page.findtext("head/title", "").split())), key=len)


def _paragraphs(body: Any) -> list[str]:
    for element in body.iter(*BLOCKS, "lb"):
        element.text = _BREAK + (element.text or "")
        element.tail = _BREAK + (element.tail or "")
    parts = "".join(body.itertext()).split(_BREAK)
    return [" ".join(part.split()) for part in parts if part.strip()]


def _plain(element: Any) -> str:
    return " ".join(element.text_content().split())
