"""Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any, BinaryIO

from keyrank._util.errors import require, unknown
from keyrank.io import limits
from keyrank.io.columns import ColumnError, is_text_name
from keyrank.io.decoding import line_feeds
from keyrank.io.document import ReadOptions, fold
from keyrank.io.readers.binary import check_office_file, seekable
from keyrank.io.readers.grid import GridRow, grid_table
from keyrank.io.tables import Layout, choose_columns

_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # how Excel stores a carriage return and its like


def read_xlsx(stream: BinaryIO, options: ReadOptions) -> Iterator[Layout]:
    """Stream the sheets that hold the text. Formulas give the values that were saved with them."""
    openpyxl = require("openpyxl", "files")
    # It warns of each feature that it would lose on saving, and nothing is saved here.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    file = seekable(stream)
    check_office_file(file, limits.MAX_HELD_BYTES, limits.MAX_HELD_BYTES)
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as workbook:
        yield from _text_sheets(_sheets(workbook, options.sheet), options)


def _sheets(workbook: Any, name: str | None) -> list[Any]:
    if name is None:
        return [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    exact = [sheet for sheet in workbook.worksheets if sheet.title == name]
    if sheets := exact or [sheet for sheet in workbook.worksheets if fold(sheet.title) == fold(name)]:
        return sheets
    raise ColumnError(unknown("sheet", name, workbook.sheetnames))


def _text_sheets(sheets: list[Any], options: ReadOptions) -> list[Layout]:
    """Give the sheets that look most like tables of text, so that a sheet of notes or figures is passed over."""
    layouts, errors = [], []
    for sheet in sheets:
        table = grid_table(_rows(sheet), options)
        try:
            layouts += [choose_columns(table, options)] if table.columns else []
        except ColumnError as error:
            errors.append((len(table.columns or ()), f"sheet {sheet.title!r}: {error}"))
    best = max(map(_likeness, layouts), default=(False, False))
    if errors and (not layouts or (best == (False, False) and not options.text_columns and max(errors)[0] > 1)):
        raise ColumnError(max(errors)[1])
    return [layout for layout in layouts if _likeness(layout) == best]


def _likeness(layout: Layout) -> tuple[bool, bool]:
    return is_text_name(layout.text_columns[0]), len(layout.table.columns or ()) > 1


def _rows(sheet: Any) -> Iterator[GridRow]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the sheet short
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield number, [_value(cell) for cell in cells], None


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return line_feeds(_ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value))
    if type(value) is int and len(cell.number_format) > 1 and not cell.number_format.strip("0"):
        return f"{value:0{len(cell.number_format)}}"  # 7, shown as 007
    return value
