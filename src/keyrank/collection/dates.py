"""Dates as people save them, and the periods that they fall in."""

import datetime
import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from dateutil import parser

from keyrank._util.errors import unknown
from keyrank._util.nulls import is_missing

PERIODS = ("day", "week", "month", "quarter", "year")
MOST_PERIODS = 5_000
_TIME = re.compile(
    r"(?:T|\s+(?:at )?|(?<=\d{4}):|_)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?"
    r"\s*(?:[ap]\.?m\.?)?\s*(?:Z|(?-i:[A-Z]{2,5})\b)?(?:[+-]\d\d?:?\d{0,2})?",
    re.I,
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)([-/. ]) ?(\d\d?)\2 ?\d{2,4}\b")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_UNIX_EPOCH = datetime.date(1970, 1, 1)


class AmbiguousDateError(ValueError):
    """Dates such as 3/4/2024, with nothing to say how to read them."""


class Dated(NamedTuple):
    """The first day of a cell's period, if its day comes first and if its month does. None where it cannot."""

    day_first: datetime.date | None
    month_first: datetime.date | None


class Calendar:
    """Reads one column of dates. Only the whole column can say whether 3/4/2024 is in March."""

    def __init__(self, period: str, day_first: bool | None = None) -> None:
        if period not in PERIODS:
            raise ValueError(unknown("period", str(period), PERIODS))
        self.period, self.day_first = period, day_first

    def read(self, value: Any) -> Dated | None:
        """None for an empty cell. One that is no date raises ValueError."""
        if is_missing(value) or (isinstance(value, str) and not value.strip()):
            return None
        if isinstance(value, datetime.date):
            return Dated(*[_period_start(datetime.date(value.year, value.month, value.day), self.period)] * 2)
        text = str(value).strip()[:100]
        if (found := _read(_TIME.sub(" ", text).strip(" ,"), self.period)) is None:
            raise ValueError(f"{text[:40]!r} is not a date with a {'day' if self.period == 'week' else self.period}")
        return found

    def first_day(self, value: Any) -> datetime.date | None:
        """That of the period of a cell that stands alone."""
        dated = self.read(value)
        if dated and dated.day_first and dated.month_first:
            return self.settle([dated])[dated]
        return dated and (dated.day_first or dated.month_first)

    def settle(self, column: Iterable[Dated]) -> dict[Dated, datetime.date]:
        """The period of each distinct cell of the column."""
        cells = set(column)
        if all(day == month for day, month in cells):
            orders = [0]
        else:
            orders = [order for order in (0, 1) if self.day_first in (None, not order) and all(c[order] for c in cells)]
        if len(orders) > 1:
            raise AmbiguousDateError(
                "the dates do not show whether the day or the month comes first, as 3/4/2024 does not; "
                "pass --day-first or --month-first (in Python, day_first)"
            )
        if not orders:
            raise ValueError(
                "the dates do not all have their day and month in "
                + ("one order" if self.day_first is None else "that order")
            )
        return {cell: cell[orders[0]] for cell in cells}  # type: ignore[misc]

    def periods(self, starts: Iterable[datetime.date]) -> dict[datetime.date, str]:
        """The names of all periods from the earliest of `starts` to the latest."""
        known = sorted(starts)
        return {start: self.name(start) for start in self._between(known[0], known[-1])} if known else {}

    def name(self, start: datetime.date) -> str:
        if self.period == "week":
            return "{}-W{:02}".format(*start.isocalendar())
        if self.period == "quarter":
            return f"{start.year}-Q{(start.month + 2) // 3}"
        return start.isoformat()[: {"day": 10, "month": 7, "year": 4}[self.period]]

    def _between(self, start: datetime.date, last: datetime.date) -> Iterator[datetime.date]:
        days = {"day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}[self.period]
        if (last - start).days > days * MOST_PERIODS:
            raise ValueError(f"the dates run from {start} to {last}, which is over {MOST_PERIODS:,} {self.period}s")
        while start < last:
            yield start
            start = _period_start(start + datetime.timedelta(days), self.period)
        yield last


def _period_start(day: datetime.date, period: str) -> datetime.date:
    if period in ("day", "week"):
        return day - datetime.timedelta(day.weekday() if period == "week" else 0)
    months = {"month": 1, "quarter": 3, "year": 12}[period]
    return datetime.date(day.year, day.month - (day.month - 1) % months, 1)


@functools.lru_cache(maxsize=1 << 16)
def _read(text: str, period: str) -> Dated | None:
    if _NUMBER.fullmatch(text) and (day := _from_number(float(text.replace(",", ".")))) is not None:
        return Dated(*[_period_start(day, period)] * 2)
    text = re.sub(r"^(\d{4})\.0$", r"\1", text)  # A year that a spreadsheet keeps as a number.
    numeric = _DAY_AND_MONTH.search(text)
    if numeric is None:
        start = _parsed(text, period, False)
        return None if start is None else Dated(start, start)
    day_first = _parsed(text, period, True) if int(numeric[3]) <= 12 else None
    if numeric[2] == "." and day_first:  # Nobody who writes dates with full stops puts the month first.
        return Dated(day_first, day_first)
    month_first = _parsed(text, period, False) if int(numeric[1]) <= 12 else None
    return Dated(day_first, month_first) if day_first or month_first else None


def _from_number(number: float) -> datetime.date | None:
    """A spreadsheet's days since 1900, or a Unix time in seconds or thousandths of them, down to nanoseconds."""
    if 10_000 <= number < 80_000:
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(number))
    seconds = next((number / unit for unit in (1, 1e3, 1e6, 1e9) if 1e8 <= number / unit < 5e9), None)
    return None if seconds is None else _UNIX_EPOCH + datetime.timedelta(seconds // 86_400)


def _parsed(text: str, period: str, day_first: bool) -> datetime.date | None:
    """dateutil takes what a text lacks from a default, so the period must be the same under two defaults."""
    try:
        defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 12, 28)
        days = [parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date() for default in defaults]
        first, second = (_period_start(day, period) for day in days)
    except (ValueError, OverflowError):
        return None
    return first if first == second and first.year >= 1000 and not re.fullmatch(r"\d{1,3}(\.\d+)?", text) else None
