"""Train the two rounds on documents whose keyphrases are known."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from keyrank.batch import Batch
from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.fusion import rivals, signals
from keyrank.fusion.descent import BATCH, Examples, descend
from keyrank.fusion.evidence import gather
from keyrank.fusion.network import Network, weight_count
from keyrank.fusion.rounds import FIRST, LENGTHS, SECOND, finalists, readings
from keyrank.records import Array, Floats, Mask
from keyrank.text.terms import Terms

SAMPLED = 150
"""About how many of a long document's rare phrases the first round learns from."""
MEANING_IMPORTANCE = 0.3
FEWEST_STEPS, MOST_STEPS = 300, 8000
MENTIONS = signals.NAMES.index("mentions")

ENGLISH_ONLY = ("_salience", "_ordinary", "_unknown", "_letters", "plural_share")
"""The endings of the signals that hold only of English's spelling and lexicon. So do the axes of its vectors."""


class Course(NamedTuple):
    """How long to train, and how hard each round's weights are pulled back towards their start."""

    epochs: int
    first_pull: float
    second_pull: float


class Lesson(NamedTuple):
    """A batch with its right answers."""

    batch: Batch
    labels: Mask
    """For each candidate."""
    weights: Array
    """For each candidate, how much its document counts."""

    @classmethod
    def of(cls, batch: Batch, keyphrases: list[list[str]], weights: list[float]) -> "Lesson":
        """A candidate is right if it has the key of one of its document's `keyphrases`."""
        gold = hash_all(Terms.of(batch.language.analyze([phrase for own in keyphrases for phrase in own])).keys)
        ends, offsets = np.cumsum([len(own) for own in keyphrases]), batch.candidates.offsets
        pairs = zip(np.split(gold, ends[:-1]), np.split(batch.candidates.digest, offsets[1:-1]), strict=True)
        labels = np.concatenate([find_all(index_of(right), found) >= 0 for right, found in pairs])
        return cls(batch, labels, np.repeat(weights, np.diff(offsets)))


def learn(lessons: Callable[[], Iterable[Lesson]], start: Floats | None, is_english: bool, course: Course) -> Floats:
    """The weights of one version of a model, from `start` or from nothing. `lessons` is called once for each round."""
    named = np.array([is_english or not name.endswith(ENGLISH_ONLY) for name in rivals.NAMES], np.float32)
    importance = np.concatenate(
        [named, np.full(rivals.WIDTH - rivals.NAMED, MEANING_IMPORTANCE * is_english, np.float32)]
    )
    starts = (None, None) if start is None else np.split(start, [weight_count(FIRST)])
    random = np.random.default_rng(0)

    examples = _joined(_first_examples(lesson, random) for lesson in lessons())
    first = descend(
        examples, FIRST, starts[0], importance[: signals.WIDTH], _steps(examples, course), course.first_pull
    )
    network = Network.of(np.tile(first, (LENGTHS, 1)), FIRST)
    examples = _joined(_second_examples(lesson, network) for lesson in lessons())
    return np.concatenate(
        [first, descend(examples, SECOND, starts[1], importance, _steps(examples, course), course.second_pull)]
    )


def _first_examples(lesson: Lesson, random: np.random.Generator) -> Examples:
    rows = signals.signals_of(gather(*readings(lesson.batch)), np.arange(len(lesson.labels), dtype=np.int32))
    sizes = np.diff(lesson.batch.candidates.offsets)
    share = np.where(lesson.labels | (rows[:, MENTIONS] > 1.5), 1, np.minimum(SAMPLED / np.repeat(sizes, sizes), 1))
    kept = random.random(len(rows)) < share
    return Examples(rows[kept], lesson.labels[kept], (lesson.weights / np.sqrt(share))[kept])


def _second_examples(lesson: Lesson, first: Network) -> Examples:
    phrases, rows = finalists(gather(*readings(lesson.batch)), first)
    return Examples(rows, lesson.labels[phrases], lesson.weights[phrases])


def _joined(parts: Iterable[Examples]) -> Examples:
    examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    if not examples.labels.any():
        raise ValueError("none of the keyphrases occurs as a phrase in its text, so there is nothing to learn from")
    return examples


def _steps(examples: Examples, course: Course) -> int:
    return min(max(course.epochs * len(examples.labels) // BATCH, FEWEST_STEPS), MOST_STEPS)
