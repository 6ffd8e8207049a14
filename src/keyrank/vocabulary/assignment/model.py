"""The assigner: an index of tagged documents, and a network that turns a shortlist's signals into probabilities."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from keyrank import assets
from keyrank.compiled import kernel
from keyrank.compiled.hashing import index_of
from keyrank.compiled.sparse import Sparse
from keyrank.learning.network import Network, forward, new_scratch
from keyrank.learning.optimizer import Examples, fit_network
from keyrank.records import Floats, Hashes, Scores, owners
from keyrank.vocabulary.assignment.index import Index
from keyrank.vocabulary.assignment.shortlist import WIDTH, Labels, Shortlist, shortlist
from keyrank.vocabulary.assignment.texts import Texts

SIZES = (WIDTH, 48, 16, 1)
FOLDS, MOST_HELD_OUT = 8, 8_000
ROWS_A_STEP, MOST_STEPS = 60, 4_000
DECAY = 20_000
"""Divided by the number of rows, how strongly the network is held to the built-in one."""
BLOCK = 192


@dataclass(frozen=True, eq=False)
class Assigner:
    language: str
    """That of most of the documents. A text in another is read by its terms and names, without its meaning."""
    index: Index
    weights: Floats

    @classmethod
    def of(cls, language: str, texts: Texts, gold: Sparse, labels: Labels) -> Self:
        """The network starts from the built-in one, which `training/assignment.py` makes."""
        examples, weights = held_out_examples(texts, gold, labels), assets.load("assignment")["weights"]
        if rows := len(examples.labels):
            steps, importance = min(rows // ROWS_A_STEP, MOST_STEPS), np.ones(WIDTH, np.float32)
            weights = fit_network(examples, SIZES, weights, importance, steps, min(DECAY / rows, 10))
        return cls(language, Index.of(texts, gold, len(labels.lengths)), weights)

    @functools.cached_property
    def _table(self) -> Hashes:
        return index_of(self.index.digests)

    def __getstate__(self) -> dict[str, object]:
        return {"language": self.language, "index": self.index, "weights": self.weights}

    def probabilities(self, texts: Texts, labels: Labels) -> tuple[Shortlist, Scores]:
        listed = shortlist(texts, self.index, self._table, labels)
        return listed, _probabilities(Network.of(self.weights[None], SIZES), listed.signals)


def held_out_examples(texts: Texts, gold: Sparse, labels: Labels) -> Examples:
    """Shortlists from an index that has not seen the document, as it will not have seen a new one."""
    rows, answers = [np.zeros((0, WIDTH), np.float32)], [np.zeros(0, np.bool_)]
    for known, held in _folds(len(texts.meaning)):
        size, right = len(labels.lengths), gold.take(held)
        index = Index.of(texts.take(known), gold.take(known), size)
        listed = shortlist(texts.take(held), index, index_of(index.digests), labels)
        document = owners(listed.offsets)
        rows.append(listed.signals)
        answers.append(np.isin(document * size + listed.concept, right.row * size + right.column))
    is_right = np.concatenate(answers).astype(np.float32)
    return Examples(np.vstack(rows), is_right, np.ones(len(is_right)))


def _folds(size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    fold = np.random.default_rng(0).permutation(size) % FOLDS
    for number in range(min(FOLDS, size, -(-FOLDS * MOST_HELD_OUT // size)) if size > 1 else 0):
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)


@kernel
def _probabilities(network: Network, signals: Floats) -> Scores:
    out, scratch, odds = np.empty(len(signals)), new_scratch(BLOCK, WIDTH), np.empty(BLOCK, np.float32)
    for start in range(0, len(signals), BLOCK):
        rows = signals[start : start + BLOCK]
        forward(network, 0, rows, scratch, odds)
        for row in range(len(rows)):
            out[start + row] = 1 / (1 + np.exp(-np.float64(odds[row])))
    return out
