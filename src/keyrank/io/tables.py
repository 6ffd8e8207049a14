"""From the rows of a table, in whatever format, to documents."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from keyrank.io.columns import find_column, obvious_id_column, obvious_text_column
from keyrank.io.document import Document, ReadOptions, cell

SAMPLE_ROWS = 1000
SAMPLE_CHARACTERS = 10_000_000
_ABSENT = object()

Row = tuple[int, dict[str, Any] | None, str | None]
"""A row's line, its cells if they could be read, and its error if it has one."""


class Table(NamedTuple):
    """A stream of rows, as a reader gives it."""

    rows: Iterator[Row]
    columns: Sequence[str] | None = None
    """The header. Without one, the columns are those of the first rows."""
    types: Mapping[str, Any] | None = None


class Layout(NamedTuple):
    """A table whose columns have been chosen."""

    table: Table
    text_columns: list[str]
    id_column: str | None


def choose_columns(table: Table, options: ReadOptions) -> Layout:
    """Settle a table's text and id columns from the options and its first rows."""
    sample = _first_rows(table.rows)
    table = table._replace(rows=chain(sample, table.rows))
    rows = [cells for _, cells, error in sample if cells is not None and error is None]
    columns = table.columns or list(dict.fromkeys(chain.from_iterable(rows)))
    if not columns:
        return Layout(table, list(options.text_columns) or ["text"], options.id_column)
    for name in options.other_columns:
        find_column(name, columns)
    text_columns = [find_column(name, columns) for name in options.text_columns]
    id_column = find_column(options.id_column, columns) if options.id_column else obvious_id_column(columns)
    return Layout(table, text_columns or [obvious_text_column(columns, rows)], id_column)


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    sample, size = [], 0
    for row in rows:
        sample.append(row)
        size += sum(len(value) for value in (row[1] or {}).values() if isinstance(value, str))
        if len(sample) == SAMPLE_ROWS or size > SAMPLE_CHARACTERS:
            break
    return sample


def table_documents(layout: Layout, source: str, default_ids: Iterator[str | int]) -> Iterator[Document]:
    """Give a document for each row. A row without an id of its own takes the default one for its place."""
    table, text_columns, id_column = layout
    only_column = text_columns[0] if len(text_columns) == 1 else ""
    for (line, cells, error), name in zip(table.rows, default_ids, strict=False):
        text = ""
        if cells is not None and id_column is not None:
            name = _id(cell(cells, id_column), name)
        if cells is not None and error is None:
            value = cells.get(only_column) if only_column else None
            try:
                text = value if isinstance(value, str) else _joined_text(cells, text_columns)
            except ValueError as fault:
                error = str(fault)
        document = Document(name, text, source, line, cells or {}, None, table.types)
        yield document if error is None else document.failed(error)


def _id(value: Any, default: str | int) -> str | int:
    if type(value) is str or type(value) is int:
        return value
    return default if value is None else str(value)


def _joined_text(cells: Mapping[str, Any], columns: list[str]) -> str:
    values = {column: cell(cells, column, _ABSENT) for column in columns}
    texts = [_text(value, column) for column, value in values.items() if value is not _ABSENT]
    if not texts:
        raise ValueError(f"the row has no {columns[0]!r} field")
    return "\n\n".join(texts)


def _text(value: Any, column: str) -> str:
    if value is None or value != value:  # data frames write an empty cell as NaN
        return ""
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n\n".join(value)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, dict | list):
        raise ValueError(f"{column!r} holds nested data, not text")
    return str(value)
