"""PowerPoint slides."""

from collections.abc import Iterator
from typing import Any

from keyrank._util.errors import require
from keyrank.io.notices import numbered
from keyrank.io.readers.archive import open_office_file
from keyrank.io.readers.paragraphs import PagedText, join_pages, join_paragraphs
from keyrank.io.readers.xml_trees import local_name, parse_xml
from keyrank.io.sources import Source

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
TITLES = ("title", "ctrTitle")
REPEATED = ("sldNum", "dt", "ftr", "hdr")
"""The placeholders for a slide's number, date, footer and header."""


def read_pptx(source: Source) -> PagedText:
    """Give each slide's title, its other shapes, tables and diagrams, then its speaker's notes."""
    presentation = require("pptx", "files").Presentation(open_office_file(source))
    pages, hidden, pictures = [], [], []
    for number, slide in enumerate(presentation.slides, 1):
        is_hidden = slide.element.get("show") in ("0", "false")
        text = "" if is_hidden else join_paragraphs(_slide_paragraphs(slide))
        pages.append(text and f"\n\n{text}")
        if is_hidden:
            hidden.append(number)
        elif not text and slide.element.find(".//{*}pic") is not None:
            pictures.append(number)
    if hidden:
        source.warn(f"left out the hidden {numbered('slide', hidden)}")
    if pictures:
        source.warn(f"could not read {numbered('slide', pictures)} of {len(pages)} (pictures with no text)")
    return join_pages(pages)


def _slide_paragraphs(slide: Any) -> Iterator[str]:
    yield from _paragraphs(slide.element)
    for relation in slide.part.rels.values():
        if relation.reltype.endswith("/diagramData") and not relation.is_external:  # SmartArt
            yield from _paragraphs(parse_xml(relation.target_part.blob))
    if slide.has_notes_slide:
        yield from _paragraphs(slide.notes_slide.element)


def _paragraphs(root: Any) -> Iterator[str]:
    """Give the paragraphs of all shapes, in groups and tables too, with the title's first."""
    found = [(_placeholder(paragraph), paragraph) for paragraph in root.iter(f"{A}p")]
    for placeholder, paragraph in sorted(found, key=lambda pair: pair[0] not in TITLES):
        if placeholder not in REPEATED and next(paragraph.iterancestors("{*}Fallback"), None) is None:
            parts = paragraph.iter(f"{A}t", f"{A}br")
            yield "".join("\n" if local_name(part) == "br" else part.text or "" for part in parts)


def _placeholder(paragraph: Any) -> str | None:
    """Give the type of the placeholder that a paragraph is in, if it is in one."""
    placeholder = paragraph.getparent().getparent().find("{*}nvSpPr/{*}nvPr/{*}ph")
    return None if placeholder is None else str(placeholder.get("type"))
