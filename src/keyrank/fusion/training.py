"""Train the two rounds on documents whose keyphrases are known."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.fusion.model import batch_inputs, finalists, whole_phrases
from keyrank.fusion.signals.finalists import FIRST_WIDTH, NAMED, NAMES
from keyrank.fusion.signals.phrases import signals_of
from keyrank.fusion.signals.priors import PHRASE_PRIORS, WORD_PRIORS, Priors
from keyrank.fusion.weights import LENGTHS
from keyrank.learning.network import Network, weight_count
from keyrank.learning.optimizer import BATCH, Examples, fit_network
from keyrank.records import Array, Floats, Mask
from keyrank.text.batch import CandidateBatch
from keyrank.text.terms.matching import Terms

SAMPLED = 150
"""About how many of a long document's rare phrases the first round learns from."""
VECTOR_IMPORTANCE = 0.2
FEWEST_STEPS, MOST_STEPS = 300, 8000
ENGLISH_ONLY = (
    *("_ordinary", "_unknown", "_letters", "plural_share", "_evaluative", "has_fixed_term"),
    *("document_names", "document_numbers", "document_verbs", "document_sentence_length"),
    *PHRASE_PRIORS,
    *WORD_PRIORS,
)
"""The endings of the signals that hold only of English's spelling, lexicon and tags. So do the axes of its vectors."""


class Schedule(NamedTuple):
    """How long to train, and each round's weight decay, which draws the weights back towards their start."""

    epochs: int
    first_decay: float
    second_decay: float


class LabelledBatch(NamedTuple):
    batch: CandidateBatch
    labels: Mask
    """For each candidate, whether it is a keyphrase."""
    weights: Array
    """For each candidate, how much its document counts."""

    @classmethod
    def of(cls, batch: CandidateBatch, keyphrases: list[list[str]], weights: list[float]) -> Self:
        """A candidate is right if it has the key of one of its document's `keyphrases`."""
        gold = hash_all(Terms.of(batch.language.analyze([phrase for own in keyphrases for phrase in own])).keys)
        ends, offsets = np.cumsum([len(own) for own in keyphrases]), batch.candidates.offsets
        pairs = zip(np.split(gold, ends[:-1]), np.split(batch.candidates.digest, offsets[1:-1]), strict=True)
        labels = np.concatenate([find_all(index_of(right), found) >= 0 for right, found in pairs])
        return cls(batch, labels, np.repeat(weights, np.diff(offsets)))


def fit_model(
    batches: Callable[[], Iterable[LabelledBatch]],
    priors: Priors,
    sizes: tuple[tuple[int, ...], tuple[int, ...]],
    start: Floats | None,
    weighed: Floats,
    schedule: Schedule,
) -> Floats:
    """The weights of one version of a model, from `start` or from scratch. Each round reads the batches anew.

    `weighed` is the `importance` of each signal.
    """
    starts = (None, None) if start is None else np.split(start, [weight_count(sizes[0])])
    random = np.random.default_rng(0)
    examples = joined(first_examples(labelled, priors, random) for labelled in batches())
    first = fit_network(
        examples, sizes[0], starts[0], weighed[:FIRST_WIDTH], steps(examples, schedule), schedule.first_decay
    )
    network = Network.of(np.tile(first, (LENGTHS, 1)), sizes[0])
    examples = joined(second_examples(labelled, priors, network) for labelled in batches())
    second = fit_network(examples, sizes[1], starts[1], weighed, steps(examples, schedule), schedule.second_decay)
    return np.concatenate([first, second])


def importance(is_english: bool) -> Floats:
    """What each standardized signal is multiplied by."""
    scalars = [is_english or not name.endswith(ENGLISH_ONLY) for name in NAMES[:NAMED]]
    return np.array([*scalars, *[VECTOR_IMPORTANCE * is_english] * (len(NAMES) - NAMED)], np.float32)


def first_examples(labelled: LabelledBatch, priors: Priors, random: np.random.Generator) -> Examples:
    inputs = batch_inputs(labelled.batch, priors)
    phrases, sizes = whole_phrases(inputs), np.diff(inputs.phrases.offsets)
    is_sure = labelled.labels | (inputs.phrases.count > 2)
    share = np.where(is_sure, 1, np.minimum(SAMPLED / np.repeat(sizes, sizes), 1))
    kept = phrases[random.random(len(phrases)) < share[phrases]]
    return Examples(signals_of(inputs, kept), labelled.labels[kept], (labelled.weights / np.sqrt(share))[kept])


def second_examples(labelled: LabelledBatch, priors: Priors, first: Network) -> Examples:
    phrases, rows = finalists(batch_inputs(labelled.batch, priors), first)
    return Examples(rows, labelled.labels[phrases], labelled.weights[phrases])


def joined(parts: Iterable[Examples]) -> Examples:
    examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    if not examples.labels.any():
        raise ValueError("none of the keyphrases occurs as a phrase in its text, so there is nothing to learn from")
    return examples


def steps(examples: Examples, schedule: Schedule) -> int:
    return min(max(schedule.epochs * len(examples.labels) // BATCH, FEWEST_STEPS), MOST_STEPS)
