"""`--where`: conditions on a table's cells."""

import functools
import re
from typing import Any, NamedTuple, Self

from keyrank._util.nulls import is_missing
from keyrank.collection.dates import AmbiguousDateError, Calendar
from keyrank.collection.rows import as_number
from keyrank.io import Document
from keyrank.io.cells import as_text

_CONDITION = re.compile(r"\s*(.+?)\s*(!=|<=|>=|==?|<|>)\s*(.*?)\s*", re.DOTALL)


class Condition(NamedTuple):
    column: str
    sign: str
    value: str

    @classmethod
    def of(cls, text: str) -> Self:
        if (match := _CONDITION.fullmatch(text)) is None:
            raise ValueError(f"--where needs COLUMN=VALUE, not {text!r}")
        return cls(*match.groups())


def cell_text(value: Any) -> str:
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return "" if is_missing(value) else as_text(value).strip()


def meets(document: Document, conditions: list[Condition], day_first: bool | None) -> bool:
    """A row must meet every condition, but only one of a column's several `=`."""
    equal: dict[str, bool] = {}
    for column, sign, wanted in conditions:
        order = _compare(cell_text(document.cell(column)), wanted, day_first)
        if sign in ("=", "=="):
            equal[column] = equal.get(column, False) or order == "="
        elif order == "=" if sign == "!=" else order not in sign:
            return False
    return all(equal.values())


@functools.lru_cache(maxsize=4096)
def _compare(cell: str, wanted: str, day_first: bool | None) -> str:
    """One of < = >, as numbers or dates where `wanted` is one, or ? for a cell that cannot be compared with it."""
    if cell.casefold() == wanted.casefold():
        return "="
    for read in (as_number, *(Calendar(period, day_first).first_day for period in ("day", "month"))):
        try:
            right: Any = read(wanted)
        except AmbiguousDateError:
            raise
        except ValueError:
            continue
        try:
            left: Any = read(cell)
            return "<" if left < right else ">" if left > right else "="
        except AmbiguousDateError:
            raise
        except (TypeError, ValueError):
            return "?"
    return "?" if not cell else "<" if cell.casefold() < wanted.casefold() else ">"
