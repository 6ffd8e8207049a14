"""CSV: a row for each document, with its keyphrases in one cell."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO

from keyrank.io.cells import as_text, encodable, spooled
from keyrank.io.writers import Result, WriteOptions, batches, flat_record, header_names

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# A number, or a phone number. Neither can name a cell or call a function.
_NUMBER = re.compile(
    r" *(?:[+-]?[\d.,]*(?:[eE][+-]?\d+)?%?|\+[\d(][\d ()./\xa0\u2010-\u2013-]+(?:(?<= )(?:x|ext\.?) ?\d+)?)"
)

Record = dict[str, str]


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write the id or the kept columns, then the keyphrases' labels, best first."""
    records = ([_record(result, options) for result in batch] for batch in batches(results))
    if not options.keep_columns:
        _write_table(["id", *options.own_names], records, stream)
        return
    scan = _HeaderScan()
    with spooled(map(scan.add, records)) as replay:
        if not scan.is_ascii:
            stream.write(codecs.BOM_UTF8)  # without it, Excel garbles the accents in the user's own columns
        _write_table(header_names(scan.names, options), replay(), stream)


class _HeaderScan:
    """What the header needs to know about all the records."""

    def __init__(self) -> None:
        self.names: dict[str, None] = {}
        self.is_ascii = True

    def add(self, records: list[Record]) -> list[Record]:
        names = dict.fromkeys(chain.from_iterable(records))
        self.names |= names
        cells = chain(names, chain.from_iterable(record.values() for record in records))
        self.is_ascii = self.is_ascii and all(map(str.isascii, cells))
        return records


def _record(result: Result, options: WriteOptions) -> Record:
    return {name: safe_cell(value) for name, value in flat_record(result, options).items()}


def safe_cell(value: Any) -> str:
    """Write a cell so that a spreadsheet shows it and does not run it: an apostrophe goes before a formula."""
    text = value if type(value) is str else as_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _write_table(names: list[str], records: Iterator[list[Record]], stream: BinaryIO) -> None:
    header = [[safe_cell(name) for name in names]]
    for batch in records:  # the header waits for the first batch, so that a refusal of the input comes alone
        write_rows(chain(header, (list(map(record.get, names)) for record in batch)), stream)
        header = []
    write_rows(header, stream)


def write_rows(rows: Iterable[Sequence[str | None]], stream: BinaryIO) -> None:
    """Write rows of cells from `safe_cell` as UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    stream.write(encodable(buffer.getvalue()).encode())
