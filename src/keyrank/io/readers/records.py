"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

from keyrank.io import limits
from keyrank.io.columns import is_text_name
from keyrank.io.decoding import BAD_BYTES, has_bad_bytes, split_lines, text_blocks
from keyrank.io.document import ReadOptions, fold
from keyrank.io.tables import Layout, Row, Table, choose_columns

_DECODER = json.JSONDecoder()
_ARRAY_OR_INDENTED = re.compile(r'\s*(\[\s*[{"\]]|\{[ \t]*[\r\n])')
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_TWO_RECORD_LINES = re.compile(r"\s*\{.*\}\s*\n\s*\S")
_LONGEST_CUT_TOKEN = 12  # an escaped surrogate pair


def read_json_lines(stream: BinaryIO, options: ReadOptions) -> list[Layout]:
    """Stream a record a line, unless the file turns out to be ordinary JSON."""
    start, blocks = _start(stream, options)
    rows = _value_rows(blocks, options) if _ARRAY_OR_INDENTED.match(start) else _line_rows(blocks)
    return [choose_columns(Table(rows), options)]


def read_json(stream: BinaryIO, options: ReadOptions) -> list[Layout]:
    """Stream an array of records, or records one after another, unless the file turns out to be JSON Lines."""
    start, blocks = _start(stream, options)
    rows = _line_rows(blocks) if _TWO_RECORD_LINES.match(start) else _value_rows(blocks, options)
    return [choose_columns(Table(rows), options)]


def _start(stream: BinaryIO, options: ReadOptions) -> tuple[str, Iterator[str]]:
    blocks = text_blocks(stream, options.encoding)
    start = next(blocks, "")
    return start, chain([start], blocks)


def _line_rows(blocks: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(split_lines(blocks), 1):
        if record := line.strip().removesuffix(","):
            try:
                yield _row(number, _DECODER.decode(record), record)
            except (ValueError, RecursionError) as error:
                yield number, None, _invalid(error)


def _row(line: int, value: Any, source: str) -> Row:
    if not isinstance(value, dict | str | None):
        return line, None, "the record is neither an object nor a string"
    return line, value if isinstance(value, dict) else {"text": value}, BAD_BYTES if has_bad_bytes(source) else None


def _invalid(error: Exception) -> str:
    reason = error.msg if isinstance(error, json.JSONDecodeError) else str(error)
    return f"invalid JSON ({reason.removesuffix(' at').removesuffix(' starting')})"


def _value_rows(blocks: Iterator[str], options: ReadOptions) -> Iterator[Row]:
    text = _Text(blocks)
    while start := text.next_character():
        if start == "[":
            yield from _array_rows(text)
        else:
            yield from _unwrapped(text.take_row(), options)


def _array_rows(text: "_Text") -> Iterator[Row]:
    text.advance(text.position + 1)
    error = None
    while (start := text.next_character()) and start != "]":
        row = text.take_row()
        error = row[2]
        yield row
    if start:
        text.advance(text.position + 1)
    elif error is None:
        yield text.line, None, "the file ends before its array does"


def _unwrapped(row: Row, options: ReadOptions) -> list[Row]:
    """Give the records in a wrapper such as `{"data": [...]}`, or in a data frame's `{"text": {"0": ...}}`."""
    line, cells, error = row
    if not cells or error:
        return [row]
    values = list(cells.values())
    is_columns = all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values)
    if is_columns and _names_text(cells, options):
        return [(line, {name: column[key] for name, column in cells.items()}, None) for key in values[0]]
    arrays = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
    own_fields = {name: value for name, value in cells.items() if isinstance(value, str)}
    if len(arrays) != 1 or "text" in map(fold, own_fields):
        return [row]
    if _names_text(arrays[0][0], options) or not _names_text(own_fields, options):
        return [_row(line, value, "") for value in arrays[0]]
    return [row]


def _names_text(cells: dict[str, Any], options: ReadOptions) -> bool:
    if options.text_columns:
        return fold(options.text_columns[0]) in map(fold, cells)
    return any(map(is_text_name, cells))


class _Text:
    """A window that moves over a stream of JSON, so that an array of any length fits in memory."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.blocks = blocks
        self.window = ""
        self.position = 0
        self.line = 1
        self.indent = ""
        """The blank space before the position, if nothing else is before it on its line."""

    def next_character(self) -> str:
        """Skip blanks and commas, and give the character after them: none at the end of the file."""
        while _skip(self.window, self.position) == len(self.window) and self._widen():
            pass
        end = _skip(self.window, self.position)
        _, newline, indent = self.window[self.position : end].rpartition("\n")
        self.indent = indent if newline else ""
        self.advance(end)
        return self.window[end : end + 1]

    def take_row(self) -> Row:
        """Read the value at the position. After a broken one, go on from the next that is indented like it."""
        line = self.line
        while True:
            try:
                value, end = _DECODER.raw_decode(self.window, self.position)
            except (ValueError, RecursionError) as error:
                if _may_be_cut(error) and self._widen():
                    continue
                line += self.window.count("\n", self.position, getattr(error, "pos", 0))
                return line, None, _invalid(error) + ("" if self._resume() else "; nothing after it could be read")
            source = self.window[self.position : end]
            self.advance(end)
            return _row(line, value, source)

    def advance(self, position: int) -> None:
        self.line += self.window.count("\n", self.position, position)
        self.position = position

    def _resume(self) -> bool:
        marker = re.compile(f"\n{self.indent}[{{[]")
        while not (found := marker.search(self.window, self.position)):
            self.advance(max(self.position, len(self.window) - len(marker.pattern)))
            if not self._widen():
                self.advance(len(self.window))
                return False
        self.advance(found.start())
        return True

    def _widen(self) -> bool:
        """Drop what is behind the position and double the rest. Tell whether the file had any more."""
        pieces = [self.window[self.position :]]
        if len(pieces[0]) > limits.MAX_TEXT_SIZE:
            raise limits.too_large(f"the record at line {self.line}", limits.MAX_TEXT_SIZE, "characters")
        added = 0
        for block in self.blocks:
            pieces.append(block)
            added += len(block)
            if added > len(pieces[0]) or added + len(pieces[0]) > limits.MAX_TEXT_SIZE:
                break
        if added:
            self.window, self.position = "".join(pieces), 0
        return added > 0


def _skip(window: str, position: int) -> int:
    return match.end() if (match := _BETWEEN_VALUES.match(window, position)) else position


def _may_be_cut(error: Exception) -> bool:
    """Tell whether decoding may have failed only because the window ends."""
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated string") or error.pos >= len(error.doc) - _LONGEST_CUT_TOKEN
