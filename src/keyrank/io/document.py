"""The documents that reading gives, and its options."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Document(NamedTuple):
    """One file of prose, or one row of a table."""

    id: str | int
    """The id cell; else the row's number, after its path if there are several files; for prose, the path."""
    text: str
    """The text that spans index. Empty if the document could not be read."""
    source: str
    """The file's path, as it was given."""
    line: int | None = None
    """Where the row starts in its file."""
    columns: Mapping[str, Any] | None = None
    """The row's cells by column name, or None if the document is not a row of a table."""
    error: str | None = None
    """Why the document could not be read, with its file and line."""
    types: Mapping[str, Any] | None = None
    """The Arrow type of each column, if the file states them."""
    page_starts: Sequence[int] | None = None
    """For a PDF file or slides, the index in `text` at which each page starts."""

    def pages(self, spans: Iterable[tuple[int, int]]) -> list[int] | None:
        """Give the page, from 1, on which each span starts, or None if the document has no pages."""
        starts = self.page_starts
        return None if starts is None else [bisect_right(starts, start) for start, _ in spans]

    def cell(self, column: str) -> Any:
        """Give the value in a column, whose name matches in any case, or None if the row has no such column."""
        return cell(self.columns or {}, column)

    def failed(self, reason: str) -> "Document":
        """Give this document with an error that says where it is."""
        where = self.source if self.line is None else f"{self.source}, line {self.line}"
        return self._replace(error=f"{where}: {reason}")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read files. Everything that is left out is worked out from the file."""

    text_columns: Sequence[str] = ()
    """The columns that hold the text. Several join with a blank line."""
    id_column: str | None = None
    """The column that names each row."""
    other_columns: Sequence[str] = ()
    """Further columns that a table must have."""
    format: str | None = None
    """The files' format, whatever their names say."""
    encoding: str | None = None
    """The encoding of text files."""
    sheet: str | None = None
    """The one sheet of a workbook to read."""
    header: bool = True
    """False if CSV files and sheets have no row of column names. The columns are then named 1, 2, 3..."""

    def __post_init__(self) -> None:
        if isinstance(self.text_columns, str) or isinstance(self.other_columns, str):
            raise TypeError("columns must be given as a list of names, not as one string")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise ValueError(f"unknown encoding {self.encoding!r}; try one such as 'utf-8' or 'cp1251'") from None

    @property
    def named_columns(self) -> list[str]:
        """Every column that the caller has named."""
        return [*self.text_columns, *filter(None, [self.id_column]), *self.other_columns]


def fold_name(name: str) -> str:
    """Give the form in which column names are compared: `Review Text` and `review_text` are the same."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def cell(cells: Mapping[str, Any], column: str, missing: Any = None) -> Any:
    """Give the value in the column of this name, in whatever case the row spells it."""
    if column in cells:
        return cells[column]
    folded = fold_name(column)
    return next((value for name, value in cells.items() if fold_name(name) == folded), missing)
