"""The documents that a report lists, within its limits."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from keyrank.collection.rows import Row
from keyrank.io.cells import as_text

MAX_DOCUMENTS = 50_000
"""Those after it are counted, but not listed."""
MAX_CHARACTERS = 30_000_000
"""Of all texts together. Past it, the longest texts are cut."""
MAX_SHOWN = 1_000_000
"""Characters of one text."""
MAX_CELL = 200


class DocumentList:
    def __init__(self, with_columns: bool, room: int) -> None:
        self.with_columns, self.room = with_columns, room
        self.entries: list[dict[str, Any]] = []
        self.longest, self.characters = MAX_SHOWN, 0

    @property
    def is_full(self) -> bool:
        return len(self.entries) >= self.room

    def add(self, row: Row, found: dict[str, Any]) -> None:
        """`found` holds the fields that come from the row's results."""
        entry = {"id": as_text(row.id), "text": row.text[: self.longest], "length": len(row.text)}
        entry |= {name: value for name, value in (found | {"error": row.error}).items() if value not in (None, [])}
        if self.with_columns and row.source is not None and row.source.columns:
            cells = ((name, as_text(value)) for name, value in row.source.columns.items())
            entry["columns"] = [(name, text[:MAX_CELL]) for name, text in cells if text and text != row.text]
        self.entries.append(entry)
        self.characters += min(len(row.text), self.longest)
        while self.characters > MAX_CHARACTERS:
            self.longest = self.longest * 3 // 4
            for each in self.entries:
                each["text"] = each["text"][: self.longest]
            self.characters = sum(len(each["text"]) for each in self.entries)


def mentions(results: Sequence[Any], number: Callable[[Any], int]) -> list[tuple[Any, ...]]:
    """For each result its number in its lens, its score, and the starts and ends of its spans."""
    return [(number(each), round(each.score, 3), *chain.from_iterable(each.spans)) for each in results]
