"""The text of a PDF file, through PDFium."""

import re
import threading
from contextlib import closing
from typing import Any

from keyrank._util.errors import require
from keyrank.io import limits
from keyrank.io.notices import numbered
from keyrank.io.readers.archive import ENCRYPTED, seekable
from keyrank.io.readers.paragraphs import PagedText
from keyrank.io.readers.pdf_layout import Line, body_text
from keyrank.io.sources import Source

STAMP_CHARACTERS = 60
"""A scanned page may carry this much text, such as the scanner's name or a page number."""

_PDFIUM_LOCK = threading.Lock()  # PDFium is not thread-safe, even across documents
_LINE = re.compile(r"\S[^\r\n\ufffe\x02]*[\ufffe\x02]?")  # PDFium writes these two for a hyphen that ends a line
# Control, private-use and replacement characters, which stand for glyphs that a font does not map to Unicode.
_UNMAPPED = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
_SYMBOL = re.compile(r"""[!"#$%&'()*+/:;<=>?@\[\\\]^`{|}~]""")
_ACCENTED = re.compile("[À-ÖØ-öø-ÿ]")


def read_pdf(source: Source) -> PagedText:
    """Give a PDF file's paragraphs, without running headers and reference lists, and name the unreadable pages."""
    pdfium = require("pypdfium2", "files")
    with _PDFIUM_LOCK:
        try:
            document = pdfium.PdfDocument(seekable(source.stream))
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise ValueError(ENCRYPTED) from None
            raise
        with closing(document):
            pages, scanned = _read_pages(document, pdfium.raw)
    garbled = [number for number, lines in enumerate(pages, 1) if _is_garbled(lines)]
    for number in garbled:
        pages[number - 1] = []
    if sum(map(bool, pages)) == sum(bool(pages[number - 1]) for number in scanned):
        if garbled:
            raise ValueError("the PDF's fonts do not map to characters, so its text is garbled; run it through OCR")
        raise ValueError("the PDF holds no text; if it is scanned, run it through OCR first")
    for numbers, reason in ((scanned, "pictures with little or no text"), (garbled, "garbled text")):
        if numbers:
            source.warn(f"could not read {numbered('page', numbers)} of {len(pages)} ({reason}); run it through OCR")
    return body_text(pages)


def _read_pages(document: Any, raw: Any) -> tuple[list[list[Line]], list[int]]:
    """Give each page's lines, and the numbers of the pages that are pictures."""
    pages, scanned, size = [], [], 0
    for index, page in enumerate(document):
        with closing(page), closing(page.get_textpage()) as text:
            size += text.count_chars()
            limits.check_text_size("the PDF's text", size)
            pages.append(_lines(page, index, text, raw))
            if text.count_chars() < STAMP_CHARACTERS and _is_picture(page, raw, has_text=bool(pages[-1])):
                scanned.append(index + 1)
    return pages, scanned


def _is_picture(page: Any, raw: Any, has_text: bool) -> bool:
    """True if images fill most of a page, or if it has no text but is not blank."""
    if not has_text:
        return bool(raw.FPDFPage_CountObjects(page))
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > width * height / 2)


def _is_garbled(lines: list[Line]) -> bool:
    """True for a page whose text is mostly unmapped glyphs, or symbols or accents in the place of letters."""
    text = " ".join(line.text[1:] for line in lines)  # a line may start with a bullet from a font of symbols
    if (unmapped := len(_UNMAPPED.findall(text))) > len(text) / 20:
        words = text.split(" ")
        return unmapped > 3 and sum(len(word) for word in words if _UNMAPPED.search(word)) > len(text) / 2
    symbols, accented = _SYMBOL.findall(text), len(_ACCENTED.findall(text))
    if max(len(symbols), accented) < max(len(text) / 4, 20):
        return False
    letters = sum(map(str.isalpha, text))
    return (len(symbols) > letters and len(set(symbols)) >= 12) or accented > letters * 0.6


def _lines(page: Any, index: int, text: Any, raw: Any) -> list[Line]:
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
        lines.append(Line(words, (page_top - top) / height, (page_top - bottom) / height, index))
    return lines
