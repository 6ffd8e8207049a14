"""What goes to standard error: messages and progress."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from keyrank.io.terminal import one_line

T = TypeVar("T")

QUIET_SECONDS = 1.0
"""A run shorter than this shows no progress."""
REFRESH_SECONDS = 0.2
_CLEAR_LINE = "\r\x1b[K"


def say(message: str) -> None:
    """Write one line to standard error, over the progress if that is showing."""
    print(f"{_CLEAR_LINE if _Progress.is_showing else ''}keyrank: {one_line(message)}", file=sys.stderr)


def with_progress(items: Iterable[T], verb: str = "done") -> Iterable[T]:
    """Count documents as they pass, if standard error is a terminal."""
    return _Progress(verb).count(items) if sys.stderr.isatty() else items


class _Progress:
    is_showing = False

    def __init__(self, verb: str) -> None:
        self.verb = verb
        self.start = time.monotonic()

    def count(self, items: Iterable[T]) -> Iterator[T]:
        due = self.start + QUIET_SECONDS
        try:
            for count, item in enumerate(items, 1):
                if (now := time.monotonic()) >= due:
                    self._show(f"{count:,} documents {self.verb}, {count / (now - self.start):,.0f} a second")
                    due = now + REFRESH_SECONDS
                yield item
        finally:
            if _Progress.is_showing:
                self._show("")

    @staticmethod
    def _show(text: str) -> None:
        print(f"{_CLEAR_LINE}{text}", end="", file=sys.stderr, flush=True)
        _Progress.is_showing = bool(text)
