"""The options that say which rows of a table count, and in which group, period and mean."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Annotated, Any, Literal

import typer

from keyrank._util.errors import unknown
from keyrank.cli.conditions import Condition, cell_text, meets
from keyrank.cli.messages import say
from keyrank.collection.dates import Calendar
from keyrank.collection.rows import Row, as_number, distinct_rows
from keyrank.io import Document
from keyrank.io.summaries import REST, group_name

SAMPLE_ROWS = 200
"""From how many rows it is judged which column holds dates, and whether one holds numbers."""
_DATE_NAME = re.compile("date|time|created|year|day|month|_at$", re.IGNORECASE)


@dataclass(frozen=True)
class Grouping:
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Say what sets each of its values apart. Repeatable.")
    ] = None
    period: Annotated[
        Literal["day", "week", "month", "quarter", "year"] | None,
        typer.Option(case_sensitive=False, help="Say what changes from one to the next, by the dates of --by."),
    ] = None
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 3/4/2024, if no date settles it.")
    ] = None
    group: Annotated[
        list[str] | None, typer.Option(metavar="VALUE", help="Compare only these, or one with the rest. Repeatable.")
    ] = None
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Count only such rows. Also != < <= > >=. Repeatable."),
    ] = None
    mean: Annotated[str | None, typer.Option(metavar="COLUMN", help="Give the mean of its numbers.")] = None
    distinct: Annotated[bool, typer.Option("--distinct", help="Count equal texts once.")] = False

    def __post_init__(self) -> None:
        if not self.by and (self.period or self.group):
            raise ValueError("--period and --group need --by COLUMN")

    @property
    def conditions(self) -> list[Condition]:
        return list(map(Condition.of, self.where or ()))

    @property
    def columns(self) -> list[str]:
        """Those that a table must have."""
        return [*(self.by or ()), *(column for column, _, _ in self.conditions), *filter(None, [self.mean])]


class Table:
    """The rows of some documents under a `Grouping`. A row's `source` is its document."""

    def __init__(self, grouping: Grouping, documents: Iterable[Document]) -> None:
        self.grouping, self.unread = grouping, Counter[str]()
        self.calendar = None if grouping.period is None else Calendar(grouping.period, grouping.day_first)
        remaining = self._selected(documents)
        first = list(islice(remaining, SAMPLE_ROWS))
        self.documents = chain(first, remaining)
        self.date_column = None if self.calendar is None else self._date_column(first, self.calendar)
        self.by = [column for column in dict.fromkeys(grouping.by or ()) if column != self.date_column]
        if grouping.group and not self.by:
            raise ValueError("--group needs a --by column besides the dates; to choose periods, use --where")
        if grouping.mean and (faults := _faults(first, grouping.mean, as_number)):
            raise ValueError(faults)

    @property
    def name(self) -> str | None:
        """That of the columns that make the groups."""
        return ", ".join(self.by) or None

    def rows(self) -> Iterator[Row]:
        rows = self._grouped(map(self._row, self.documents))
        yield from distinct_rows(rows) if self.grouping.distinct else rows
        for column, count in self.unread.items():
            say(f"{count:,} of the cells in {column!r} could not be read, and count as blank")

    def _selected(self, documents: Iterable[Document]) -> Iterator[Document]:
        conditions, needs_table, found = self.grouping.conditions, bool(self.grouping.columns), False
        for document in documents:
            if needs_table and document.columns is None and not document.error:
                raise ValueError(f"--by, --where and --mean need a table, and {document.source} has no columns")
            if document.error or not conditions or meets(document, conditions, self.grouping.day_first):
                found = True
                yield document
        if conditions and not found:
            raise ValueError(f"no row has {' and '.join(self.grouping.where or ())}")

    def _date_column(self, first: list[Document], calendar: Calendar) -> str:
        columns = sorted(self.grouping.by or (), key=lambda column: not _DATE_NAME.search(column))
        faults = [_faults(first, column, calendar.read) for column in columns]
        if all(faults):
            raise ValueError(f"--period needs dates: {faults[0]}")
        return columns[faults.index(None)]

    def _row(self, document: Document) -> Row:
        if document.error:
            return Row(document.id, "", source=document, error=document.error)
        names = tuple(cell_text(document.cell(column)) or None for column in self.by)
        date = self.calendar and self._read(document, self.date_column, self.calendar.read)
        value = self._read(document, self.grouping.mean, as_number)
        return Row(
            document.id, document.text, names if len(names) > 1 else next(iter(names), None), date, value, document
        )

    def _read(self, document: Document, column: str | None, read: Callable[[Any], Any]) -> Any:
        try:
            return column and read(document.cell(column))
        except ValueError:
            self.unread[str(column)] += 1
            return None

    def _grouped(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The rows of the groups that were asked for, each of which must have some."""
        wanted, seen = self.grouping.group, set[str]()
        if not wanted:
            yield from rows
            return
        folded = {name.casefold() for name in wanted}
        for row in rows:
            names = [group_name(row.group), *map(group_name, row.group if isinstance(row.group, tuple) else ())]
            seen.update(names)
            if row.error or not folded.isdisjoint(name.casefold() for name in names):
                yield row
            elif len(wanted) == 1:
                yield row._replace(group=REST)
        for name in wanted:
            if name.casefold() not in map(str.casefold, seen):
                raise ValueError(unknown("group", name, seen))


def _faults(documents: list[Document], column: str, read: Callable[[Any], Any]) -> str | None:
    """The first error in a column of which fewer than four cells in five can be read."""
    errors, filled = [], 0
    for document in documents:
        try:
            filled += not document.error and read(document.cell(column)) is not None
        except ValueError as error:
            errors.append(document.failed(str(error)).error)
    return errors[0] if 4 * len(errors) > filled else None
