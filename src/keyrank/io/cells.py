"""The values in a table's cells, and how the formats with fixed columns write them."""

import json
import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_SURROGATE = re.compile("[\ud800-\udfff]")


class ErrorCell(str):
    """A spreadsheet's cell that has no value, as it is shown. A row whose text is in such a cell fails."""

    reason: str

    @classmethod
    def of(cls, shown: str, reason: str) -> "ErrorCell":
        cell = cls(shown)
        cell.reason = reason
        return cell


class ExactTime(str):
    """A time that Python's types cannot hold, such as one with nanoseconds, as text."""

    ticks: int
    """The number that Arrow stores for it."""

    @classmethod
    def of(cls, text: str, ticks: int) -> "ExactTime":
        time = cls(text)
        time.ticks = ticks
        return time


def as_text(value: Any) -> str:
    """Write any cell as text: nothing for an empty one, and JSON for a nested one."""
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def encodable(text: str) -> str:
    """Replace each lone surrogate, which UTF-8 cannot hold, by one character, so that spans stay right."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


@contextmanager
def spooled(items: Iterable[T]) -> Iterator[Callable[[], Iterator[T]]]:
    """Run a stream to its end through a nameless temporary file, then give a function that streams it again.

    Kept columns need this: the header comes first, but any later row may bring a new column or a new type.
    """
    with tempfile.TemporaryFile() as file:
        count = 0
        for item in items:
            pickle.dump(item, file, pickle.HIGHEST_PROTOCOL)
            count += 1

        def replay() -> Iterator[T]:
            position = 0  # Its own, since two replays may take turns.
            for _ in range(count):
                file.seek(position)
                item, position = pickle.load(file), file.tell()
                yield item

        yield replay
