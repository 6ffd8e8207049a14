"""From a tally to a summary: the commonest phrases, what sets each group apart, and what is changing."""

import datetime
import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from keyrank.collection.contrast import LEAST_DOCUMENTS, distinction, is_finding
from keyrank.collection.dates import Calendar, Dated
from keyrank.collection.entries import aspect_of, is_verdict
from keyrank.collection.records import Example, Summary, Theme
from keyrank.collection.tally import DOCUMENTS, EMPTY, Cell, Count, Tally
from keyrank.collection.trends import find_trend

MOST_PHRASES = 20_000
"""Only so many of a collection's commonest phrases are listed and tested, unless `top_k` asks for more."""
STATEMENTS, MOST_ASIDE = 3, 8
SHARED_WORD, SHARED_PHRASE, LARGE_COLLECTION = 0.15, 0.4, 200
"""The shares from which a word or a phrase is set aside, in a collection of at least so many documents and phrases."""
LONGER_SHARE = 0.3
"""A phrase is listed in place of its part if it is in this share of as many documents."""


class Part:
    """Some cells of a tally: a collection or a group."""

    def __init__(self, tally: Tally, cells: Iterable[Cell], period_of: dict[Hashable, int], periods: list[str]) -> None:
        self.periods = periods
        self.rows = defaultdict[str, list[tuple[str, int, Count]]](list)
        """Each key's counts, with their labels and the numbers of their periods, or -1."""
        for cell in cells:
            period = period_of.get(cell[1], -1)
            for (key, label), count in tally.counts[cell].items():
                self.rows[key].append((label, period, count))
        self.documents = Counter({key: sum(row[2].documents for row in rows) for key, rows in self.rows.items()})
        self.size, self.empty = self.documents.pop(DOCUMENTS, 0), self.documents.pop(EMPTY, 0)
        self.filled = self.size - self.empty

    def order(self, key: str) -> tuple[int, int, str]:
        """Ties go to higher scores."""
        return -self.documents[key], -sum(row[2].score for row in self.rows[key]), key

    def series(self, key: str) -> Any:
        series = np.zeros(len(self.periods) + 1, np.int64)
        for _, period, count in self.rows.get(key, ()):
            series[period] += count.documents
        return series[:-1]

    def total(self, key: str) -> Count:
        return Count.total(count for *_, count in self.rows.get(key, ()))

    def label(self, key: str) -> str:
        labels = Counter[str]()
        for label, _, count in self.rows[key]:
            labels[label] += count.documents
        return max(labels, key=lambda label: (labels[label], -len(label), label))  # Lower case sorts last.


