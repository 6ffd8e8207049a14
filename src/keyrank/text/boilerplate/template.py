"""The lines that a collection repeats, such as the headings of a ticket form."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self, TypeVar

from keyrank.text.boilerplate.blanks import blanked

Item = TypeVar("Item")

SAMPLE_TEXTS, SAMPLE_CHARACTERS = 5_000, 20_000_000
"""A template is learned from the start of a collection, so that the rest can stream."""
LEAST_TEXTS = 4
FORMAL_SHARE, PLAIN_SHARE, OPENING_SHARE = 0.03, 0.3, 0.8
"""The share of the distinct texts that must have a line. A heading or a long line needs few. A short plain one may be
a common complaint, above all as a text's first line, which is its subject."""
LONG_LINE_WORDS, LONGEST_LINE = 9, 1_000
OPENING = 20
"""A paragraph whose first characters no other has is passed over, which saves most of the time."""
_LINE = re.compile(r"[^\r\n]+")
_WORD = re.compile(r"\w+")
_LABEL = re.compile(r"\W{0,6}\w[\w /()'’,&-]{0,60}[:?](?=[*_]*(?:\s|$))")


@dataclass(frozen=True)
class Template:
    lines: frozenset[str]
    """Lines, and labels that start one, as `_folded` writes them."""

    def __bool__(self) -> bool:
        return bool(self.lines)

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        distinct, counts, needed = set(texts), Counter[str](), dict[str, float]()
        split = [list(filter(str.strip, text.replace("\r", "\n").split("\n"))) for text in distinct]
        openings = Counter(line[:OPENING] for lines in split for line in lines)
        for lines in split:
            seen = set()
            for number, line in enumerate(lines if len(lines) > 1 else ()):
                label = _LABEL.match(line)
                if label is None and len(line) > OPENING * 10 and openings[line[:OPENING]] == 1:
                    continue
                is_heading = label is not None or line.lstrip().startswith(("#", "**", "<!--", "[", "=="))
                is_question = label is not None and label[0].endswith("?")
                part = _folded(label[0] if label else line[:LONGEST_LINE])
                if number == 0 and (is_question or not is_heading):
                    share = OPENING_SHARE
                else:
                    share = FORMAL_SHARE if is_heading or part.count(" ") + 1 >= LONG_LINE_WORDS else PLAIN_SHARE
                seen.add(part)
                needed[part] = min(needed.get(part, 1), share)
            counts.update(seen)
        common = (part for part, count in counts.items() if count >= max(LEAST_TEXTS, needed[part] * len(distinct)))
        return cls(frozenset(filter(None, common)))

    @functools.cached_property
    def _first_words(self) -> frozenset[str]:
        return frozenset(line.partition(" ")[0] for line in self.lines)

    def blank(self, text: str) -> str:
        spans = []
        for line in _LINE.finditer(text):
            first = _WORD.search(line[0][:LONGEST_LINE].casefold())
            if first is None or first[0] not in self._first_words:
                continue
            label = _LABEL.match(line[0])
            if _folded(label[0] if label else line[0][:LONGEST_LINE]) in self.lines:
                spans.append((line.start(), line.start() + label.end() if label else line.end()))
        return blanked(text, spans)


def _folded(line: str) -> str:
    return " ".join(_WORD.findall(line.casefold()))


def with_template(items: Iterable[Item], text_of: Callable[[Item], object]) -> tuple[Template, Iterator[Item]]:
    """The template of a stream's first texts, and the whole stream."""
    remaining, first, texts, size = iter(items), [], [], 0
    for item in remaining:
        first.append(item)
        if isinstance(text := text_of(item), str):
            texts.append(text)
            size += len(text)
        if len(first) == SAMPLE_TEXTS or size > SAMPLE_CHARACTERS:
            break
    return Template.of(texts), chain(first, remaining)
