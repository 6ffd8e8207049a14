"""Invented texts, and writers of small files."""

import io
import zipfile

import openpyxl

BOILER = "The old boiler rattles every morning before the radiators warm up."
WINDOW = "A cracked window lets the rain into the upstairs bedroom."
GARDEN = "The garden gate swings open whenever the wind picks up."
PROSE = [BOILER, WINDOW, GARDEN]


def texts(documents):
    assert [document.error for document in documents] == [None] * len(documents)
    return [document.text for document in documents]


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def strict(content):
    """Rewrite an Office file in the namespaces of Strict Open XML."""
    parts = unzipped(content)
    for family in (b"spreadsheetml", b"wordprocessingml", b"presentationml", b"drawingml", b"officeDocument"):
        usual, other = (
            b"http://schemas.openxmlformats.org/%b/2006/" % family,
            b"http://purl.oclc.org/ooxml/%b/" % family,
        )
        parts = {name: part.replace(usual, other) for name, part in parts.items()}
    return zipped(parts)


def opendocument(kind, body, styles=""):
    spaces = {name: name for name in ("office", "text", "table", "style")} | {"draw": "drawing"}
    declared = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in spaces.items()
    )
    content = (
        f"<office:document-content {declared}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>"
    )
    kind = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": kind, "content.xml": content, "META-INF/manifest.xml": "<manifest/>"})
