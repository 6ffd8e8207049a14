"""What the readers of binary formats share."""

import io
import zipfile
from typing import BinaryIO

from keyrank.io import limits

# Office wraps an encrypted file in the container of its old formats.
OLE_MAGIC = b"\xd0\xcf\x11\xe0"


def seekable(stream: BinaryIO) -> BinaryIO:
    """Give a stream to jump about in: the file itself, or a copy in memory of a pipe or a gzip file."""
    if isinstance(stream, io.BufferedReader) and stream.seekable():
        return stream
    copy = io.BytesIO()
    while block := stream.read(1 << 20):
        copy.write(block)
        if copy.tell() > limits.MAX_HELD_BYTES:
            raise limits.too_large("the unpacked file", limits.MAX_HELD_BYTES, "bytes")
    copy.seek(0)
    return copy


def check_office_file(file: BinaryIO, limit: int, xml_limit: int) -> None:
    """Refuse an encrypted Office file, and one that unpacks to too much. `zipfile` reads no more than is declared."""
    if file.read(len(OLE_MAGIC)) == OLE_MAGIC:
        raise ValueError("the file is encrypted, or in an old Office format; save it anew without a password")
    with zipfile.ZipFile(file) as archive:
        parts = archive.infolist()
    if sum(part.file_size for part in parts) > limit:
        raise limits.too_large("the unpacked file", limit, "bytes")
    if sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels"))) > xml_limit:
        raise limits.too_large("the file's unpacked XML", xml_limit, "bytes")
    file.seek(0)
