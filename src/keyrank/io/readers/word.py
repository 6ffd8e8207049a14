"""The body of a Word document."""

from typing import Any, BinaryIO

from keyrank._util.errors import require
from keyrank.io import limits
from keyrank.io.document import ReadOptions
from keyrank.io.readers.binary import check_office_file, seekable
from keyrank.io.readers.markup import join_paragraphs

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Deleted and moved-away text, and the copy of each text box that is kept for old programs.
UNSEEN = (f"{W}del", f"{W}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")


def read_docx(stream: BinaryIO, options: ReadOptions) -> str:
    """Give the paragraphs, table cells and text boxes in order, with tracked changes accepted and no contents list."""
    docx = require("docx", "files")
    from lxml import etree

    file = seekable(stream)
    check_office_file(file, limits.MAX_DOCX_BYTES, limits.MAX_DOCX_XML_BYTES)
    body = docx.Document(file).element.body
    etree.strip_elements(body, *UNSEEN, with_tail=False)
    paragraphs = [paragraph for paragraph in body.iter(f"{W}p") if not (paragraph.style or "").startswith("TOC")]
    return join_paragraphs(map(_text, paragraphs))


def _text(paragraph: Any) -> str:
    """Join a paragraph's runs, also those in links, fields and insertions, but not those of a text box inside it."""
    runs = paragraph.iter(f"{W}r")
    return "".join(run.text for run in runs if next(run.iterancestors(f"{W}p")) is paragraph)
