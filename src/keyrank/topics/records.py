"""The topics that users receive, and save."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from keyrank._util import checks
from keyrank._util.nulls import filled
from keyrank.collection.records import Example
from keyrank.records import Floats
from keyrank.text.inputs import checked_text
from keyrank.topics.assigning import Assigner
from keyrank.topics.model import UNASSIGNED


class Topic(NamedTuple):
    label: str
    phrases: tuple[str, ...]
    """Its most telling keyphrases and statements."""
    documents: int
    examples: tuple[Example, ...]
    """The texts nearest its centre."""
    parent: int | None = None
    """An index into `Topics.broader`."""


@dataclass(frozen=True, eq=False)
class Topics:
    """The topics of a collection."""

    topics: list[Topic]
    """Largest first."""
    broader: list[Topic]
    """The ten or fewer that the topics nest under, largest first, or none if the topics are few themselves."""
    assignments: list[int | None] = field(repr=False)
    """For each text an index into `topics`, or None if it fits nowhere."""
    assigner: Assigner = field(repr=False)
    fits: Floats = field(repr=False)
    """For each text, its cosine to the centre of the nearest topic."""

    def fitted(self) -> Iterator[tuple[int, float]]:
        """What `assigner.stream` gives for the collection's own texts."""
        labels = (UNASSIGNED if topic is None else topic for topic in self.assignments)
        return zip(labels, self.fits.tolist(), strict=True)

    def assign(self, texts: Iterable[str | None], *, workers: int = 1) -> list[int | None]:
        """The topic of each of some other texts."""
        checks.whole("workers", workers, 1)
        found = self.assigner.stream(map(checked_text, filled("texts", texts)), workers)
        return [None if topic == UNASSIGNED else topic for topic, _ in found]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, whole or not at all. It holds the examples, and no other text."""
        from keyrank.topics.file import write_topics

        write_topics(path, self.topics, self.broader, self.assignments, self.assigner, self.fits)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        from keyrank.topics.file import read_topics

        topics, broader, assignments, assigner, fits = read_topics(path)
        return cls([Topic(*each) for each in topics], [Topic(*each) for each in broader], assignments, assigner, fits)
