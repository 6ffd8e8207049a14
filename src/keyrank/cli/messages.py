"""What goes to standard error: messages and progress."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from keyrank.io.notices import LOGGER
from keyrank.io.terminal import one_line

T = TypeVar("T")

QUIET_SECONDS = 1.0
"""A run shorter than this shows no progress."""
REFRESH_SECONDS = 0.2
MOST_LISTED = 100
"""How many failures, and how many notices, are shown one by one."""


def say(message: str) -> None:
    """Write one line to standard error, over the progress if that is showing."""
    _Progress.show("")
    print(f"keyrank: {one_line(message)}", file=sys.stderr)


@contextmanager
def showing_notices() -> Iterator[None]:
    """Show what the readers chose and what they left out."""
    handler, level, propagate = _NoticeHandler(), LOGGER.level, LOGGER.propagate
    LOGGER.addHandler(handler)
    LOGGER.setLevel(logging.INFO)
    LOGGER.propagate = False
    try:
        yield
    finally:
        LOGGER.removeHandler(handler)
        LOGGER.setLevel(level)
        LOGGER.propagate = propagate
        if handler.count > MOST_LISTED:
            say(f"{handler.count - MOST_LISTED:,} more notices of what was chosen or left out are not shown")


class _NoticeHandler(logging.Handler):
    """Shows every omission, but a choice that is the same for many files only for the first."""

    def __init__(self) -> None:
        super().__init__()
        self.choices: set[str] = set()
        self.count = 0

    def emit(self, record: logging.LogRecord) -> None:
        _, message = cast(tuple[str, str], record.args)
        if record.levelno == logging.INFO:
            if message in self.choices:
                return
            self.choices.add(message)
        self.count += 1
        if self.count <= MOST_LISTED:
            say(record.getMessage())


def with_progress(items: Iterable[T], verb: str = "done") -> Iterable[T]:
    """Count documents as they pass, if standard error is a terminal."""
    return _Progress(verb).count(items) if sys.stderr.isatty() else items


class _Progress:
    width = 0
    """Of the line that is showing."""

    def __init__(self, verb: str) -> None:
        self.verb = verb
        self.start = time.monotonic()

    def count(self, items: Iterable[T]) -> Iterator[T]:
        due = self.start + QUIET_SECONDS
        try:
            for count, item in enumerate(items, 1):
                if (now := time.monotonic()) >= due:
                    self.show(f"{count:,} documents {self.verb}, {count / (now - self.start):,.0f} a second")
                    due = now + REFRESH_SECONDS
                yield item
        finally:
            self.show("")

    @staticmethod
    def show(text: str) -> None:
        """Write over the last line with spaces, as Windows' older console takes no escape codes."""
        if text or _Progress.width:
            print(f"\r{text:{_Progress.width}}" + ("" if text else "\r"), end="", file=sys.stderr, flush=True)
        _Progress.width = len(text)
