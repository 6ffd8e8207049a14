"""From a grid of cells, as CSV files and sheets hold them, to rows with named cells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from keyrank.io import notices
from keyrank.io.readers.header import GridRow, find_header, has_value, is_split_sentence
from keyrank.io.sources import Source
from keyrank.io.tables import Row, Table

HEAD_ROWS = 100


def grid_table(grid: Iterator[GridRow], source: Source, separator: str | None = None, part: str | None = None) -> Table:
    """Name a grid's cells after its header, and leave out the blank rows and those above the header.

    In a file of separated values, cells past the header's end are an error: they mean that cells have shifted.
    There, a line of just `""` is not blank: it is how a lone column's empty cell is written.
    """
    grid = (row for row in grid if row[2] or _is_filled(row[1]) or (separator and row[1] == [""]))
    head = list(islice(grid, HEAD_ROWS))
    readable = [row for row in head if row[2] is None and _is_filled(row[1])]
    if not readable:
        return Table(_named_rows(chain(head, grid), ["text"], separator), part=part)
    start, has_header = find_header(readable, source.options.named_columns) if source.options.header else (0, False)
    where = source.name if part is None else f"{source.name}, {part}"
    if above := readable[:start]:
        shown = [" ".join(str(value).strip() for value in cells if has_value(value)) for _, cells, _ in above]
        lines = notices.numbered("line", [line for line, _, _ in above])
        notices.warn(where, f"left out {lines}, above the table: {notices.quoted(shown, 3)}")
    if source.options.header and not has_header:
        notices.inform(where, "there is no header, so the columns are named 1, 2, 3...")
    first_line = readable[start][0] + has_header
    names = _column_names(_header_cells(readable[start:], has_header, separator))
    rows = chain((row for row in head if row[0] >= first_line or row[2]), grid)
    repeated = readable[start][1] if has_header and len(names) > 1 else None
    return Table(_named_rows(rows, names, separator, repeated), names, part=part)


def _header_cells(rows: list[GridRow], has_header: bool, separator: str | None) -> Sequence[Any]:
    """Give a cell for each of the table's columns: its name, or None."""
    header = rows[0][1] if has_header else []
    if separator is None:
        width = max(_width(cells) for _, cells, _ in rows)
        return [*header, *[None] * width][:width]
    if not has_header:
        widths = Counter(1 if is_split_sentence(cells) else len(cells) for _, cells, _ in rows)
        header = [None] * widths.most_common(1)[0][0]
    return header[: max(_width(cells[: len(header)]) for _, cells, _ in rows) or 1]


def _named_rows(
    grid: Iterator[GridRow], names: list[str], separator: str | None, header: Sequence[Any] | None = None
) -> Iterator[Row]:
    width = len(names)
    for line, cells, error in grid:
        if cells == header:  # exports that were pasted together repeat it
            continue
        if len(cells) == width:
            yield line, dict(zip_longest(names, cells)), error
        elif width == 1 and separator:  # the only column needs no quotes around a separator
            yield line, {names[0]: separator.join(cells[: _width(cells)])}, error
        elif len(cells) < width and separator:  # a short row fails later, if the text is among the cells it lacks
            yield line, dict(zip(names, cells, strict=False)), error
        else:
            used = _width(cells)
            if used > width and separator:
                error = error or f"the row has {used} cells and the header {width}; is a {separator!r} unquoted?"
            all_names = names if used <= width else _column_names([*names, *[None] * (used - width)])
            yield line, dict(zip_longest(all_names, cells[: len(all_names)])), error


def _column_names(cells: Sequence[Any]) -> list[str]:
    """Give each column a name of its own: an unnamed one its number, a repeated one a suffix."""
    names: dict[str, None] = {}
    for number, value in enumerate(cells, 1):
        name = str(value).strip() if has_value(value) else str(number)
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)


def _is_filled(cells: Sequence[Any]) -> bool:
    first = cells[0] if cells else None  # it nearly always decides
    return (type(first) is str and first.strip() != "") or any(map(has_value, cells))


def _width(cells: Sequence[Any]) -> int:
    """Count the cells up to the last one with a value."""
    return next((count for count in range(len(cells), 0, -1) if has_value(cells[count - 1])), 0)
