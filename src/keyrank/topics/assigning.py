"""Give any text one of the topics that were found."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from threadpoolctl import threadpool_limits

from keyrank._util.streams import batched, in_order
from keyrank.pipeline.options import Options
from keyrank.pipeline.steps import Pipeline
from keyrank.records import Floats, Ints
from keyrank.text.boilerplate.template import Template
from keyrank.topics.features import LONGEST_TEXT, Bag, Space, bags_of
from keyrank.topics.model import Discriminant, Projection

READING_OPTIONS = ("language", "stop_words", "skip_boilerplate")
"""The options of an extractor that change how topics read a text."""


@dataclass(frozen=True, eq=False)
class Reading:
    options: dict[str, Any]
    template: Template

    def __getstate__(self) -> dict[str, Any]:
        return {"options": self.options, "template": self.template}

    @functools.cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(Options(**self.options))

    def bags(self, texts: Sequence[str], workers: int = 1) -> list[Bag]:
        read = [self.template.blank(text[:LONGEST_TEXT]) for text in texts] if self.template else texts
        return list(bags_of(self.pipeline, read, workers))


@dataclass(frozen=True, eq=False)
class Assigner:
    reading: Reading
    space: Space
    projection: Projection
    discriminant: Discriminant

    def nearest(self, texts: Sequence[str]) -> tuple[Ints, Floats]:
        return self.discriminant.nearest(self.projection(self.space.features(self.reading.bags(texts), len(texts))))

    def embed(self, phrases: Sequence[str]) -> Floats:
        """The vectors of phrases, which are too short to show their language."""
        reading = Reading(self.reading.options | {"language": self.space.language}, Template(frozenset()))
        return self.projection(self.space.features(reading.bags(phrases), len(phrases)))

    def stream(self, texts: Iterable[str], workers: int) -> Iterator[tuple[int, float]]:
        """Each text's topic or `UNASSIGNED`, and how well it fits."""
        groups = batched(texts, lambda text: min(len(text), LONGEST_TEXT))
        with threadpool_limits(1):  # The workers are the threads, and BLAS would round by the number of its own.
            for labels, fits in in_order(self.nearest, groups, workers):
                yield from zip(labels.tolist(), fits.tolist(), strict=True)
