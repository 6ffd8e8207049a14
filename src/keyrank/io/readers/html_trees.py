"""Parsing HTML, and the text that it shows."""

import re
from typing import Any

from keyrank.io.columns import PROSE_WORDS, count_words
from keyrank.io.readers.paragraphs import join_paragraphs
from keyrank.io.readers.xml_trees import etree, tree_paragraphs

BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"}
    | {"legend", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"}
)
NEVER_CONTENT = (
    "//script | //style | //template | //noscript | //svg | //nav | //rt | //rp | //select | //button"
    " | //body//*[@role='navigation' or @role='banner' or @role='contentinfo']"
)
WORDS_A_SYMBOL = 10
"""Preformatted text is prose if it has more than this many words for each symbol of code."""

_CODE_CLASS = re.compile(r"(?i)code|highlight|lang|brush|pretty|source|listing")
_CODE_SYMBOL = re.compile(r"[{}=_<>$\\|]|\w[(\[]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # lxml takes none of these as an element's text
_HIDDEN_STYLE = re.compile(r"(?i)display\s*:\s*none")
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe)\b([^<>]*)/>")  # XHTML, which HTML would leave open


def visible_text(markup: str) -> str:
    """Give all the text that a mail message or a book's chapter shows, but for menus and blocks of code."""
    page = parse_html(markup)
    return "" if page is None else join_paragraphs(tree_paragraphs(page, is_block, is_hidden))


def parse_html(markup: str) -> Any:
    """Parse a page, and remove what is never content. None for an empty one."""
    from lxml import html

    markup = _SELF_CLOSED.sub(r"<\1\2></\1>", _CONTROL.sub(" ", markup))
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", markup)  # lxml would drop the text after them, which browsers show
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = etree.fromstring(markup.encode(errors="replace"), parser) if markup.strip() else None
    if page is None:
        return None
    for element in page.xpath(NEVER_CONTENT):
        element.drop_tree()
    for line_break in page.iter("br"):
        line_break.text = "\n"
    size = len(page.text_content())
    for pre in page.xpath("//pre[not(ancestor::pre)]"):
        _rewrite_preformatted(pre, size)
    return page


def _rewrite_preformatted(pre: Any, page_size: int) -> None:
    """Replace a `<pre>` by its paragraphs of prose. One that is most of its page, such as a memo, is kept whole."""
    from lxml.html.builder import P

    text = _CONTROL.sub(" ", pre.text_content())
    is_whole_page = len(text) > 0.8 * page_size and len(text.split()) > 4 * len(_CODE_SYMBOL.findall(text))
    has_code_class = _CODE_CLASS.search(" ".join(pre.xpath("@class | ../@class | ../../@class")))
    is_code = pre.find(".//code") is not None or has_code_class or count_words(text) <= PROSE_WORDS
    paragraphs = re.split(r"\n\s*\n", text)
    if is_code and not (is_whole_page and _reads_as_prose(text)):
        paragraphs = []
    pre.clear(keep_tail=True)
    pre.tag = "div"
    pre.extend(P(paragraph) for paragraph in paragraphs if is_whole_page or _reads_as_prose(paragraph))


def _reads_as_prose(text: str) -> bool:
    return count_words(text) > WORDS_A_SYMBOL * len(_CODE_SYMBOL.findall(text[:2000]))


def is_block(element: Any) -> bool:
    """True for an element whose text stands apart from the text around it."""
    return element.tag in BLOCKS


def is_hidden(element: Any) -> bool:
    """True for an element that a browser does not show."""
    return element.tag == "head" or "hidden" in element.attrib or bool(_HIDDEN_STYLE.search(element.get("style", "")))
