"""The columns that every literature export is read into, whatever its format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from keyrank.io.columns import TextColumns
from keyrank.io.readers.paragraphs import single_spaced
from keyrank.io.sources import Source
from keyrank.io.tables import Row, Table, TextTable, choose_columns

COLUMNS = ("id", "title", "abstract", "authors", "year", "journal", "doi", "keywords")
TEXT = TextColumns("abstract", "title")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")


def reference(
    *,
    id: str,
    title: str,
    abstract: str,
    authors: Iterable[str],
    date: str,
    journal: str,
    doi: str,
    keywords: Iterable[str],
) -> dict[str, Any]:
    """Give a record's cells. Authors and keywords are joined by semicolons, as spreadsheet exports have them."""
    year = _YEAR.search(date)
    cells = (id or doi or None, title, abstract, _joined(authors), year and int(year[0]), journal, doi)
    return dict(zip(COLUMNS, (*cells, _joined(keywords)), strict=True))


def _joined(items: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, map(single_spaced, items))))


def reference_table(
    rows: Iterator[Row], source: Source, columns: Sequence[str] = COLUMNS, text: TextColumns = TEXT
) -> list[TextTable]:
    """Give the table of an export. A file without records fails, as it is likely to be in another format."""
    first = next(rows, None)
    if first is None:
        raise ValueError("the file holds no records")
    return [choose_columns(Table(chain([first], rows), columns, text=text), source)]
