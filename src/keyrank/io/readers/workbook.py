"""Workbooks (XLSX, XLS and ODS), through python-calamine."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from keyrank._util.errors import require, unknown
from keyrank.io import limits, notices
from keyrank.io.cells import ErrorCell
from keyrank.io.columns import ColumnError, NoTextError
from keyrank.io.decoding import line_feeds
from keyrank.io.document import fold_name
from keyrank.io.readers.archive import ENCRYPTED, OLE_MAGIC, open_zip, seekable
from keyrank.io.readers.delimited import read_tsv
from keyrank.io.readers.grid import grid_table
from keyrank.io.readers.header import GridRow
from keyrank.io.readers.xlsx_cells import UNSAVED_FORMULA, XlsxCells
from keyrank.io.sources import Source, suffix
from keyrank.io.tables import Table, TextTable, choose_columns

_COVER_SHEET = re.compile("about|cover|info|information|instructions|notes|readme")


def read_workbook(source: Source) -> Iterator[TextTable]:
    """Stream each visible sheet that holds text, and name the others. Formulas give the values saved with them."""
    calamine = require("python_calamine", "files")
    start = source.peek()
    if suffix(source.name) == "xls" and start and not start.startswith((OLE_MAGIC, b"PK")):
        if start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            raise ValueError("the file is HTML or XML under the name .xls; open it and save it as .xlsx")
        yield from read_tsv(source)  # many sites export separated values as .xls
        return
    file = seekable(source.stream)
    xlsx = None if start.startswith(OLE_MAGIC) else XlsxCells(open_zip(file, limits.MAX_HELD_BYTES))
    file.seek(0)
    try:
        with calamine.CalamineWorkbook.from_filelike(file) as workbook:
            yield from _text_sheets(workbook, xlsx, source)
    except calamine.PasswordError:
        raise ValueError(ENCRYPTED) from None
    except calamine.CalamineError as error:
        if "limit exceeded" not in str(error):
            raise
        raise ValueError(f"a sheet spans too many cells; clear any far from the table ({error})") from None


def _text_sheets(workbook: Any, xlsx: XlsxCells | None, source: Source) -> Iterator[TextTable]:
    """A sheet whose text is unclear fails alone. If no sheet can be read, the widest one's error is the file's."""
    names = _sheet_names(workbook, source)
    skipped: list[tuple[int, str, ColumnError]] = []
    covers, is_any_read = [], False
    # Cover sheets come last, as they are read only if there is nothing else or they are tables in their own right.
    for name in sorted(names, key=lambda name: _COVER_SHEET.fullmatch(fold_name(name)) is not None):
        part, width = f"sheet {name!r}" if len(names) > 1 else None, 0
        try:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            width = sheet.width
            if is_any_read and width == 1 and _COVER_SHEET.fullmatch(fold_name(name)):
                covers.append(name)
            elif width:
                rows = _rows(sheet, xlsx.special_cells(name) if xlsx else {}, source)
                text_table = choose_columns(grid_table(rows, source, part=part), source)
                is_any_read = is_any_read or bool(text_table.table.columns)
                yield text_table
        except ColumnError as error:
            skipped.append((width, name, error))
    if skipped and not is_any_read:
        _, name, reason = max(skipped, key=lambda sheet: sheet[0])
        raise ColumnError(f"sheet {name!r}: {reason}")
    for name in covers:
        source.warn(f"left out sheet {name!r} as a cover sheet; --sheet reads it")
    for _, name, reason in skipped:
        if isinstance(reason, NoTextError):
            source.warn(f"left out sheet {name!r}: {reason}")
        else:
            yield TextTable(Table(iter([(1, None, str(reason))]), part=f"sheet {name!r}"), ["text"], None)


def _sheet_names(workbook: Any, source: Source) -> list[str]:
    import python_calamine as calamine

    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
    names, wanted = [sheet.name for sheet in sheets], source.options.sheet
    if wanted is not None:
        if matches := [wanted] if wanted in names else [name for name in names if fold_name(name) == fold_name(wanted)]:
            return matches
        raise ColumnError(unknown("sheet", wanted, names))
    if not names:
        raise ValueError("the file holds no sheet")
    if hidden := [sheet.name for sheet in sheets if sheet.visible != calamine.SheetVisibleEnum.Visible]:
        source.warn(f"left out the hidden sheet{'s' * (len(hidden) > 1)} {notices.quoted(hidden)}; --sheet reads one")
    return [name for name in names if name not in hidden]


def _rows(sheet: Any, special: Mapping[int, Mapping[int, int]], source: Source) -> Iterator[GridRow]:
    """`iter_rows` starts at the sheet's first row, but at the first column that is used."""
    from python_calamine import CellError

    margin = [None] * sheet.start[1]
    if unsaved := sum(kind == UNSAVED_FORMULA for cells in special.values() for kind in cells.values()):
        source.warn(f"sheet {sheet.name!r}: no value is saved for {unsaved:,} of its formulas; open it and save it")
    values = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
    for number in range(1, max([sheet.end[0] + 1, *special]) + 1):
        cells: list[Any] = [*margin, *next(values, ())]
        for position, value in enumerate(cells):
            if type(value) is str:
                cells[position] = line_feeds(value)
            elif type(value) is float and value.is_integer() and abs(value) < 2**53:
                cells[position] = int(value)
            elif type(value) is CellError:
                cells[position] = ErrorCell.of(value.value, f"the error {value.value} of a formula")
        for position, digits in special.get(number, {}).items():
            cells += [None] * (position + 1 - len(cells))
            if digits == UNSAVED_FORMULA:
                cells[position] = ErrorCell.of("#N/A", "a formula with no saved value; open the workbook and save it")
            elif type(cells[position]) is int:
                cells[position] = f"{cells[position]:0{digits}}"
        yield number, cells, None
