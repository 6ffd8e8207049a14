"""What the formats with fixed columns share."""

import json
import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_SURROGATE = re.compile("[\ud800-\udfff]")


def as_text(value: Any) -> str:
    """Write any cell as text: nothing for an empty one, and JSON for a nested one."""
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def encodable(text: str) -> str:
    """Replace each lone surrogate, which UTF-8 cannot hold, by one character, so that spans stay right."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


@contextmanager
def held_back(items: Iterable[T]) -> Iterator[Callable[[], Iterator[T]]]:
    """Run a stream to its end through a nameless temporary file, then give a function that plays it again.

    Kept columns need this: the header comes first, but any later row may bring a new column or a new type.
    """
    with tempfile.TemporaryFile() as file:
        count = 0
        for item in items:
            pickle.dump(item, file, pickle.HIGHEST_PROTOCOL)
            count += 1

        def replay() -> Iterator[T]:
            file.seek(0)
            return (pickle.load(file) for _ in range(count))

        yield replay
