"""Messages about what a reader chose (logged as INFO) and what it left out (logged as WARNING)."""

import logging
from collections.abc import Sequence
from itertools import groupby

from keyrank.io.terminal import one_line

LOGGER = logging.getLogger("keyrank.io")
"""Each record's `args` are the file's name and the message."""


def inform(name: str, message: str) -> None:
    """Say what was chosen for a file on the user's behalf."""
    LOGGER.info("%s: %s", one_line(name), one_line(message))


def warn(name: str, message: str) -> None:
    """Name a part of a file that is not read."""
    LOGGER.warning("%s: %s", one_line(name), one_line(message))


def quoted(names: Sequence[str], most: int = 50) -> str:
    """List names for a message, such as `'a', 'b' and 3 more`."""
    shown = ", ".join(repr(name if len(name) <= 60 else f"{name[:60]}…") for name in names[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def ranges(numbers: Sequence[int]) -> str:
    """List ascending numbers, such as `2-4, 9`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """List ascending numbers after their noun, such as `pages 2-4, 9`."""
    return f"{noun}{'s' * (len(numbers) > 1)} {ranges(numbers)}"
