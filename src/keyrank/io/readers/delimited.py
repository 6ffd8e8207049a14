"""CSV and TSV files."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from keyrank.io import limits
from keyrank.io.columns import ID_NAMES, is_text_name
from keyrank.io.decoding import BAD_BYTES, has_bad_bytes, split_lines, text_blocks
from keyrank.io.document import ReadOptions, fold_name
from keyrank.io.readers.grid import HEAD_ROWS, grid_table
from keyrank.io.readers.header import HEADER_WITHIN, GridRow, is_split_sentence, is_usual_name
from keyrank.io.sources import Source
from keyrank.io.tables import Table, TextTable, choose_columns

MAX_REREADING = 20
"""A file is given up once its stray quotes have had it read this many times over."""

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)  # Excel's way to state the separator


class _Dialect(NamedTuple):
    separator: str
    is_padded: bool
    """Whether a space follows each separator, as in a file typed by hand."""
    width: int
    """The usual number of cells in a row."""


def read_csv(source: Source) -> list[TextTable]:
    """Stream a table that is likeliest to be separated by commas."""
    return [choose_columns(delimited_table(split_lines(text_blocks(source)), source, ",;\t|"), source)]


def read_tsv(source: Source) -> list[TextTable]:
    """Stream a table that is likeliest to be separated by tabs."""
    return [choose_columns(delimited_table(split_lines(text_blocks(source)), source, "\t,;|"), source)]


def delimited_table(lines: Iterator[str], source: Source, separators: str) -> Table:
    """Stream a table whose separator is the likeliest of `separators`."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TEXT_SIZE))
    head = list(islice(lines, HEAD_ROWS))
    if head and (stated := _SEPARATOR_LINE.fullmatch(head[0])):
        head[0], separators = "\n", stated[1]
    separator = max(separators, key=lambda separator: _separator_score(head, separator, source.options))
    return grid_table(_parse(chain(head, lines), _dialect(head, separator)), source, separator)


def _separator_score(head: list[str], separator: str, options: ReadOptions) -> tuple[bool, int]:
    """Rank a separator by whether it sets off a known column name, then by the rows that it cuts into equal parts."""
    rows = [row for row in csv.reader(head, delimiter=separator, skipinitialspace=True) if len(row) > 1]
    known = {*ID_NAMES, *(fold_name(name) for name in options.named_columns if not name.isdigit())}
    names = [name for row in rows[:HEADER_WITHIN] for name in row if len(name) < 200 and not re.search("[,;\t|]", name)]
    widths = Counter(map(len, rows))
    return any(fold_name(name) in known or is_text_name(name) for name in names), max(widths.values(), default=0)


def _dialect(head: list[str], separator: str) -> _Dialect:
    rows = [row for row in csv.reader(head, delimiter=separator, skipinitialspace=True) if row]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 1
    # A sentence has a space after its commas too, so only a row of column names shows that the file is padded.
    unpadded = list(islice(filter(None, csv.reader(head, delimiter=separator)), HEADER_WITHIN))
    first = next((row for row in unpadded if len(row) == width), [])
    is_names = all(len(name.split()) <= 3 for name in first) and (
        any(map(is_usual_name, first)) or (unpadded[:1] == [first] and len(set(map(len, rows))) == 1)
    )
    return _Dialect(separator, is_names and is_split_sentence(first), width)


def _parse(lines: Iterator[str], dialect: _Dialect) -> Iterator[GridRow]:
    """Give each record with its first line. A stray quote costs only its own line, not all that it would swallow."""
    separator, is_padded, width = dialect
    record: list[str] = []
    again: deque[str] = deque()

    def remembered_lines() -> Iterator[str]:
        for line in chain((again.popleft() for _ in range(len(again))), lines):
            record.append(line)
            yield line

    number, reread = 1, 0
    while True:
        try:
            for cells in csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=is_padded, strict=True):
                if (len(record) > 1 or len(cells) < width) and _are_separate_rows(record, dialect):
                    break
                yield number, cells, BAD_BYTES if has_bad_bytes("".join(record)) else None
                number += len(record)
                record.clear()
            else:
                return
        except csv.Error:
            pass
        yield _parse_misquoted(record[0], number, dialect)
        number, reread = number + 1, reread + len(record)
        again.extendleft(reversed(record[1:]))
        record.clear()
        if reread > MAX_REREADING * (number + len(again)):
            raise ValueError(f"too many quotes are never closed to read on from line {number}")


def _are_separate_rows(lines: list[str], dialect: _Dialect) -> bool:
    """Tell whether lines that two quotes have made one record are each a whole row, so that the quotes are text.

    A tab is rare inside a cell, so the number of tabs is enough. Other separators also need ids that count up.
    """
    separator, _, width = dialect
    if width == 1 or not (separator == "\t" or lines[-1][0].isdecimal()) or lines[-1].count(separator) < width - 1:
        return False
    rows = [line.split(separator) for line in lines if line.strip("\n")]
    ids = [int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) < 20]
    if separator == "\t":
        return len(ids) in (0, len(rows)) and all(len(row) == width for row in rows)
    counts_up = len(ids) == len(rows) > 1 and all(after == before + 1 for before, after in pairwise(ids))
    return counts_up and all(len(row) >= width for row in rows)


def _parse_misquoted(line: str, number: int, dialect: _Dialect) -> GridRow:
    """Read a line whose quotes break the rules, as far as its meaning is plain."""
    line, error = line.removesuffix("\n"), BAD_BYTES if has_bad_bytes(line) else None
    if dialect.separator == "\t":  # many programs write TSV with no quoting, so that a quote is just text
        return number, line.split("\t"), error
    cells = next(csv.reader([line], delimiter=dialect.separator, skipinitialspace=dialect.is_padded))
    return number, cells, "a quote is never closed" if line.count('"') % 2 else error
