"""CSV and TSV files."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from keyrank.io import limits
from keyrank.io.columns import ID_NAMES, is_text_name
from keyrank.io.decoding import BAD_BYTES, has_bad_bytes, split_lines, text_blocks
from keyrank.io.document import ReadOptions, fold
from keyrank.io.readers.grid import HEAD_ROWS, HEADER_WITHIN, GridRow, grid_table
from keyrank.io.tables import Layout, choose_columns

MAX_REREADING = 20
"""A file is given up once its stray quotes have had it read this many times over."""

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)  # Excel's way to state the separator


def read_csv(stream: BinaryIO, options: ReadOptions, separators: str = ",;\t|") -> list[Layout]:
    """Stream a table whose separator is the likeliest of `separators`."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TEXT_SIZE))
    lines = split_lines(text_blocks(stream, options.encoding))
    head = list(islice(lines, HEAD_ROWS))
    if head and (stated := _SEPARATOR_LINE.fullmatch(head[0])):
        head[0], separators = "\n", stated[1]
    separator = max(separators, key=lambda separator: _separator_likeness(head, separator, options))
    rows = _parse(chain(head, lines), separator, _is_padded(head, separator))
    return [choose_columns(grid_table(rows, options, separator), options)]


def read_tsv(stream: BinaryIO, options: ReadOptions) -> list[Layout]:
    """Stream a table that is likeliest to be separated by tabs."""
    return read_csv(stream, options, "\t,;|")


def _separator_likeness(head: list[str], separator: str, options: ReadOptions) -> tuple[bool, int]:
    """Rank a separator by whether it sets off a known column name, then by the rows that it cuts into equal parts."""
    rows = [row for row in csv.reader(head, delimiter=separator, skipinitialspace=True) if len(row) > 1]
    known = {*ID_NAMES, *map(fold, options.named_columns)}
    names = [name for row in rows[:HEADER_WITHIN] for name in row if len(name) < 200 and not re.search("[,;\t|]", name)]
    widths = Counter(map(len, rows))
    return any(fold(name) in known or is_text_name(name) for name in names), max(widths.values(), default=0)


def _is_padded(head: list[str], separator: str) -> bool:
    """Tell whether a space follows each separator in the first row, as in a file typed by hand."""
    rows = [row for row in csv.reader(head, delimiter=separator) if row]
    return bool(rows) and len(rows[0]) > 1 and all(value.startswith(" ") for value in rows[0][1:])


def _parse(lines: Iterator[str], separator: str, padded: bool) -> Iterator[GridRow]:
    """Give each record with its first line. A stray quote costs only its own line, not all that it would swallow."""
    record: list[str] = []
    again: deque[str] = deque()

    def remembered_lines() -> Iterator[str]:
        for line in chain((again.popleft() for _ in range(len(again))), lines):
            record.append(line)
            yield line

    number, reread = 1, 0
    while True:
        try:
            for cells in csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=padded, strict=True):
                yield number, cells, BAD_BYTES if has_bad_bytes("".join(record)) else None
                number += len(record)
                record.clear()
            return
        except csv.Error:
            yield _parse_misquoted(record[0], number, separator, padded)
        number, reread = number + 1, reread + len(record)
        again.extendleft(reversed(record[1:]))
        record.clear()
        if reread > MAX_REREADING * (number + len(again)):
            raise ValueError(f"too many quotes are never closed to read on from line {number}")


def _parse_misquoted(line: str, number: int, separator: str, padded: bool) -> GridRow:
    """Read a line whose quotes break the rules, as far as its meaning is plain."""
    line = line.removesuffix("\n")
    if separator == "\t":  # many programs write TSV with no quoting, so that a quote is just text
        return number, line.split("\t"), None
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=padded))
    return number, cells, "a quote is never closed" if line.count('"') % 2 else None
