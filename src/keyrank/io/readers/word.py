"""The body of a Word document."""

import re
from typing import Any

from keyrank._util.errors import require
from keyrank.io.readers.archive import open_office_file
from keyrank.io.readers.paragraphs import join_paragraphs
from keyrank.io.readers.xml_trees import etree
from keyrank.io.sources import Source

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
"""The copy of a text box or a shape that is kept for old programs."""
# Deleted and moved-away text, and ruby, which is the pronunciation above a word.
NOT_READ = (f"{W}del", f"{W}moveFrom", f"{W}rt", FALLBACK)
# A run's children that stand for a character. python-docx's `text` has nothing for a page or column break.
CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
MAX_STYLE_DEPTH = 20
"""How far a chain of styles that are based on each other is followed, as it may be a circle."""
# Word stores the names of its own styles in English, whatever language their ids are in.
_CONTENTS_STYLE = re.compile(r"(?i)(?:toc|contents) ?(?:\d|heading)|table ?of ?figures")


def read_docx(source: Source) -> str:
    """Give the paragraphs, table cells and text boxes in order, with tracked changes accepted.

    Hidden text and contents lists are left out.
    """
    document = require("docx", "files").Document(open_office_file(source))
    body, styles = document.element.body, _Styles(document.styles.element)
    if body.find(f".//{W}altChunk") is not None:
        source.warn("left out an embedded document; open the file in Word and save it, which merges that in")
    etree.strip_elements(body, *NOT_READ, with_tail=False)
    return join_paragraphs(_text(each, styles) for each in body.iter(f"{W}p") if not styles.is_contents(each.style))


class _Styles:
    """Knows which styles mark a contents list, and which hide text."""

    def __init__(self, root: Any) -> None:
        self.by_id = {style.get(f"{W}styleId", ""): style for style in root.iter(f"{W}style")}
        self.names = {key: _value(style, "name") for key, style in self.by_id.items()}
        self.hidden = {key for key in self.by_id if self._hides(key)}

    def is_contents(self, key: str | None) -> bool:
        return key is not None and _CONTENTS_STYLE.fullmatch(self.names.get(key) or key) is not None

    def _hides(self, key: str | None) -> bool:
        for _ in range(MAX_STYLE_DEPTH):
            if (style := self.by_id.get(key)) is None:
                break
            if (setting := _hides(style)) is not None:
                return setting
            key = _value(style, "basedOn")
        return False


def _value(element: Any, child: str) -> str | None:
    found = element.find(f"{W}{child}")
    return None if found is None else str(found.get(f"{W}val"))


def _hides(run_or_style: Any) -> bool | None:
    """Whether a run or a style turns hidden text on or off. None if it leaves that as it is."""
    setting = run_or_style.find(f"{W}rPr/{W}vanish")
    return None if setting is None else setting.get(f"{W}val") not in ("0", "false", "off")


def _text(paragraph: Any, styles: _Styles) -> str:
    """Join a paragraph's runs, also those in links, fields and insertions, but not those of a text box inside it."""
    pieces = []
    for element in paragraph.iter(f"{W}t", *CHARACTERS):
        run = element.getparent()
        if run.tag != f"{W}r" or next(run.iterancestors(f"{W}p")) is not paragraph:
            continue
        is_hidden = _hides(run)
        if is_hidden is None and styles.hidden:
            is_hidden = run.style in styles.hidden or paragraph.style in styles.hidden
        if not is_hidden:
            pieces.append(CHARACTERS.get(element.tag) or element.text or "")
    return "".join(pieces)
