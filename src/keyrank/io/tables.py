"""From the rows of a table, in whatever format, to documents."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from keyrank.io import notices
from keyrank.io.cells import ErrorCell
from keyrank.io.columns import TextColumns, default_id_column, default_text_columns, find_column, nested_texts
from keyrank.io.document import Document, cell
from keyrank.io.sources import Source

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
    """The Arrow type of each column, if the file states them."""
    text: TextColumns | None = None
    """Where the text is, if the format says so."""
    part: str | None = None
    """The table's place in a file of several, such as `sheet 'May'`."""


class TextTable(NamedTuple):
    """A table whose text and id columns are settled."""

    table: Table
    text: TextColumns | list[str]
    """The columns that were chosen automatically, or those that the user named."""
    id_column: str | None


def choose_columns(table: Table, source: Source) -> TextTable:
    """Settle a table's text and id columns from the options and its first rows."""
    options, sample = source.options, _first_rows(table.rows)
    table = table._replace(rows=chain(sample, table.rows))
    rows = [cells for _, cells, _ in sample if cells is not None]
    columns = table.columns or list(dict.fromkeys(chain.from_iterable(rows)))
    if not columns:
        return TextTable(table, list(options.text_columns) or ["text"], options.id_column)
    for name in options.other_columns:
        find_column(name, columns)
    id_column = find_column(options.id_column, columns) if options.id_column else default_id_column(columns)
    if options.text_columns:
        return TextTable(table, [find_column(name, columns) for name in options.text_columns], id_column)
    text = table.text or default_text_columns(columns, rows)
    if table.text is None and (len(columns) > 1 or text.body != "text"):
        _say_choice(text, source.name if table.part is None else f"{source.name}, {table.part}")
    return TextTable(table, text, id_column)


def _say_choice(text: TextColumns, where: str) -> None:
    choice = f"the text is in column{'s' * (len(text.names) > 1)} {notices.quoted(text.names)}"
    if text.unread:
        notices.warn(where, f"{choice}; to read the prose in {notices.quoted(text.unread, 5)}, pass --text-column")
    else:
        notices.inform(where, choice)


def _first_rows(rows: Iterator[Row]) -> list[Row]:
    sample, size = [], 0
    for row in rows:
        sample.append(row)
        size += sum(len(value) for value in (row[1] or {}).values() if isinstance(value, str))
        if len(sample) == SAMPLE_ROWS or size > SAMPLE_CHARACTERS:
            break
    return sample


def table_documents(text_table: TextTable, path: str, default_ids: Iterator[str | int]) -> Iterator[Document]:
    """Give a document for each row. A row without an id of its own takes the default one for its place."""
    table, text_columns, id_column = text_table
    text_of = _text_getter(text_columns, table.columns)
    for (line, cells, error), name in zip(table.rows, default_ids, strict=False):
        text = ""
        if cells is not None and id_column is not None:
            value = cells.get(id_column)
            name = value if type(value) is str else _id(cell(cells, id_column), name)
        if cells is not None and error is None:
            try:
                text = text_of(cells)
            except ValueError as fault:
                error = str(fault)
        document = Document(name, text, path, line, cells or {}, None, table.types)
        yield document if error is None else document.failed(error if table.part is None else f"{table.part}: {error}")


def _id(value: Any, default: str | int) -> str | int:
    if type(value) is str or type(value) is int:
        return value
    return default if value is None else str(value)


def _text_getter(columns: TextColumns | list[str], header: Sequence[str] | None) -> Callable[[dict[str, Any]], str]:
    """Give `_row_text` for a table, with a shortcut for its usual rows: one string, or a title and a body."""
    names = columns.names if isinstance(columns, TextColumns) else columns
    first, last = names[0], names[-1]

    def one_column(cells: dict[str, Any]) -> str:
        text = cells.get(first)
        return text if type(text) is str else _row_text(cells, columns, header)

    def two_columns(cells: dict[str, Any]) -> str:
        title, body = cells.get(first), cells.get(last)
        if type(title) is str and type(body) is str and title != body and title.strip() and body.strip():
            return f"{title}\n\n{body}"
        return _row_text(cells, columns, header)

    if len(names) > 2:
        return lambda cells: _row_text(cells, columns, header)
    return one_column if len(names) == 1 else two_columns


def _row_text(cells: Mapping[str, Any], columns: TextColumns | list[str], header: Sequence[str] | None) -> str:
    """Join a row's text with blank lines. The columns that a user names keep their places even if they are empty."""
    is_automatic = isinstance(columns, TextColumns)
    names = columns.names if isinstance(columns, TextColumns) else columns
    values = {name: cell(cells, name, _ABSENT) for name in names}
    texts = {name: _cell_text(value, name) for name, value in values.items() if value is not _ABSENT}
    needed = columns.body if isinstance(columns, TextColumns) else next(iter(texts), names[0])
    if needed in texts:
        return "\n\n".join(dict.fromkeys(filter(str.strip, texts.values())) if is_automatic else texts.values())
    if header is None:
        raise ValueError(f"the row has no {needed!r} field")
    raise ValueError(f"the row has {len(cells)} of the header's {len(header)} cells, and {needed!r} is missing")


def _cell_text(value: Any, column: str) -> str:
    if type(value) is str:
        return value
    if value is None or value != value:  # data frames write an empty cell as NaN
        return ""
    if isinstance(value, ErrorCell):
        raise ValueError(f"{column!r} holds {value.reason}")
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, dict | list):
        texts = list(nested_texts(value))
        if value and not texts:
            raise ValueError(f"{column!r} holds nested data, not text")
        return "\n\n".join(texts)
    return str(value)
