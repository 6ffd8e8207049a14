"""HTML tags and entities, which exports leave in plain text. Other angle brackets, as in `List<String>`, stay."""

import html
import re

from keyrank.text.boilerplate.blanks import paragraph_break

_BLOCKS = "blockquote|body|br|center|dd|div|dl|dt|h[1-6]|head|hr|html|img|li|ol|p|pre|table|tbody|td|th|thead|tr|ul"
_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|ins|mark|o:p|s|small|span|strike|strong|sub|sup|tt|u|wbr"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*+"""
# Each starts with one fixed character, which the search skips to far faster than to one of two.
_TAG = re.compile(
    rf"<(?i:/?(?:(?P<block>{_BLOCKS})|{_INLINE}){_ATTRIBUTES}\s*/?>"
    r"|(?P<hidden>!--[^<]*?-->|(?P<name>style|script)\b[^<>]*>[^<]*</(?P=name)>))"
)
_ENTITY = re.compile(r"&(?i:(?=[#\w]+;)(?:amp;)*+(?:#\d{1,7};|#x[\da-f]{1,6};|[a-z][a-z\d]{1,30};)?)")
SOFT_HYPHEN = "\xad"


def blank_markup(text: str) -> str:
    return _ENTITY.sub(_character, _TAG.sub(_blanks, text))


def _blanks(tag: re.Match[str]) -> str:
    return paragraph_break(len(tag[0])) if tag["block"] or tag["hidden"] else " " * len(tag[0])


def _character(entity: re.Match[str]) -> str:
    found = entity[0]
    meant = html.unescape(re.sub("^&(?:amp;)+", "&", found))
    if len(meant) != 1 or meant == found:
        return found
    if meant.isalpha() or meant in "'’":  # It is part of a word, in which soft hyphens count for nothing.
        return meant.rjust(len(found), SOFT_HYPHEN)
    return meant.ljust(len(found), " " if meant.isspace() else "\t")
