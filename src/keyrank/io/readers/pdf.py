"""The text of a PDF file, through PDFium."""

import re
import threading
from contextlib import closing
from typing import Any, BinaryIO

from keyrank._util.errors import require
from keyrank.io import limits
from keyrank.io.document import ReadOptions
from keyrank.io.readers.binary import seekable
from keyrank.io.readers.pages import Line, body_text

STAMP_CHARACTERS = 60
"""A scanned page may carry this much text, such as the scanner's name or a page number."""

_PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_LINE = re.compile(r"\S[^\r\n\ufffe\x02]*[\ufffe\x02]?")  # PDFium writes these two for a hyphen that ends a line


def read_pdf(stream: BinaryIO, options: ReadOptions) -> str:
    """Give a PDF file's paragraphs, without running headers, page numbers and reference lists."""
    pdfium = require("pypdfium2", "files")
    with _PDFIUM_LOCK:
        try:
            document = pdfium.PdfDocument(seekable(stream))
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise ValueError("the PDF is encrypted; save a copy without its password") from None
            raise
        with closing(document):
            pages = _read_pages(document, pdfium.raw)
    if not any(pages):
        raise ValueError("the PDF holds no text; if it is scanned, run it through OCR first")
    return body_text(pages)


def _read_pages(document: Any, raw: Any) -> list[list[Line]]:
    pages, size = [], 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as text:
            size += text.count_chars()
            if size > limits.MAX_TEXT_SIZE:
                raise limits.too_large("the PDF's text", limits.MAX_TEXT_SIZE, "characters")
            pages.append((_lines(page, text, raw), text.count_chars() < STAMP_CHARACTERS and _is_picture(page, raw)))
    is_scan = all(is_stamped_picture or not lines for lines, is_stamped_picture in pages)
    return [] if is_scan else [lines for lines, _ in pages]


def _is_picture(page: Any, raw: Any) -> bool:
    """Tell whether one image fills most of a page."""
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return any((right - left) * (top - bottom) > width * height / 2 for left, bottom, right, top in boxes)


def _lines(page: Any, text: Any, raw: Any) -> list[Line]:
    _, page_bottom, _, page_top = page.get_bbox()
    height = page_top - page_bottom or 1
    content = text.get_text_range(errors="replace")
    lines = []
    offset = position = 0  # PDFium counts in UTF-16 units
    for match in _LINE.finditer(content):
        offset += len(content[position : match.start()].encode("utf-16-le")) // 2
        position = match.start()
        first = max(raw.FPDFText_GetCharIndexFromTextIndex(text, offset), 0)
        _, bottom, _, top = text.get_charbox(first, loose=True)
        words = match[0].replace("\ufffe", "-").replace("\x02", "-").rstrip()
        lines.append(Line(words, (page_top - top) / height, (page_top - bottom) / height))
    return lines
