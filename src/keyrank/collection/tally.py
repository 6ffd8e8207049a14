"""Counts of keyphrases. They add up in any order, so parts of a collection can be counted on different machines."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from keyrank.keyphrase import Span

EXAMPLES = 3
EXCERPT = 200
"""Characters in an example."""
UNITS = 1_000_000
"""Scores and values are summed as whole numbers, whose sum does not depend on their order."""
DOCUMENTS, EMPTY = "", " "
"""The keys, which no phrase has, that count all of a cell's documents and its empty ones."""

ExampleCandidate = tuple[int, int, Any, str]
"""A possible example, best first when sorted: its score below 0, the document's position, its id, and the passage."""
Cell = tuple[Hashable, Any]
"""A group and a period."""


class Entry(NamedTuple):
    """Something that a document counts for: a keyphrase, a statement, an aspect or a topic."""

    key: str
    label: str
    score: float
    span: Span
    positive: bool = False
    negative: bool = False


@dataclass(slots=True)
class Count:
    """One spelling of one phrase in one cell."""

    documents: int = 0
    score: int = 0
    positive: int = 0
    negative: int = 0
    valued: int = 0
    """How many of the documents have a value, whose sum is `value`."""
    value: int = 0
    examples: tuple[ExampleCandidate, ...] = ()

    @classmethod
    def total(cls, counts: Iterable["Count"]) -> "Count":
        rows = [(n.documents, n.score, n.positive, n.negative, n.valued, n.value, n.examples) for n in counts]
        *numbers, examples = zip(*rows, strict=True) if rows else [()]
        best = sorted((example for own in examples for example in own), key=lambda example: example[:2])
        return cls(*map(sum, numbers), examples=tuple(best[:EXAMPLES]))  # type: ignore[misc, arg-type]

    @property
    def mean(self) -> float | None:
        return self.value / UNITS / self.valued if self.valued else None


class Tally:
    """Holds a count for each distinct spelling in each cell, and no more of the documents than the examples."""

    def __init__(self) -> None:
        self.counts: defaultdict[Cell, dict[tuple[str, str], Count]] = defaultdict(dict)
        """By cell, then by key and label."""
        self.position = 0
        """That of the next document. Among equally good examples, the earlier wins."""

    def add(
        self,
        name: Any,
        text: str,
        entries: Iterable[Entry] | None,
        cell: Cell = (None, None),
        value: float | None = None,
    ) -> None:
        """Count one document, which is empty if `entries` is None."""
        counts, position, units = self.counts[cell], self.position, round((value or 0) * UNITS)
        self.position += 1
        sizes = (_ANY, _NOTHING) if entries is None else (_ANY, *entries)
        for key, label, share, span, positive, negative in sizes:
            if (count := counts.get((key, label))) is None:
                count = counts[key, label] = Count()
            score = int(share * UNITS)
            count.documents += 1
            count.score += score
            count.positive += positive
            count.negative += negative
            if value is not None:
                count.valued += 1
                count.value += units
            if label and (len(count.examples) < EXAMPLES or -score < count.examples[-1][0]):
                example = (-score, position, name, excerpt(text, span))
                count.examples = tuple(sorted((*count.examples, example))[:EXAMPLES])


_ANY, _NOTHING = Entry(DOCUMENTS, "", 0, (0, 0)), Entry(EMPTY, "", 0, (0, 0))


def excerpt(text: str, span: Span) -> str:
    """The passage around a mention. A short text is its own, which all its phrases then share in memory."""
    if len(text) <= EXCERPT:
        return text
    start = max(0, min(span[0] - EXCERPT // 3, len(text) - EXCERPT))
    end = max(start + EXCERPT, span[1])
    if start:  # Cut between words, in a script that has spaces.
        start = text.find(" ", start, span[0]) + 1 or start
    if end < len(text) and (space := text.rfind(" ", span[1], end)) >= 0:
        end = space
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
