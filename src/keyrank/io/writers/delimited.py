"""CSV: a row for each document, with its keyphrases in one cell."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO

from keyrank.io.cells import as_text, encodable, held_back
from keyrank.io.writers import Result, WriteOptions, batches, leading_cells

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?[\d.,]*(?:[eE][+-]?\d+)?%?")

Record = dict[str, str]


def write(results: Iterable[Result], stream: BinaryIO, options: WriteOptions) -> None:
    """Write the id or the kept columns, then the keyphrases' labels, best first."""
    records = ([_record(result, options) for result in batch] for batch in batches(results))
    if not options.keep_columns:
        _write_table(["id", *options.own_names], records, stream)
        return
    survey = _Survey()
    with held_back(map(survey.note, records)) as replay:
        kept = [name for name in survey.names if name not in options.own_names]
        added = [name for name in options.own_names if name != "error" or name in survey.names]
        if not survey.is_ascii:
            stream.write(codecs.BOM_UTF8)  # without it, Excel garbles the accents in the user's own columns
        _write_table(kept + added, replay(), stream)


class _Survey:
    """What the header needs to know about all the records."""

    def __init__(self) -> None:
        self.names: dict[str, None] = {}
        self.is_ascii = True

    def note(self, records: list[Record]) -> list[Record]:
        names = dict.fromkeys(chain.from_iterable(records))
        self.names |= names
        cells = chain(names, chain.from_iterable(record.values() for record in records))
        self.is_ascii = self.is_ascii and all(map(str.isascii, cells))
        return records


def _record(result: Result, options: WriteOptions) -> Record:
    document, keyphrases = result
    record = leading_cells(document, options)
    record["keyphrases"] = "; ".join([phrase.label for phrase in keyphrases])
    if options.with_text:
        record["text"] = document.text
    if document.error:
        record["error"] = document.error
    return {name: safe_cell(value) for name, value in record.items()}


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
