"""Columns of text with gaps in them."""

from collections.abc import Iterable, Iterator
from typing import Any

from keyrank._util import checks


def is_missing(value: Any) -> bool:
    """Whether a value is None, NaN, or pandas' NA or NaT."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # NA is neither true nor false.
        return True


def filled(name: str, texts: Iterable[Any]) -> Iterator[str]:
    """The texts, with an empty one for each that is missing. A whole table would give its columns' names."""
    if len(getattr(texts, "shape", ())) > 1:
        raise TypeError(f"{name} must be one column of texts, not a whole table")
    column: Iterable[Any] = checks.several(name, texts)
    return ("" if type(text) is not str and is_missing(text) else text for text in column)
