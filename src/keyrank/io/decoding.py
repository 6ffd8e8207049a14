"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

from keyrank.io import limits, notices
from keyrank.io.sources import Source

BLOCK_BYTES = 1 << 16
DECLARATION_BYTES = 4096
"""How far into a file chardet looks for a declared encoding, such as `<meta charset>`."""
BAD_BYTES = "holds bytes that are not text in the file's encoding"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


def _detect_encoding(data: bytes) -> str:
    """Give the encoding that the bytes declare, else the likeliest. chardet has none for text with control codes."""
    import chardet

    return chardet.detect(data, prefer_superset=True)["encoding"] or "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode a part of a file that has an encoding of its own, with U+FFFD for the bytes that do not fit."""
    return data.decode(encoding or ("ascii" if _is_plain_ascii(data) else _detect_encoding(data)), "replace")


def _is_plain_ascii(data: bytes) -> bool:
    """True for bytes that say nothing of their encoding. UTF-16 has NUL bytes, and ISO-2022 has escapes."""
    return data.isascii() and b"\0" not in data and b"\x1b" not in data


def text_blocks(source: Source) -> Iterator[str]:
    """Decode a file piece by piece. Bytes that do not fit the encoding are left for `has_bad_bytes` to find."""
    blocks = iter(lambda: source.stream.read(BLOCK_BYTES) + source.stream.readline(BLOCK_BYTES), b"")
    encoding, start, block = source.options.encoding, b"", next(blocks, b"")
    while encoding is None and block and _is_plain_ascii(block):  # the first other block decides
        yield block.decode()
        start, block = start or block[:DECLARATION_BYTES], next(blocks, b"")
    if not block:
        return
    if encoding is None:
        encoding = _detect_encoding(start + block)
        if not encoding.lower().startswith("utf"):
            notices.inform(source.name, f"read as {encoding}; --encoding names another")
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
    while block:
        yield decoder.decode(block).replace("\ufeff", "")
        block = next(blocks, b"")
    yield decoder.decode(b"", final=True)


def has_bad_bytes(text: str) -> bool:
    """Tell whether some of the bytes behind a text from `text_blocks` could not be decoded."""
    return not text.isascii() and _ESCAPED_BYTE.search(text) is not None


def read_text(source: Source) -> str:
    """Decode a whole file, with every kind of line end as a line feed and without a terminal's colour codes."""
    blocks, size = [], 0
    for block in text_blocks(source):
        if has_bad_bytes(block):
            raise ValueError(f"the file {BAD_BYTES}")
        size += len(block)
        limits.check_text_size("the file", size)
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
        limits.check_text_size("a line", size)
    if last := "".join(unfinished):
        yield last