@dataclass(frozen=True)
class Listing:
    top_k: int
    kind: str = "phrases"
    """"phrases", "opinions", or "terms" for those of a vocabulary and for topics, which are listed as they are."""
    calendar: Calendar | None = None

    @property
    def most_phrases(self) -> int:
        return max(MOST_PHRASES, 2 * self.top_k)

    def periods(self, tally: Tally) -> tuple[dict[Hashable, int], list[str]]:
        """The number of the period of each cell's date, and the periods' names."""
        if self.calendar is None:
            return {}, []
        starts = self.calendar.settle(cast(Dated, dated) for _, dated in tally.counts if dated is not None)
        names = self.calendar.periods(starts.values())
        numbers: dict[datetime.date, int] = {start: number for number, start in enumerate(names)}
        return {dated: numbers[start] for dated, start in starts.items()}, list(names.values())

    def summary(self, tally: Tally, with_groups: bool) -> Summary:
        periods, cells = self.periods(tally), defaultdict[Hashable, list[Cell]](list)
        whole = Part(tally, tally.counts, *periods)
        keys = heapq.nsmallest(self.most_phrases, whole.documents, key=whole.order)
        tested = [key for key in keys if whole.documents[key] >= LEAST_DOCUMENTS]
        for cell in tally.counts if with_groups else ():
            cells[cell[0]].append(cell)
        groups = {
            name: self._group(Part(tally, cells[name], *periods), whole, keys, set(tested), len(cells))
            for name in sorted(cells, key=natural_order)
        }
        is_large = self.kind == "phrases" and min(whole.filled, len(keys)) >= LARGE_COLLECTION
        least = {key: SHARED_PHRASE if " " in key else SHARED_WORD for key in keys[:100] if is_large}
        shared = [key for key in least if whole.documents[key] >= least[key] * whole.filled]
        if self.kind == "opinions":
            shared = list(filter(is_verdict, keys))
        aside = set(shared)
        listed = [key for key in keys if key not in aside and not (self.kind == "opinions" and aspect_of(key))]
        themes = Themes(self, whole, keys, 1)
        return themes.summary(themes.of(self.apart(listed, whole.documents)), groups, themes.of(shared[:MOST_ASIDE]))

    def _group(self, part: Part, whole: Part, keys: list[str], tested: set[str], groups: int) -> Summary:
        sizes, tests = (part.filled, whole.filled), len(tested) * groups
        tables = ((key, (here, whole.documents[key], *sizes)) for key, here in part.documents.items() if key in tested)
        strength = {key: float(distinction(*table)) for key, table in tables if is_finding(*table, tests)}
        ranked = sorted(strength, key=lambda key: (-strength[key], part.order(key)))
        own = sorted(filter(part.documents.__contains__, keys), key=part.order)
        themes = Themes(self, part, own, groups)
        found = [
            theme._replace(
                share_elsewhere=(whole.documents[theme.key] - theme.documents) / (whole.filled - part.filled),
                distinction=strength[theme.key],
            )
            for theme in themes.of(self.apart(ranked, part.documents))
        ]
        listed = [key for key in own if not (self.kind == "opinions" and (aspect_of(key) or is_verdict(key)))]
        return replace(themes.summary(found, {}, []), commonest=themes.of(self.apart(listed, part.documents)))

    def apart(self, ranked: list[str], documents: Counter[str]) -> list[str]:
        """The first `top_k`, with no phrase beside its own part, and no statement beside its aspect."""
        if self.kind == "terms":
            return ranked[: self.top_k]
        chosen: dict[str, None] = {}
        wholes, holders = defaultdict[str, list[str]](list), set[str]()
        parts = {key: self._parts(key) for key in ranked[: 20 * self.top_k]}
        for key in parts:
            for part in parts[key] if self.kind == "phrases" else ():
                wholes[part].append(key)
        for key in parts:
            longer = [each for each in wholes[key] if documents[each] >= LONGER_SHARE * documents[key] > LONGER_SHARE]
            is_clear = key not in holders and chosen.keys().isdisjoint(parts[key])
            if (
                is_clear
                and len(chosen) < self.top_k
                and not any(chosen.keys().isdisjoint(parts[each]) for each in longer)
            ):
                chosen[key] = None
                holders.update(parts[key])
        return list(chosen)

    def _parts(self, key: str) -> list[str]:
        if self.kind == "opinions":
            return [aspect_of(key)]
        words, joint = (key.split(), " ") if key.isascii() or " " in key or key[0] < "\u2e80" else (list(key), "")
        runs = (joint.join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
        return [run for run in runs if run != key]


class Themes:
    """Makes the themes of one part, whose `keys` are in order. It is one of so many `parts` that are tested."""

    def __init__(self, listing: Listing, part: Part, keys: list[str], parts: int) -> None:
        self.listing, self.part = listing, part
        self.sizes = part.series(DOCUMENTS) - part.series(EMPTY)
        tested = [key for key in keys if part.documents[key] >= LEAST_DOCUMENTS and part.periods]
        trends = ((key, find_trend(part.series(key), self.sizes, part.periods, len(tested) * parts)) for key in tested)
        self.trends = {key: found for key, found in trends if found}
        self.statements = defaultdict[str, list[str]](list)
        for key in keys if listing.kind == "opinions" else ():
            self.statements[aspect_of(key)].append(key)

    def of(self, keys: Iterable[str]) -> list[Theme]:
        return list(map(self._theme, keys))

    def summary(self, phrases: list[Theme], groups: dict[Hashable, Summary], shared: list[Theme]) -> Summary:
        part = self.part
        changing = self.listing.apart(sorted(self.trends, key=lambda key: -self.trends[key][0]), part.documents)
        periods = dict(zip(part.periods, self.sizes.tolist(), strict=True))
        mean = part.total(DOCUMENTS).mean
        return Summary(part.size, part.empty, phrases, groups, shared, periods, self.of(changing), mean)

    def _theme(self, key: str) -> Theme:
        total, has_opinions = self.part.total(key), self.listing.kind == "opinions"
        return Theme(
            label=self.part.label(key),
            key=key,
            documents=total.documents,
            share=total.documents / self.part.filled,
            examples=tuple(Example(name, " ".join(passage.split())) for _, _, name, passage in total.examples),
            mean=total.mean,
            positive=total.positive if has_opinions else None,
            negative=total.negative if has_opinions else None,
            statements=tuple(self.of(self.statements.get(key, [])[:STATEMENTS])),
            counts=tuple(self.part.series(key).tolist()),
            trend=self.trends[key][1] if key in self.trends else None,
        )


def natural_order(group: Any) -> Any:
    """Numbers by value, also where they are written as text; then the rest; then the missing group."""
    if isinstance(group, tuple):
        return False, math.inf, "", list(map(natural_order, group))
    try:
        number = float(group)
    except (TypeError, ValueError, OverflowError):
        number = math.inf
    return group is None, math.inf if math.isnan(number) else number, str(group), []
