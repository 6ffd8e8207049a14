"""Finding the header in a grid of cells, as CSV files and sheets hold them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest
from typing import Any

from keyrank.io.columns import ID_NAMES, is_text_name
from keyrank.io.document import ReadOptions, fold
from keyrank.io.tables import Row, Table

HEAD_ROWS = 100
HEADER_WITHIN = 30
"""The header is among this many first rows."""
LONGEST_NAME = 1000

GridRow = tuple[int, Sequence[Any], str | None]
"""A row's line, its cells from left to right, and its error if it has one."""

_NUMBER = re.compile(r"[\d\s.,:/+-]+")


def grid_table(grid: Iterator[GridRow], options: ReadOptions, separator: str | None = None) -> Table:
    """Name a grid's cells after its header, and leave out what is above the header and the blank rows.

    In a file of separated values, cells past the header's end are an error: they mean that cells have shifted.
    There, a line of just `""` is not blank: it is how a lone column's empty cell is written.
    """
    grid = (row for row in grid if row[2] or _is_filled(row[1]) or (separator and row[1] == [""]))
    head = list(islice(grid, HEAD_ROWS))
    readable = [row for row in head if row[2] is None and _is_filled(row[1])]
    if not readable:
        return Table(iter([(line, None, error) for line, _, error in head if error]))
    if options.header:
        header = _find_header(readable, options)
        head, cells = head[head.index(header) + 1 :], header[1]
        if separator is None:
            cells = [*cells, *[None] * (max(_extent(row[1]) for row in readable) - len(cells))]
    else:
        cells = [None] * max(_extent(row[1]) for row in readable)
    used = max(_extent(row[1][: len(cells)]) for row in readable)
    names = _column_names(cells[:used])
    return Table(_named_rows(chain(head, grid), names, separator), names)


def _named_rows(grid: Iterator[GridRow], names: list[str], separator: str | None) -> Iterator[Row]:
    width = len(names)
    for line, cells, error in grid:
        if len(cells) == width:
            yield line, dict(zip_longest(names, cells)), error
        elif width == 1 and separator:  # the only column needs no quotes around a separator
            yield line, {names[0]: separator.join(cells[: _extent(cells)])}, error
        else:
            extent = _extent(cells)
            if extent > width and separator:
                error = error or f"the row has {extent} cells and the header {width}; is a {separator!r} unquoted?"
            all_names = names if extent <= width else _column_names([*names, *[None] * (extent - width)])
            yield line, dict(zip_longest(all_names, cells[: len(all_names)])), error


def _find_header(rows: list[GridRow], options: ReadOptions) -> GridRow:
    """Choose the likeliest header. Only a row that starts something can be one, so that data is not taken for it."""
    width = Counter(_extent(cells) for _, cells, _ in reversed(rows)).most_common(1)[0][0]
    asked = set(map(fold, options.named_columns))
    starts, widest = [0], len(_names(rows[0][1]))
    for index, (above, (line, cells, _)) in enumerate(pairwise(rows[:HEADER_WITHIN]), 1):
        names = _names(cells)
        is_wider = len(names) > widest and not _is_cut_sentence(cells)
        is_named = not asked.isdisjoint(map(fold, names)) or (_has_id_name(names) and any(map(is_text_name, names)))
        if is_wider or is_named or (_is_set_apart(above, line) and index < len(rows) - 1):
            starts.append(index)
        widest = max(widest, len(names))
    return rows[max(starts, key=lambda index: _header_likeness(rows[index:], width, asked))]


def _is_set_apart(above: GridRow, line: int) -> bool:
    """Tell whether the row above a line is a comment, or has a blank line after it."""
    above_line, cells, _ = above
    height = 1 + sum(value.count("\n") for value in cells if isinstance(value, str))
    return line > above_line + height or str(cells[0]).startswith("# ")


def _header_likeness(rows: list[GridRow], width: int, asked: set[str]) -> tuple[int, ...]:
    """Rank the first of `rows` as a header: by the names in it, by its width, and by having no numbers."""
    cells = rows[0][1]
    names = _names(cells)
    is_title = len(names) == 1 and fold(names[0]) != "text" and any(_is_short_names(row[1]) for row in rows[1:2])
    is_familiar = _has_id_name(names) or (any(map(is_text_name, names)) and not is_title)
    has_number = any(_NUMBER.fullmatch(name) for name in names)
    asked_count = len(asked.intersection(map(fold, names)))
    return asked_count, is_familiar, min(_extent(cells), width), not has_number, min(len(names), width)


def _names(cells: Sequence[Any]) -> list[str]:
    return [str(value).strip()[:LONGEST_NAME] for value in cells if _has_value(value)]


def _has_id_name(names: list[str]) -> bool:
    return any(fold(name) in ID_NAMES for name in names)


def _is_short_names(cells: Sequence[Any]) -> bool:
    names = _names(cells)
    return len(names) > 1 and all(len(name.split()) <= 3 for name in names) and not _is_cut_sentence(cells)


def _is_cut_sentence(cells: Sequence[Any]) -> bool:
    """Tell whether a row looks like one unquoted sentence that its own commas have cut up."""
    return any(isinstance(value, str) and value.startswith(" ") and value.strip() for value in cells[1:])


def _column_names(cells: Sequence[Any]) -> list[str]:
    """Give each column a name of its own: an unnamed one its number, a repeated one a suffix."""
    names: dict[str, None] = {}
    for number, value in enumerate(cells, 1):
        name = str(value).strip() if _has_value(value) else str(number)
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)


def _has_value(value: Any) -> bool:
    return bool(value.strip()) if isinstance(value, str) else value is not None


def _is_filled(cells: Sequence[Any]) -> bool:
    return bool(cells) and (_has_value(cells[0]) or any(map(_has_value, cells)))


def _extent(cells: Sequence[Any]) -> int:
    """Count the cells up to the last one with a value."""
    return next((count for count in range(len(cells), 0, -1) if _has_value(cells[count - 1])), 0)
