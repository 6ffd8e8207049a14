"""Gather what the report shows of a collection: its phrases, opinions and topics, and its documents."""

import contextlib
import dataclasses
import logging
from collections.abc import Iterable, Sequence
from itertools import chain, islice, repeat
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, BinaryIO

from keyrank._util.streams import batched
from keyrank.collection.contrast import LEAST_DOCUMENTS
from keyrank.collection.entries import Counting
from keyrank.collection.listing import Listing, natural_order
from keyrank.collection.rows import Extracted, Reader, Row
from keyrank.collection.summary import count_into
from keyrank.collection.tally import Cell
from keyrank.io.summaries import group_name
from keyrank.report import documents
from keyrank.report.graph import NODES, nearest_in_meaning
from keyrank.report.lenses import Lens
from keyrank.report.markup import render
from keyrank.topics import Topics
from keyrank.topics.model import UNASSIGNED
from keyrank.topics.summary import count_topics, topic_key

if TYPE_CHECKING:
    from keyrank.extractor import Extractor

LEAST_FOR_TOPICS = 40
"""Distinct texts."""
OPINION_SAMPLE, WORDS_AN_OPINION = 500, 70
"""A collection is shown by its opinions if its first texts have one in so many words, as reviews do."""


@dataclasses.dataclass(frozen=True)
class PageOptions:
    by: Sequence[str] = ()
    """The names of the columns that make the groups."""
    mean: str | None = None
    polarity: str | None = None
    with_columns: bool = False
    counts_only: bool = False
    title: str | None = None


