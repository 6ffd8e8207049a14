"""Rich Text Format, through striprtf."""

import re

from keyrank._util.errors import require
from keyrank.io import limits
from keyrank.io.readers.paragraphs import join_paragraphs
from keyrank.io.sources import Source

# Control words to replace before striprtf sees them. It writes a bar for a cell's end and a line feed for a
# paragraph's, and adds a link's address to its text unless the field's instruction has another ignored name.
REPLACEMENTS = {"cell": "page", "nestcell": "page", "par": "page", "fldinst": "fldtype"}
_CONTROL_WORD = re.compile(r"\\\\|\\(cell|nestcell|par|fldinst)(?![a-zA-Z])|\\\r?\n")
_PLAIN_GROUP = re.compile(r"(?<!\\)\{[^{}]*\}")
_HIDDEN_OR_DELETED = re.compile(r"(?<!\\)\\(?:v|deleted)(?![a-zA-Z\d]).*?(?=\\(?:v0|deleted0|plain)|\}$)", re.DOTALL)
_HEX_PICTURE = re.compile(r"(?:[0-9a-fA-F]{60,}\s*){4,}")
_RAW_BYTE = re.compile("[\x80-\xff]")


def read_rtf(source: Source) -> str:
    """Give the paragraphs and table cells, without hidden and deleted text, headers and footnotes."""
    striprtf = require("striprtf.striprtf", "files")
    markup = source.stream.read(limits.MAX_TEXT_SIZE + 1).decode("latin-1")
    limits.check_text_size("the file", len(markup))
    if not markup.removeprefix("\xef\xbb\xbf").lstrip().startswith("{\\rtf"):
        raise ValueError("the file is not RTF, although its name says so")
    if "\\shptxt" in markup:
        source.warn("left out its text boxes; save it as .docx to have them read")
    markup = _HEX_PICTURE.sub("", striprtf.remove_pict_groups(markup[markup.index("{") :]))
    markup = _RAW_BYTE.sub(lambda byte: f"\\'{ord(byte[0]):02x}", markup)  # so that the file's code page applies
    markup = _PLAIN_GROUP.sub(lambda group: _HIDDEN_OR_DELETED.sub("", group[0]), markup)
    text = striprtf.rtf_to_text(_CONTROL_WORD.sub(_replacement, markup), errors="replace")
    # RTF writes a character beyond U+FFFF as two UTF-16 units, which striprtf leaves apart.
    return join_paragraphs(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n\n"))


def _replacement(match: re.Match[str]) -> str:
    if match[1]:
        return f"\\{REPLACEMENTS[match[1]]}"
    return match[0] if match[0] == "\\\\" else "\\page "  # a backslash before a line's end is `\par`
