"""Train the two rounds on documents whose keyphrases are known."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.fusion.model import FIRST, LENGTHS, SECOND, finalists, model_arguments
from keyrank.fusion.network import Network, weight_count
from keyrank.fusion.optimizer import BATCH, Examples, fit_network
from keyrank.fusion.signals import finalists as finalist_signals
from keyrank.fusion.signals import phrases as phrase_signals
from keyrank.fusion.signals.inputs import prepare_inputs
from keyrank.records import Array, Floats, Mask
from keyrank.text.batch import CandidateBatch
from keyrank.text.terms import Terms

SAMPLED = 150
"""About how many of a long document's rare phrases the first round learns from."""
MEANING_IMPORTANCE = 0.3
FEWEST_STEPS, MOST_STEPS = 300, 8000
MENTIONS = phrase_signals.NAMES.index("mentions")

ENGLISH_ONLY = ("_salience", "_ordinary", "_unknown", "_letters", "plural_share")
"""The endings of the signals that hold only of English's spelling and lexicon. So do the axes of its vectors."""


class Schedule(NamedTuple):
    """How long to train, and how hard each round's weights are pulled back towards their start."""

    epochs: int
    first_decay: float
    second_decay: float


class LabelledBatch(NamedTuple):
    """A batch with its right answers."""

    batch: CandidateBatch
    labels: Mask
    """For each candidate."""
    weights: Array
    """For each candidate, how much its document counts."""

    @classmethod
    def of(cls, batch: CandidateBatch, keyphrases: list[list[str]], weights: list[float]) -> "LabelledBatch":
        """A candidate is right if it has the key of one of its document's `keyphrases`."""
        gold = hash_all(Terms.of(batch.language.analyze([phrase for own in keyphrases for phrase in own])).keys)
        ends, offsets = np.cumsum([len(own) for own in keyphrases]), batch.candidates.offsets
        pairs = zip(np.split(gold, ends[:-1]), np.split(batch.candidates.digest, offsets[1:-1]), strict=True)
        labels = np.concatenate([find_all(index_of(right), found) >= 0 for right, found in pairs])
        return cls(batch, labels, np.repeat(weights, np.diff(offsets)))


def fit_model(
    labelled_batches: Callable[[], Iterable[LabelledBatch]], start: Floats | None, is_english: bool, schedule: Schedule
) -> Floats:
    """The weights of one version of a model, from `start` or from scratch. Each round reads the batches anew."""
    named = np.array([is_english or not name.endswith(ENGLISH_ONLY) for name in finalist_signals.NAMES], np.float32)
    importance = np.concatenate(
        [named, np.full(finalist_signals.WIDTH - finalist_signals.NAMED, MEANING_IMPORTANCE * is_english, np.float32)]
    )
    starts = (None, None) if start is None else np.split(start, [weight_count(FIRST)])
    random = np.random.default_rng(0)

    examples = _joined(_first_examples(labelled, random) for labelled in labelled_batches())
    first = fit_network(
        examples, FIRST, starts[0], importance[: phrase_signals.WIDTH], _steps(examples, schedule), schedule.first_decay
    )
    network = Network.of(np.tile(first, (LENGTHS, 1)), FIRST)
    examples = _joined(_second_examples(labelled, network) for labelled in labelled_batches())
    return np.concatenate(
        [first, fit_network(examples, SECOND, starts[1], importance, _steps(examples, schedule), schedule.second_decay)]
    )


def _first_examples(labelled: LabelledBatch, random: np.random.Generator) -> Examples:
    rows = phrase_signals.signals_of(
        prepare_inputs(*model_arguments(labelled.batch)), np.arange(len(labelled.labels), dtype=np.int32)
    )
    sizes = np.diff(labelled.batch.candidates.offsets)
    share = np.where(labelled.labels | (rows[:, MENTIONS] > 1.5), 1, np.minimum(SAMPLED / np.repeat(sizes, sizes), 1))
    kept = random.random(len(rows)) < share
    return Examples(rows[kept], labelled.labels[kept], (labelled.weights / np.sqrt(share))[kept])


def _second_examples(labelled: LabelledBatch, first: Network) -> Examples:
    phrases, rows = finalists(prepare_inputs(*model_arguments(labelled.batch)), first)
    return Examples(rows, labelled.labels[phrases], labelled.weights[phrases])


def _joined(parts: Iterable[Examples]) -> Examples:
    examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    if not examples.labels.any():
        raise ValueError("none of the keyphrases occurs as a phrase in its text, so there is nothing to learn from")
    return examples


def _steps(examples: Examples, schedule: Schedule) -> int:
    return min(max(schedule.epochs * len(examples.labels) // BATCH, FEWEST_STEPS), MOST_STEPS)