class Page:
    """Holds the documents that it lists, and of the others their counts."""

    def __init__(
        self,
        extractor: "Extractor",
        listing: Listing,
        options: PageOptions,
        reader: Reader,
        topics: Topics | None = None,
    ) -> None:
        """`reader` is the one that the results come from. Without `topics`, they are found in the first documents."""
        self.extractor, self.listing, self.options, self.reader, self.topics = (
            extractor,
            listing,
            options,
            reader,
            topics,
        )
        self.main = "opinions" if listing.kind == "opinions" else "phrases"
        self.lenses = {self.main: Lens(listing)}
        self.opinions: Reader | None = None
        self.documents = documents.DocumentList(
            options.with_columns, 0 if options.counts_only else documents.MAX_DOCUMENTS
        )
        self.cells: dict[Cell, int] = {}
        self.sources: dict[str, None] = {}
        self.total = self.failed = 0
        self.sample: set[str] = set()
        """With counts only, the first texts, in lower case."""

    def write(self, extracted: Iterable[Extracted], stream: BinaryIO) -> None:
        remaining, first, size = iter(extracted), list[Extracted](), 0
        while (
            len(first) < documents.MAX_DOCUMENTS and size < documents.MAX_CHARACTERS and (one := next(remaining, None))
        ):
            first.append(one)
            size += len(one[0].text)
        self.sample = {row.text.casefold() for row, _ in first if self.options.counts_only}
        self._choose_lenses([row for row, _ in first if not row.error])
        for batch in batched(chain(first, remaining), lambda one: len(one[0].text)):
            self._add(batch)
        if self.total > len(self.documents.entries) > 0:
            logging.getLogger("keyrank").warning(
                f"keyrank: the report counts every document, but lists only the first {len(self.documents.entries):,}"
            )
        stream.write(render(self._data()))

    def _choose_lenses(self, rows: list[Row]) -> None:
        if self.topics is None and len({row.text for row in rows}) >= LEAST_FOR_TOPICS:
            is_plain = self.extractor.vocabulary is None and self.extractor.method == "fusion"
            namer = self.extractor.with_options(style=type(self.extractor).style) if is_plain else self.extractor
            with contextlib.suppress(ValueError):  # The texts have no words.
                self.topics = namer.topics([row.text for row in rows], workers=self.reader.workers)
        if self.topics is not None:
            self.lenses["topics"] = lens = Lens(Listing(len(self.topics.topics), "terms", self.listing.calendar))
            for number, topic in enumerate(self.topics.topics):
                lens.number(topic_key(number), topic.label)
        if self.main == "phrases" and len(rows) > 1 and (extractor := self.extractor.for_opinions()):
            reader = Reader(extractor, self.reader.workers, lambda *_: None)
            reader.template = self.reader.template
            sample = list(reader.extract(row._replace(text=row.text[:2000]) for row in rows[:OPINION_SAMPLE]))
            if WORDS_AN_OPINION * sum(len(found or ()) for _, found in sample) > sum(
                len(row.text.split()) for row, _ in sample
            ):
                self.opinions, self.lenses["opinions"] = (
                    reader,
                    Lens(dataclasses.replace(self.listing, kind="opinions")),
                )

    def _add(self, batch: list[Extracted]) -> None:
        rows, results = [row for row, _ in batch], {self.main: batch}
        if self.opinions is not None:
            results["opinions"] = list(self.opinions.extract(rows))
        counting = Counting(self.reader.aliases, self.options.polarity)
        for name, extracted in results.items():
            count_into(self.lenses[name].tally, counting, extracted)
        assigned = [(UNASSIGNED, 0.0)] * len(rows)
        if self.topics is not None:
            assigned = list(self.topics.assigner.stream((row.text for row in rows), 1))
            readable = (pair for pair in zip(rows, assigned, strict=True) if not pair[0].error)
            count_topics(self.lenses["topics"].tally, self.topics, readable)
        near: Iterable[list[int]] = repeat([])
        if self.main == "phrases" and not self.documents.is_full:
            near = nearest_in_meaning(
                self.extractor.pipeline, [row.text for row in rows], [own or [] for _, own in batch]
            )
        for index, (row, (topic, fit), nearest) in enumerate(zip(rows, assigned, near, strict=False)):
            self.total, self.failed = self.total + 1, self.failed + bool(row.error)
            cell = None if row.error else self.cells.setdefault((row.group, row.date), len(self.cells))
            if len(self.sources) < documents.MAX_DOCUMENTS and row.source is not None:
                self.sources[row.source.source] = None
            if not self.documents.is_full:
                found = {name: self._mentions(name, own[index][1] or []) for name, own in results.items()}
                topics = [(topic, round(fit, 3))] * (topic != UNASSIGNED)
                self.documents.add(row, found | {"cell": cell, "value": row.value, "topics": topics, "near": nearest})

    def _mentions(self, name: str, results: list[Any]) -> list[tuple[Any, ...]]:
        lens, aliases = self.lenses[name], self.reader.aliases
        if name == "phrases":
            return documents.mentions(results, lambda each: lens.number(*aliases.get(each.key, (each.key, each.label))))
        for aspect in filter(None, (each.aspect for each in results)):
            lens.number(aspect, aspect)
        wanted = [each for each in results if self.options.polarity in (None, each.polarity)]
        return documents.mentions(wanted, lambda each: lens.number(each.key, each.label))

    def _data(self) -> dict[str, Any]:
        options, (period_of, periods) = self.options, self.listing.periods(self.lenses[self.main].tally)
        names = sorted({group for group, _ in self.cells}, key=natural_order) if options.by else []
        groups = {name: number for number, name in enumerate(names)}
        lenses = {name: lens.data(self.cells, groups, options.counts_only) for name, lens in self.lenses.items()}
        if self.topics is not None:
            lenses["topics"] |= self._topics(self.topics)
        return {
            "title": options.title or self._title(),
            "by": list(options.by),
            "groups": [list(map(group_name, name if len(options.by) > 1 else [name])) for name in names],  # type: ignore[arg-type]
            "periods": periods,
            "cells": [(groups.get(group), period_of.get(date)) for group, date in self.cells],
            "mean": options.mean,
            "size": self.listing.top_k,
            "nodes": NODES,
            "total": self.total,
            "failed": self.failed,
            "countsOnly": options.counts_only,
            "lenses": lenses,
            "documents": self.documents.entries,
        }

    def _topics(self, topics: Topics) -> dict[str, Any]:
        """With counts only, a topic is named by phrases that several of the first texts have."""
        names = [(topic.label, list(topic.phrases)) for topic in (*topics.topics, *topics.broader)]
        if self.options.counts_only:
            names = [self._shareable(number, *name) for number, name in enumerate(names, 1)]
        labels, count = [label for label, _ in names], len(topics.topics)
        return {
            "labels": labels[:count],
            "phrases": [phrases for _, phrases in names[:count]],
            "parents": [topic.parent for topic in topics.topics],
            "broader": labels[count:],
        }

    def _shareable(self, number: int, label: str, phrases: list[str]) -> tuple[str, list[str]]:
        def is_common(phrase: str) -> bool:
            folded = phrase.casefold()
            having = (text for text in self.sample if folded in text)
            return len(list(islice(having, LEAST_DOCUMENTS))) == LEAST_DOCUMENTS

        common = list(filter(is_common, phrases))
        return ", ".join(list(filter(is_common, label.split(", "))) or common[:2]) or f"topic {number}", common

    def _title(self) -> str:
        """The name of the one file, or of the folder that holds them all."""
        paths = [PurePath(source) for source in self.sources]
        names = {path.name if len(paths) == 1 else path.parent.name for path in paths} - {"-"}
        return (names.pop() if len(names) == 1 else "") or "Keyphrases"
