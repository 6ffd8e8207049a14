"""Name each topic by the keyphrases and statements that are common in it, rare elsewhere, and near its centre."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from keyrank.compiled.matrix import unit_rows
from keyrank.records import Floats

PHRASES, SHORTLIST = 10, 40
LONGEST_PHRASE = 5
"""In words."""
VAGUE_WORD = 0.3
"""What a label of one word loses if other topics have that word too."""
_CLAUSE_EDGE = re.compile(r"[,;:(]| (?:but|that|because)\b|\b(?:and|to|the|a)$", re.IGNORECASE)
LEAST_GAIN = 0.05
"""By how much a second phrase must bring a label nearer to its topic's centre."""


class Name(NamedTuple):
    label: str
    phrases: tuple[str, ...]


class Phrase(NamedTuple):
    label: str
    words: frozenset[str]
    """Those of its key."""
    vector: Floats
    weight: float
    owned: float
    """The share of its uses that are this topic's, if all topics were of one size."""


def name_topics(
    results: Iterable[tuple[int, Sequence[Any]]], centres: Floats, embed: Callable[[list[str]], Floats]
) -> list[Name]:
    """`results` are those of some texts, each with its topic. An earlier topic has the first choice of a label."""
    counts, spellings = [Counter[str]() for _ in centres], defaultdict[str, Counter[str]](Counter)
    sizes = [0] * len(centres)
    for topic, found in results:
        sizes[topic] += 1
        for result in found:
            if result.label.count(" ") < LONGEST_PHRASE and not _CLAUSE_EDGE.search(result.label):
                counts[topic][result.key] += 1
                spellings[result.key][result.label] += 1
    rates = Counter[str]()
    for own, size in zip(counts, sizes, strict=True):
        rates.update({key: count / size for key, count in own.items()})
    shortlists = [_shortlist(own, size, rates) for own, size in zip(counts, sizes, strict=True)]
    labels = {key: _commonest(spellings[key]) for own in shortlists for _, _, key in own}
    vectors = dict(zip(labels, embed(list(labels.values())), strict=True))
    names, taken = [], set[frozenset[str]]()
    for topic, (centre, shortlist) in enumerate(zip(centres, shortlists, strict=True)):
        phrases = [
            Phrase(labels[key], _words(key), vectors[key], weight * max(vectors[key] @ centre, 0.02), owned)
            for weight, owned, key in shortlist
        ]
        phrases.sort(key=lambda phrase: -phrase.weight)
        label = _label(phrases, centre, taken) or f"topic {topic + 1}"
        names.append(
            Name(label, tuple({phrase.label.casefold(): phrase.label for phrase in phrases}.values())[:PHRASES])
        )
    return names


def _shortlist(counts: Counter[str], size: int, rates: Mapping[str, float]) -> list[tuple[float, float, str]]:
    """The keys with the most weight, each after that weight and its `owned` share. One text's phrase has little."""
    owned = {key: count / size / rates[key] for key, count in counts.items()}
    weights = {key: (count - 0.9) ** 0.6 * owned[key] * (1.3 if " " in key else 1) for key, count in counts.items()}
    return heapq.nlargest(SHORTLIST, ((weights[key], owned[key], key) for key in counts))


def _commonest(spellings: Counter[str]) -> str:
    return max(spellings, key=lambda each: (spellings[each], -len(each), each))  # Lower case sorts last.


def _words(key: str) -> frozenset[str]:
    return frozenset(word.rstrip(":") for word in key.lower().split() if not word.startswith("("))


def _label(phrases: list[Phrase], centre: Floats, taken: set[frozenset[str]]) -> str | None:
    """The best phrase, or two together. Its words, which are added to `taken`, are not those of an earlier label."""

    def nearness(chosen: Sequence[Phrase]) -> float:
        return float(unit_rows(np.sum([phrase.vector for phrase in chosen], 0)[None])[0] @ centre)

    options: list[tuple[float, tuple[Phrase, ...]]] = []
    for rank, first in enumerate(phrases[:PHRASES]):
        vagueness = VAGUE_WORD * (1 - first.owned) * (len(first.words) == 1)
        options.append((nearness([first]) + _common(first, phrases[0]) - vagueness, (first,)))
        for second in phrases[rank + 1 : PHRASES]:
            if first.words.isdisjoint(second.words) and len(first.words | second.words) <= LONGEST_PHRASE:
                common = (_common(first, phrases[0]) + _common(second, phrases[0]) / 2) / 1.5
                options.append((nearness([first, second]) - LEAST_GAIN + common, (first, second)))
    for _, chosen in sorted(options, key=lambda option: -option[0]):
        if (words := frozenset[str]().union(*(phrase.words for phrase in chosen))) not in taken:
            taken.add(words)
            return ", ".join(phrase.label for phrase in chosen)
    return None


def _common(phrase: Phrase, best: Phrase) -> float:
    """What a label loses for using a phrase that fewer of the topic's texts have."""
    return float(0.1 * np.log(phrase.weight / best.weight))
