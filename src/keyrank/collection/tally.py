"""Counts of keyphrases. They add up in any order, so parts of a collection can be counted on different machines."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from keyrank.collection.contrast import distinction, is_commoner
from keyrank.collection.records import Example, Summary, Theme
from keyrank.keyphrase import Keyphrase, Span

EXAMPLES = 3
EXCERPT = 200
"""Characters in an example."""
SCORE_UNITS = 1_000_000
"""Scores are summed as whole numbers, whose sum does not depend on their order."""

ExampleCandidate = tuple[int, int, Any, str]
"""A possible example, best first when sorted: its score below 0, the document's position, its id, and the passage."""


@dataclass(slots=True)
class Count:
    """One spelling of one phrase in one group."""

    documents: int
    score: int
    examples: tuple[ExampleCandidate, ...]


Counts = dict[tuple[str, str], Count]
"""By key and label."""


class Tally:
    """Holds a count for each distinct spelling in each group, and no more of the documents than the examples."""

    def __init__(self) -> None:
        self.counts: defaultdict[Hashable, Counts] = defaultdict(dict)
        self.documents: Counter[Hashable] = Counter()
        self.empty: Counter[Hashable] = Counter()
        self.position = 0
        """That of the next document. Among equally good examples, the earlier wins."""

    def add(self, name: Any, text: str, keyphrases: list[Keyphrase], group: Hashable = None) -> None:
        """Count one document."""
        counts, position = self.counts[group], self.position
        self.position += 1
        self.documents[group] += 1
        self.empty[group] += not keyphrases
        for _, label, share, key, spans in keyphrases:
            score, count = int(share * SCORE_UNITS), counts.get((key, label))
            if count is None:
                counts[key, label] = Count(1, score, ((-score, position, name, excerpt(text, spans[0])),))
                continue
            count.documents += 1
            count.score += score
            if len(count.examples) < EXAMPLES or -score < count.examples[-1][0]:
                example = (-score, position, name, excerpt(text, spans[0]))
                count.examples = tuple(sorted((*count.examples, example))[:EXAMPLES])

    def summary(self, top_k: int, with_groups: bool) -> Summary:
        """The commonest phrases, and if asked, each group's most distinctive. Ties go to higher scores, then by key."""
        documents, scores = _totals(self.counts.values())
        size, empty = self.documents.total(), self.empty.total()
        keys = heapq.nsmallest(top_k, documents, key=lambda key: (-documents[key], -scores[key], key))
        names = sorted(self.documents, key=_natural_order) if with_groups else []
        groups = {name: self._group(name, documents, size - empty, top_k) for name in names}
        return Summary(size, empty, _themes(keys, self.counts.values(), size - empty), groups)

    def _group(self, name: Hashable, overall: Counter[str], everyone: int, top_k: int) -> Summary:
        documents, scores = _totals([self.counts[name]])
        size = self.documents[name] - self.empty[name]
        strength = {
            key: distinction(here, overall[key], size, everyone)
            for key, here in documents.items()
            if is_commoner(here, overall[key], size, everyone)
        }
        keys = heapq.nsmallest(top_k, strength, key=lambda key: (-strength[key], -scores[key], key))
        themes = [
            theme._replace(
                share_elsewhere=(overall[theme.key] - theme.documents) / (everyone - size),
                distinction=strength[theme.key],
            )
            for theme in _themes(keys, [self.counts[name]], size)
        ]
        return Summary(self.documents[name], self.empty[name], themes)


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


def _totals(groups: Iterable[Counts]) -> tuple[Counter[str], Counter[str]]:
    """Each key's documents and its sum of scores."""
    documents, scores = Counter[str](), Counter[str]()
    for counts in groups:
        for (key, _), count in counts.items():
            documents[key] = documents.get(key, 0) + count.documents
            scores[key] = scores.get(key, 0) + count.score
    return documents, scores


def _themes(keys: list[str], groups: Iterable[Counts], size: int) -> list[Theme]:
    spellings: dict[str, list[tuple[str, Count]]] = {key: [] for key in keys}
    for counts in groups:
        for (key, label), count in counts.items():
            if key in spellings:
                spellings[key].append((label, count))
    return [_theme(key, spellings[key], size) for key in keys]


def _theme(key: str, spellings: list[tuple[str, Count]], size: int) -> Theme:
    labels = Counter[str]()
    for label, count in spellings:
        labels[label] += count.documents
    commonest = max(labels, key=lambda label: (labels[label], -len(label), label))  # Lower case sorts last.
    best = sorted(example for _, count in spellings for example in count.examples)[:EXAMPLES]
    examples = tuple(Example(name, " ".join(passage.split())) for _, _, name, passage in best)
    return Theme(commonest, key, labels.total(), labels.total() / size, examples)


def _natural_order(group: Any) -> tuple[bool, float, str]:
    """Numbers by value, also where they are written as text; then the rest; then the missing group."""
    try:
        number = float(group)
    except (TypeError, ValueError, OverflowError):
        number = math.inf
    return group is None, math.inf if math.isnan(number) else number, str(group)
