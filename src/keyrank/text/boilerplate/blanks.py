"""Overwrite stretches of a text with white space."""

import re
from collections.abc import Iterable

from keyrank.keyphrase import Span

_WORD = re.compile(r"\w")


def paragraph_break(length: int) -> str:
    return "\n\n".ljust(length)[:length]


def blanked(text: str, spans: Iterable[Span]) -> str:
    """No phrase runs across a blank. A text that would be left without a word stays whole."""
    parts, done = [], 0
    for start, end in sorted(spans):
        if end > done:
            parts += [text[done:start], paragraph_break(end - max(start, done))]
            done = end
    kept = "".join([*parts, text[done:]])
    return kept if parts and _WORD.search(kept) else text
