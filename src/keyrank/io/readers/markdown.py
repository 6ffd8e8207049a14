"""Plain text and Markdown."""

import html
import re
from typing import TYPE_CHECKING

from keyrank.io.decoding import read_text
from keyrank.io.readers.paragraphs import join_paragraphs
from keyrank.io.sources import Source

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=(?:#.*\n)*[\w-]+ *[:=])((?:.*\n)*?)\1 *(?:\n|\Z)")
_TITLE = re.compile(r"^title *[:=](.*)$", re.MULTILINE | re.IGNORECASE)
_NOT_PROSE = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|pre)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|sub|sup|mark|code|kbd)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def read_plain(source: Source) -> str:
    """Give a text file as it is."""
    return read_text(source)


def read_markdown(source: Source) -> str:
    """Give the front matter's title and the prose, with inline code but without blocks of code and links' targets."""
    from markdown_it import MarkdownIt

    markup = read_text(source)
    paragraphs = []
    if front_matter := _FRONT_MATTER.match(markup):
        markup = markup[front_matter.end() :]
        paragraphs += [html.unescape(title.strip(" \"'")) for title in _TITLE.findall(front_matter[2])]
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markup):
        if token.type == "inline":
            paragraphs.append("".join(map(_inline_text, token.children or [])))
        elif token.type == "html_block":
            prose = _INLINE_TAG.sub("", _NOT_PROSE.sub("", token.content))
            paragraphs += map(html.unescape, _TAG.split(prose))
    return join_paragraphs(paragraphs)


def _inline_text(token: "Token") -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    if token.type in ("softbreak", "hardbreak") or (token.type == "html_inline" and token.content.startswith("<br")):
        return "\n"
    return ""
