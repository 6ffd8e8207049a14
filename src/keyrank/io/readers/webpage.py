"""The main content of a web page.

trafilatura finds it, but keeps one article of several and drops text that it is unsure of. So its choice is widened
by every article and every sentence that the page does not mark as boilerplate, and by what lies between them.
"""

import re
import warnings
from copy import deepcopy
from typing import Any

from keyrank._util.errors import require
from keyrank.io.columns import SENTENCE_WORDS, count_words
from keyrank.io.decoding import read_text
from keyrank.io.readers.html_trees import is_block, is_hidden, parse_html
from keyrank.io.readers.paragraphs import join_paragraphs, single_spaced
from keyrank.io.readers.xml_trees import inline_text, tree_blocks, tree_paragraphs
from keyrank.io.sources import Source

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
LEFT_OUT_RATIO = 5
"""The user is told if a page has this many times the text that is read."""
_EXTRACTED_BLOCKS = frozenset({"p", "head", "item", "cell", "quote", "list", "div", "lb"})  # trafilatura's own tags
_BOILERPLATE = re.compile(
    r"(?i)(?<![a-z])(?:ads?|advert\w*|banner|breadcrumbs?|comments?|consent|cookies?|copyright|footer|menu|modal|nav"
    r"|navbar|navigation|newsletter|popup|promo|related|share|sidebar|social|subscribe|toc|widget)(?![a-z])"
)
_OTHER_CLASS = re.compile(r"(?<!\S)(?:category|tag|has|with|no)-\S*")  # as in `tag-cookies` and `has-sidebar`
_SITE_NAME = re.compile(r" [|–—·»-] ")


def read_html(source: Source) -> str:
    """Give a page's title and main text, without menus, footers, comments and blocks of code."""
    page = parse_html(read_text(source))
    if page is None:
        return ""
    _keep_only_main(page)
    title, extracted = _title(page), _extracted_paragraphs(page)
    blocks = list(tree_blocks(page, is_block, lambda element: element.tag == "head"))
    kept = _Regions(page, blocks).content([text.replace(" ", "") in extracted for _, text in blocks])
    paragraphs = [text for (_, text), is_kept in zip(blocks, kept, strict=True) if is_kept]
    if sum(len(text) for _, text in blocks) > LEFT_OUT_RATIO * max(sum(map(len, paragraphs)), 100):
        source.warn("left out most of its text, which is links, or is marked as comments, menus or the like")
    return join_paragraphs(paragraphs if title in paragraphs[:3] else [title, *paragraphs])


def _keep_only_main(page: Any) -> None:
    """Reduce the page to its `<main>`, unless an article lies outside that."""
    mains = page.xpath("//body//main | //body//*[@role='main']")
    outside = page.xpath("//article[not(ancestor::main or ancestor::*[@role='main'] or ancestor::aside)]")
    if len(mains) == 1 and mains[0].text_content().strip() and not outside:
        body = next(mains[0].iterancestors("body"))
        body.clear()
        body.append(mains[0])
        mains[0].tag, mains[0].tail = "main", None


def _title(page: Any) -> str:
    headings = page.xpath("//h1[ancestor::main or ancestor::article]") or page.xpath("//h1[not(ancestor::header)]")
    if headings:
        return inline_text(headings[0])
    return max(_SITE_NAME.split(single_spaced(page.findtext("head/title", ""))), key=len)


def _extracted_paragraphs(page: Any) -> set[str]:
    """Give the paragraphs that trafilatura keeps, without their spaces, which it does not always leave as they are."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is never used here, warns on import
        trafilatura = require("trafilatura", "files")
    settings = trafilatura.settings.Extractor(comments=False, fast=True)
    # Below this size trafilatura takes the whole page, menus included, so it must be small on a small page.
    settings.min_extracted_size = min(settings.min_extracted_size, len(single_spaced(page.text_content())) // 8 + 1)
    content = trafilatura.bare_extraction(deepcopy(page), options=settings)
    paragraphs = tree_paragraphs(content.body, lambda element: element.tag in _EXTRACTED_BLOCKS) if content else []
    return {paragraph.replace(" ", "") for paragraph in paragraphs}


class _Regions:
    """Sorts a page's blocks of text into articles, boilerplate and lists of links."""

    def __init__(self, page: Any, blocks: list[tuple[Any, str]]) -> None:
        self.blocks = blocks
        own = dict.fromkeys(page.iter(), 0)
        linked = dict(own)
        for block, text in blocks:
            own[block] += len(text)
        for link in page.iterfind(".//a[@href]"):
            if (block := next(filter(is_block, link.iterancestors()), None)) is not None:
                linked[block] += len(inline_text(link))
        self.links = {block for block, size in own.items() if linked[block] > 0.7 * size}
        sizes = dict(own)
        for element in reversed(own):
            if element is not page:
                sizes[element.getparent()] += sizes[element]
        self.articles: set[Any] = set()
        self.boilerplate: set[Any] = set()
        for element in own:
            parent = element.getparent()
            if element.tag in ("article", "main") or parent in self.articles:
                self.articles.add(element)
            is_site_header = element.tag == "header" and element not in self.articles
            # What holds nearly the whole page is a wrapper, whatever its class.
            is_marked = (is_site_header or _is_boilerplate(element)) and sizes[element] < 0.9 * sizes[page]
            if is_marked or parent in self.boilerplate:
                self.boilerplate.add(element)

    def content(self, is_extracted: list[bool]) -> list[bool]:
        """Tell of each block whether it is content, given whether trafilatura takes it to be."""
        is_plain = [block not in self.boilerplate and block not in self.links for block, _ in self.blocks]
        kept = [
            extracted or (plain and (block in self.articles or count_words(text) >= SENTENCE_WORDS))
            for (block, text), plain, extracted in zip(self.blocks, is_plain, is_extracted, strict=True)
        ]
        places = [index for index, is_kept in enumerate(kept) if is_kept] or [0]
        for index in reversed(range(len(kept))):
            block = self.blocks[index][0]
            if block.tag in HEADINGS and block not in self.boilerplate:
                kept[index] = kept[index] or any(kept[index + 1 : index + 2])
            elif is_plain[index] and index >= places[0] and not self._labels_links(index):
                kept[index] = kept[index] or index < places[-1] or block.tag in ("p", "li", "dd", "td")
        return kept

    def _labels_links(self, index: int) -> bool:
        """True for a block such as "Related pages" above a list of links."""
        following = self.blocks[index + 1 : index + 3]
        return len(following) == 2 and all(block in self.links for block, _ in following)


def _is_boilerplate(element: Any) -> bool:
    if not isinstance(element.tag, str) or element.tag in ("html", "body"):
        return False
    is_named_after_heading = element.tag == "section" or element.tag in HEADINGS  # as in `id="related-work"`
    names = _OTHER_CLASS.sub("", element.get("class", ""))
    if not is_named_after_heading or element.get("id") == "comments":
        names += f" {element.get('id', '')}"
    return element.tag in ("aside", "footer", "dialog") or is_hidden(element) or bool(_BOILERPLATE.search(names))
