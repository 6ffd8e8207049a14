"""JSON and JSON Lines files, streamed."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice

from keyrank.io import limits
from keyrank.io.decoding import BAD_BYTES, has_bad_bytes, split_lines, text_blocks
from keyrank.io.readers.json_layouts import Value, object_tables, values_table
from keyrank.io.sources import Source
from keyrank.io.tables import Table, TextTable, choose_columns

_DECODER = json.JSONDecoder()
_ARRAY_OR_INDENTED = re.compile(r'\s*(\[\s*[{\["\]]|\{[ \t]*[\r\n])')
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_TWO_RECORD_LINES = re.compile(r"\s*\{.*\}\s*\n\s*\S")
_LONGEST_CUT_TOKEN = 12  # an escaped surrogate pair


def read_json_lines(source: Source) -> Iterator[TextTable]:
    """Stream a record a line, unless the file turns out to be ordinary JSON."""
    start, blocks = _start(source)
    tables = _tables(blocks, source) if _ARRAY_OR_INDENTED.match(start) else [values_table(_lines(blocks), source)]
    return (choose_columns(table, source) for table in tables)


def read_json(source: Source) -> Iterator[TextTable]:
    """Stream an array of records, or the records in an object, unless the file turns out to be JSON Lines."""
    start, blocks = _start(source)
    tables = [values_table(_lines(blocks), source)] if _TWO_RECORD_LINES.match(start) else _tables(blocks, source)
    return (choose_columns(table, source) for table in tables)


def _start(source: Source) -> tuple[str, Iterator[str]]:
    blocks = text_blocks(source)
    start = next(blocks, "")
    return start, chain([start], blocks)


def _lines(blocks: Iterator[str]) -> Iterator[Value]:
    for number, line in enumerate(split_lines(blocks), 1):
        if record := line.strip().removesuffix(","):
            try:
                yield number, _DECODER.decode(record), BAD_BYTES if has_bad_bytes(record) else None
            except (ValueError, RecursionError) as error:
                yield number, None, _invalid(error)


def _invalid(error: Exception) -> str:
    reason = error.msg if isinstance(error, json.JSONDecodeError) else str(error)
    return f"invalid JSON ({reason.removesuffix(' at').removesuffix(' starting')})"


def _tables(blocks: Iterator[str], source: Source) -> list[Table]:
    """A file of one object is searched for its records. Otherwise each value, or each item of an array, is one."""
    window = _Window(blocks)
    is_object = window.next_character() == "{"
    values = _values(window)
    first = list(islice(values, 2))
    if is_object and len(first) == 1 and first[0][2] is None:
        return object_tables(first[0][1], first[0][0], source)
    return [values_table(chain(first, values), source)]


def _values(window: "_Window") -> Iterator[Value]:
    while start := window.next_character():
        if start == "[":
            yield from _array_items(window)
        else:
            yield window.take_value()


def _array_items(window: "_Window") -> Iterator[Value]:
    window.advance(window.position + 1)
    error = None
    while (start := window.next_character()) and start != "]":
        value = window.take_value()
        error = value[2]
        yield value
    if start:
        window.advance(window.position + 1)
    elif error is None:
        yield window.line, None, "the file ends before its array does"


class _Window:
    """A window that moves over a stream of JSON, so that an array of any length fits in memory."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.blocks = blocks
        self.text = ""
        self.position = 0
        self.line = 1
        self.indent = ""
        """The blank space before the position, if nothing else is before it on its line."""

    def next_character(self) -> str:
        """Skip blanks and commas, and give the character after them: none at the end of the file."""
        while _skip(self.text, self.position) == len(self.text) and self._widen():
            pass
        end = _skip(self.text, self.position)
        _, newline, indent = self.text[self.position : end].rpartition("\n")
        self.indent = indent if newline else ""
        self.advance(end)
        return self.text[end : end + 1]

    def take_value(self) -> Value:
        """Read the value at the position. After a broken one, go on from the next that is indented like it."""
        line = self.line
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.position)
            except (ValueError, RecursionError) as error:
                if _may_be_cut(error) and self._widen():
                    continue
                line += self.text.count("\n", self.position, getattr(error, "pos", 0))
                return line, None, _invalid(error) + ("" if self._resume() else "; nothing after it could be read")
            source = self.text[self.position : end]
            self.advance(end)
            return line, value, BAD_BYTES if has_bad_bytes(source) else None

    def advance(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def _resume(self) -> bool:
        marker = re.compile(f"\n{self.indent}[{{[]")
        while not (found := marker.search(self.text, self.position)):
            self.advance(max(self.position, len(self.text) - len(marker.pattern)))
            if not self._widen():
                self.advance(len(self.text))
                return False
        self.advance(found.start())
        return True

    def _widen(self) -> bool:
        """Drop what is behind the position and double the rest. Tell whether the file had any more."""
        pieces = [self.text[self.position :]]
        limits.check_text_size(f"the record at line {self.line}", len(pieces[0]))
        added = 0
        for block in self.blocks:
            pieces.append(block)
            added += len(block)
            if added > len(pieces[0]) or added + len(pieces[0]) > limits.MAX_TEXT_SIZE:
                break
        if added:
            self.text, self.position = "".join(pieces), 0
        return added > 0


def _skip(text: str, position: int) -> int:
    return match.end() if (match := _BETWEEN_VALUES.match(text, position)) else position


def _may_be_cut(error: Exception) -> bool:
    """Tell whether decoding may have failed only because the window ends."""
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.msg.startswith("Unterminated string") or error.pos >= len(error.doc) - _LONGEST_CUT_TOKEN
