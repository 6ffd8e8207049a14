"""EPUB books."""

import zipfile
from typing import BinaryIO, cast

from keyrank.io.decoding import read_text
from keyrank.io.notices import quoted
from keyrank.io.readers.archive import check_xml_size, open_package
from keyrank.io.readers.html_trees import visible_text
from keyrank.io.readers.paragraphs import join_paragraphs
from keyrank.io.readers.xml_trees import parse_xml, part_name
from keyrank.io.sources import Source

ENCRYPTION = "META-INF/encryption.xml"


def read_epub(source: Source) -> str:
    """Give a book's chapters in reading order, without its contents page."""
    with open_package(source) as package:
        names, present = _chapter_names(package), set(package.namelist())
        if ENCRYPTION in present:  # it may list only fonts
            references = parse_xml(package.read(ENCRYPTION)).iter("{*}CipherReference")
            if not {part_name("", reference.get("URI", "")) for reference in references}.isdisjoint(names):
                raise ValueError("the book is encrypted (DRM)")
        if missing := [name for name in names if name not in present]:
            source.warn(f"the book lists chapters that it does not hold: {quoted(missing, 5)}")
        chapters = [package.getinfo(name) for name in names if name in present]
        check_xml_size(chapters)
        text = join_paragraphs(_chapter_text(package, chapter, source) for chapter in chapters)
    if not text:
        raise ValueError("the book holds no text; if its pages are pictures, run them through OCR first")
    return text


def _chapter_names(package: zipfile.ZipFile) -> list[str]:
    """Give the files of the spine, which is the book's reading order."""
    container = parse_xml(package.read("META-INF/container.xml"))
    index = package.getinfo(container.find(".//{*}rootfile").get("full-path"))
    check_xml_size([index])
    book = parse_xml(package.read(index))
    items = {item.get("id"): item for item in book.iterfind("{*}manifest/{*}item")}
    spine = [items[reference.get("idref")] for reference in book.iterfind("{*}spine/{*}itemref")]
    chapters = [item for item in spine if "nav" not in item.get("properties", "").split()]
    contents = [each.get("href").partition("#") for each in book.iterfind("{*}guide/{*}reference[@type='toc']")]
    skipped = {target for target, _, place in contents if not place}  # EPUB 2's contents, unless inside a chapter
    targets = [item.get("href") for item in chapters if item.get("href") not in skipped]
    return list(dict.fromkeys(part_name(index.filename, target) for target in targets))


def _chapter_text(package: zipfile.ZipFile, chapter: zipfile.ZipInfo, source: Source) -> str:
    with package.open(chapter) as stream:
        return visible_text(read_text(source._replace(stream=cast(BinaryIO, stream))))
