"""Plain text and Markdown."""

import html
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO

from keyrank.io.decoding import read_text
from keyrank.io.document import ReadOptions

if TYPE_CHECKING:
    from markdown_it.token import Token

OMISSION = "…"
"""Stands in for inline code, so that the words on either side do not form a phrase."""

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=(?:#.*\n)*[\w-]+ *[:=])((?:.*\n)*?)\1 *(?:\n|\Z)")
_TITLE = re.compile(r"^title *[:=](.*)$", re.MULTILINE | re.IGNORECASE)
_NOT_PROSE = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style|pre|code)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|sub|sup|mark)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


def read_plain(stream: BinaryIO, options: ReadOptions) -> str:
    """Give a text file as it is."""
    return read_text(stream, options.encoding)


def read_markdown(stream: BinaryIO, options: ReadOptions) -> str:
    """Give the prose of a Markdown file, without markup, code, link targets and front matter other than the title."""
    from markdown_it import MarkdownIt

    source = read_text(stream, options.encoding)
    paragraphs = []
    if front_matter := _FRONT_MATTER.match(source):
        source = source[front_matter.end() :]
        paragraphs += [title.strip(" \"'") for title in _TITLE.findall(front_matter[2])]
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source):
        if token.type == "inline":
            paragraphs.append("".join(map(_inline_text, token.children or [])))
        elif token.type == "html_block":
            prose = _INLINE_TAG.sub("", _NOT_PROSE.sub("", token.content))
            paragraphs += map(html.unescape, _TAG.split(prose))
    return join_paragraphs(paragraphs)


def _inline_text(token: "Token") -> str:
    if token.type == "text":
        return token.content
    if token.type in ("softbreak", "hardbreak") or (token.type == "html_inline" and token.content.startswith("<br")):
        return "\n"
    return OMISSION if token.type == "code_inline" else ""


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """Put a blank line between paragraphs, and leave out the empty ones."""
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))
