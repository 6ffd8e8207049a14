"""ZIP archives, and the formats that are ZIP packages of XML: DOCX, PPTX, XLSX, OpenDocument and EPUB."""

import dataclasses
import io
import re
import zipfile
from collections.abc import Collection, Iterator
from typing import Any, BinaryIO

from keyrank.io import limits
from keyrank.io.sources import Source, is_hidden, suffix, warn_of_skipped

OLE_MAGIC = b"\xd0\xcf\x11\xe0"
"""The container of Office's old formats, in which it also wraps an encrypted file."""
ENCRYPTED = "the file is encrypted; save a copy without its password"
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def seekable(stream: BinaryIO) -> BinaryIO:
    """Give a stream with random access: the file itself, or a copy in memory of a pipe or a packed file."""
    if isinstance(getattr(stream, "raw", None), io.FileIO) and stream.seekable():
        return stream
    copy = io.BytesIO()
    while block := stream.read(1 << 20):
        copy.write(block)
        if copy.tell() > limits.MAX_HELD_BYTES:
            raise limits.too_large("the unpacked file", limits.MAX_HELD_BYTES, "bytes")
    copy.seek(0)
    return copy


def open_zip(file: BinaryIO, limit: int) -> zipfile.ZipFile:
    """Open an archive that unpacks to at most `limit` bytes. `zipfile` gives no more of a member than is declared."""
    archive = zipfile.ZipFile(file)
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise limits.too_large("the unpacked file", limit, "bytes")
    return archive


def open_package(source: Source) -> zipfile.ZipFile:
    """Open a document that is a package of XML files, unless it is encrypted or too large."""
    if source.peek().startswith(OLE_MAGIC):
        raise ValueError("the file is encrypted, or in an old Office format; save it anew without a password")
    package = open_zip(seekable(source.stream), limits.MAX_PACKAGE_BYTES)
    check_xml_size([part for part in package.infolist() if part.filename.endswith((".xml", ".rels"))])
    return package


def check_xml_size(parts: Collection[zipfile.ZipInfo]) -> None:
    """Refuse parts of a package that are too large to parse."""
    if sum(part.file_size for part in parts) > limits.MAX_PACKAGE_XML_BYTES:
        raise limits.too_large("the file's unpacked XML", limits.MAX_PACKAGE_XML_BYTES, "bytes")


def open_office_file(source: Source) -> Any:
    """Give a DOCX or PPTX file with the usual namespaces, as python-docx and python-pptx know no Strict Open XML."""
    package = open_package(source)
    if not _STRICT_NAMESPACE.search(package.read("_rels/.rels")):
        return package.fp
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(package.namelist()):
            part = package.read(name) if name.endswith((".xml", ".rels")) else b""
            copy.writestr(name, _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part))
    return file


def members(source: Source, suffixes: Collection[str]) -> Iterator[Source]:
    """Give an archive's files as a folder's would be given. Nothing is written to disk."""
    options = dataclasses.replace(source.options, format=None)
    with open_zip(seekable(source.stream), limits.MAX_HELD_BYTES) as archive:
        files = [info for info in archive.infolist() if not info.is_dir()]
        found = [info for info in files if not any(map(is_hidden, info.filename.split("/")))]
        kept = sorted((info for info in found if suffix(info.filename) in suffixes), key=_path_order)
        if not kept:
            raise ValueError("the archive holds no file of a format that keyrank reads")
        if any(info.flag_bits & 1 for info in kept):
            raise ValueError(ENCRYPTED)
        warn_of_skipped(source.name, [info.filename for info in found], [info.filename for info in kept])
        for info in kept:
            with archive.open(info) as stream:
                yield Source(f"{source.name}/{info.filename}", io.BufferedReader(stream), options)  # type: ignore[type-var]


def _path_order(info: zipfile.ZipInfo) -> list[str]:
    return info.filename.split("/")
