"""XLSX: a row for each document, with its keyphrases in one cell. Text stays text, and nothing is a formula."""

import datetime
import math
import tempfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from shutil import copyfileobj
from typing import Any, BinaryIO

from keyrank._util.errors import require
from keyrank.io.cells import as_text, encodable, spooled
from keyrank.io.writers import Result, WriteOptions, batches, flat_record, header_names, listed_pages

SHEET_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_CHARACTERS = 32_767
EXACT_NUMBERS = 10**15
"""Excel keeps 15 digits of a number, so a longer one is written as text."""
TIME_FORMATS = {datetime.datetime: "yyyy-mm-dd hh:mm:ss", datetime.date: "yyyy-mm-dd", datetime.time: "hh:mm:ss"}
PAGES = "keyphrase_pages"
WIDE_COLUMNS = ("keyphrases", "text", "example", "statements", "phrases")


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write the id or the kept columns, then the keyphrases' labels, best first."""
    seen: dict[str, None] = {}

    def records(batch: list[Result]) -> list[dict[str, Any]]:
        rows = [_record(result, options) for result in batch]
        seen.update(dict.fromkeys(chain.from_iterable(rows)))
        return rows

    with spooled(map(records, batches(results))) as replay:
        names = header_names([name for name in seen if name != PAGES], options)
        if PAGES in seen:
            names.insert(names.index("keyphrases") + 1, PAGES)
        write_sheet(names, (list(map(row.get, names)) for rows in replay() for row in rows), stream)


def _record(result: Result, options: WriteOptions) -> dict[str, Any]:
    document, keyphrases = result
    record = flat_record(result, options)
    if document.page_starts is not None and options.with_keyphrases:
        record[PAGES] = "; ".join(listed_pages(document, phrase) for phrase in keyphrases)
    for name, value in record.items():
        if isinstance(value, str | list | dict) and len(as_text(value)) > MAX_CELL_CHARACTERS:
            reason = f"{name!r} is over Excel's limit of {MAX_CELL_CHARACTERS:,} characters; write CSV or Parquet"
            raise ValueError(document.failed(reason).error)
    return record


def write_sheet(names: Sequence[str], rows: Iterable[Sequence[Any]], stream: BinaryIO) -> None:
    """Write a header and rows as a workbook. Rows that a sheet has no room for go on in the next."""
    xlsxwriter = require("xlsxwriter", "files")
    if len(names) > MAX_COLUMNS:
        raise ValueError(f"the table is over Excel's limit of {MAX_COLUMNS:,} columns; write CSV or Parquet")
    # XlsxWriter keeps the rows in temporary files, which it leaves behind after an error.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, tempfile.TemporaryFile() as file:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        formats = {kind: book.add_format({"num_format": code}) for kind, code in TIME_FORMATS.items()}
        formats[str] = book.add_format({"num_format": "@"})  # so that it stays text when the cell is edited
        sheet, number = _new_sheet(book, names), 0
        for row in rows:
            number += 1
            if number == SHEET_ROWS:
                sheet, number = _new_sheet(book, names), 1
            for position, value in enumerate(row):
                if value is not None:
                    _write_cell(sheet, number, position, value, formats)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as a full disk
        file.seek(0)
        copyfileobj(file, stream)


def _new_sheet(book: Any, names: Sequence[str]) -> Any:
    sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for position, name in enumerate(names):
        sheet.set_column(position, position, 70 if name in WIDE_COLUMNS else 20)
        sheet.write_string(0, position, encodable(name), bold)
    return sheet


def _write_cell(sheet: Any, row: int, column: int, value: Any, formats: dict[type, Any]) -> None:
    kind = type(value)
    if kind is bool:
        sheet.write_boolean(row, column, value)
    elif kind is float and math.isnan(value):
        return
    elif _is_exact_number(value):
        sheet.write_number(row, column, value)
    elif kind in TIME_FORMATS and getattr(value, "tzinfo", None) is None and getattr(value, "year", 1901) > 1900:
        sheet.write_datetime(row, column, value, formats[kind])
    elif text := encodable(as_text(value)):
        sheet.write_string(row, column, text, formats[str] if len(text) < 256 else None)  # Excel shows more as ###


def _is_exact_number(value: Any) -> bool:
    if type(value) is Decimal:
        return value.is_finite() and len(value.as_tuple().digits) <= 15
    return math.isfinite(value) if type(value) is float else type(value) is int and abs(value) < EXACT_NUMBERS
