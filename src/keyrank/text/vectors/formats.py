"""Read the entries of a word2vec, GloVe or fastText file."""

import re
import struct
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

MAX_DIMENSIONS = 8192
MAX_LINE = 1 << 20
MAX_WORD = 1 << 14
BLOCK = 1 << 20
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})\s*")

Entry = tuple[bytes, bytes]
"""A word, and its vector as little-endian float32."""


def read_entries(stream: BinaryIO) -> Iterator[Entry]:
    """word2vec and fastText files start with the numbers of words and of dimensions. GloVe files start with a word."""
    first = stream.readline(MAX_LINE).removeprefix(b"\xef\xbb\xbf")
    header = _HEADER.fullmatch(first)
    dimensions = int(header[2]) if header else len(first.split()) - 1
    if not 1 <= dimensions <= MAX_DIMENSIONS:
        raise ValueError(f"its first line does not give from 1 to {MAX_DIMENSIONS} dimensions")
    if not header:
        yield from _text_entries(first, stream, dimensions, 1)
        return
    second, count = stream.readline(MAX_LINE), 0
    is_text = _text_entry(second, dimensions) is not None
    for entry in (
        _text_entries(second, stream, dimensions, 2) if is_text else _binary_entries(second, stream, dimensions)
    ):
        count += 1
        yield entry
    if count != int(header[1]):
        raise ValueError(f"it announces {int(header[1]):,} words and holds {count:,}")


def _text_entries(first: bytes, stream: BinaryIO, dimensions: int, start: int) -> Iterator[Entry]:
    for number, line in enumerate(chain([first], iter(lambda: stream.readline(MAX_LINE), b"")), start):
        if entry := _text_entry(line, dimensions):
            yield entry
        elif not line.isspace() or len(line) == MAX_LINE:
            raise ValueError(f"line {number:,} is not a word and {dimensions} numbers")


def _text_entry(line: bytes, dimensions: int) -> Entry | None:
    fields = line.rsplit(None, dimensions)  # Some of GloVe's words hold spaces.
    if len(fields) == dimensions and line[:1].isspace():  # ... or are nothing else.
        fields.insert(0, b" ")
    try:
        return fields[0], struct.pack(f"<{dimensions}f", *map(float, fields[1:]))
    except (IndexError, OverflowError, ValueError, struct.error):
        return None


def _binary_entries(buffer: bytes, stream: BinaryIO, dimensions: int) -> Iterator[Entry]:
    """The original program ends each vector with a line feed, and gensim does not."""
    record = re.compile(rb"\n?([^ ]{0,%d}) (.{%d})" % (MAX_WORD, 4 * dimensions), re.DOTALL)
    while True:
        block, place = stream.read(BLOCK), 0
        buffer += block
        while match := record.match(buffer, place):
            yield match[1], match[2]
            place = match.end()
        buffer = buffer[place:]
        if not block and not buffer.strip():
            return
        if not block or len(buffer) > BLOCK:
            raise ValueError(f"an entry is not a word and {dimensions} numbers")
