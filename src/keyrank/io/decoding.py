"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import chardet

from keyrank.io import limits

BLOCK_BYTES = 1 << 16
# Windows-1252 is the only one-byte encoding here: a short file gives too little evidence to choose among several.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932", "gb18030")
BAD_BYTES = "holds bytes that are not text in the file's encoding"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xd6\xd8-\xf6\xf8-\xff]{5,}")  # No Western word has five accents in a row.
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


def text_blocks(stream: BinaryIO, encoding: str | None) -> Iterator[str]:
    """Decode a stream piece by piece. Bytes that do not fit the encoding are left for `has_bad_bytes` to find."""
    decoder, found = None, "ascii"
    while block := stream.read(BLOCK_BYTES) + stream.readline(BLOCK_BYTES):
        if decoder is None or (found == "ascii" and not block.isascii()):  # ASCII so far says nothing about the rest
            found = encoding or chardet.detect(block, include_encodings=ENCODINGS)["encoding"] or "utf-8"
            decoder = codecs.getincrementaldecoder(found)("surrogateescape")
        if not encoding and found == "Windows-1252" and _is_mostly_utf8(block):
            found, decoder = "utf-8", codecs.getincrementaldecoder("utf-8")("surrogateescape")
        if not encoding and found == "Windows-1252" and len(_OTHER_ALPHABET.findall(block)) > 1:
            raise ValueError("the file is in an old encoding of another alphabet; name it, as in --encoding cp1251")
        yield decoder.decode(block).replace("\ufeff", "")
    if decoder:
        yield decoder.decode(b"", final=True)


def _is_mostly_utf8(block: bytes) -> bool:
    """Nearly any bytes are valid Windows-1252, so that is chardet's answer for UTF-8 with one stray byte."""
    text = block.decode("utf-8", "ignore")
    fitting, stray = len(text) - len(text.encode("ascii", "ignore")), len(block) - len(text.encode())
    return fitting >= max(stray, 1)


def has_bad_bytes(text: str) -> bool:
    """Tell whether some of the bytes behind a text from `text_blocks` could not be decoded."""
    return not text.isascii() and _ESCAPED_BYTE.search(text) is not None


def read_text(stream: BinaryIO, encoding: str | None) -> str:
    """Decode a whole file, with every kind of line end as a line feed and without a terminal's colour codes."""
    blocks, size = [], 0
    for block in text_blocks(stream, encoding):
        if has_bad_bytes(block):
            raise ValueError(f"the file {BAD_BYTES}")
        size += len(block)
        if size > limits.MAX_TEXT_SIZE:
            raise limits.too_large("the file", limits.MAX_TEXT_SIZE, "characters")
        blocks.append(block)
    return _COLOUR_CODE.sub("", line_feeds("".join(blocks)))


def line_feeds(text: str) -> str:
    """Write every kind of line end as a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Cut pieces of text into lines, each with its end as a line feed."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished: list[str] = []
    size = 0
    for block in blocks:
        finished, end, rest = newlines.decode(block).rpartition("\n")
        if end:
            yield from io.StringIO("".join([*unfinished, finished, end]))
            unfinished, size = [], 0
        unfinished.append(rest)
        size += len(rest)
        if size > limits.MAX_TEXT_SIZE:
            raise limits.too_large("a line", limits.MAX_TEXT_SIZE, "characters")
    if last := "".join(unfinished):
        yield last
