"""The counts behind the report's lists. A lens is one way to see a collection: by phrases, opinions or topics."""

import dataclasses
import heapq
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

from keyrank.collection.contrast import LEAST_DOCUMENTS
from keyrank.collection.entries import aspect_of
from keyrank.collection.listing import Listing, Part
from keyrank.collection.records import Summary, Theme
from keyrank.collection.tally import DOCUMENTS, EMPTY, UNITS, Cell, Count, Tally

LISTED = 300
"""How many lines of a list the page can show, and sort again under its filters."""
COUNTED = 3_000
"""For how many of the commonest keys the page has counts. It counts any other in the documents that it lists."""


class Lens:
    def __init__(self, listing: Listing) -> None:
        self.listing, self.tally = listing, Tally()
        self.numbers: dict[str, int] = {}
        """A number for each key, which is shorter."""
        self.labels: list[str] = []

    def number(self, key: str, label: str) -> int:
        if key not in self.numbers:
            self.numbers[key] = len(self.labels)
            self.labels.append(label)
        return self.numbers[key]

    def data(self, cells: Mapping[Cell, int], groups: Mapping[Hashable, int], counts_only: bool) -> dict[str, Any]:
        """With `counts_only`, it has no phrase that is so rare that it could tell of one writer."""
        summary = dataclasses.replace(self.listing, top_k=max(LISTED, self.listing.top_k)).summary(
            self.tally, bool(groups)
        )
        whole, least = Part(self.tally, self.tally.counts, {}, []), LEAST_DOCUMENTS if counts_only else 1
        keys = [*heapq.nlargest(COUNTED, whole.documents, key=whole.documents.__getitem__), *_keys(summary)]
        kept = {key: self._named(key, whole, least) for key in dict.fromkeys(keys) if whole.documents[key] >= least}
        counts: dict[str, list[float]] = {key: [] for key in (DOCUMENTS, EMPTY, *kept)}
        for cell, own in self.tally.counts.items():
            for (key, _), count in own.items():
                if key in counts:
                    counts[key] += (cells[cell], *_numbers(count))
        if self.listing.kind == "opinions":
            statements = [(key, number) for key, number in self.numbers.items() if key.endswith(")")]
            aspects = {
                "statements": {
                    n: (self.numbers.get(aspect_of(key)), key.rpartition("(")[2][:-1]) for key, n in statements
                }
            }
        else:
            aspects = {}

        def numbered(themes: Iterable[Theme]) -> list[int]:
            return [kept[theme.key] for theme in themes if theme.key in kept]

        def findings(part: Summary) -> dict[str, Any]:
            trends = [(kept[theme.key], *theme.trend) for theme in part.trends if theme.trend and theme.key in kept]
            return {"listed": numbered(part.phrases), "trends": trends}

        return aspects | {
            "labels": self.labels,
            "counts": {number: counts[key] for key, number in kept.items()},
            "documents": counts[DOCUMENTS],
            "empty": counts[EMPTY],
            "shared": numbered(summary.shared),
            "groups": {groups[name]: findings(group) for name, group in summary.groups.items()},
            **findings(summary),
        }

    def _named(self, key: str, whole: Part, least: int) -> int:
        """The key's number, with its commonest spelling as its label, or the key itself if that spelling is rare."""
        number, label = self.number(key, key), whole.label(key)
        uses = sum(count.documents for each, _, count in whole.rows[key] if each.casefold() == label.casefold())
        self.labels[number] = label if uses >= least else key.rpartition(" (")[0] or key
        return number


def _numbers(count: Count) -> tuple[float, ...]:
    return count.documents, count.positive, count.negative, count.valued, count.value / UNITS if count.value else 0


def _keys(summary: Summary) -> Iterator[str]:
    for part in (summary, *summary.groups.values()):
        for theme in (*part.phrases, *part.shared, *part.trends):
            yield from (each.key for each in (theme, *theme.statements))
