"""Sentences as keyrank's tokens, with what the networks should say of each token."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from keyrank.keyphrase import POLARITIES
from keyrank.opinions.outputs import REACH, find_stretches
from keyrank.text.languages.loading import load_language
from training.opinions.sentences import Labelled


class Targets(NamedTuple):
    """Probabilities, with a row for each token. All but the first are given that the token is in an opinion."""

    opinion: np.ndarray
    begins: np.ndarray
    implicit: np.ndarray
    links: np.ndarray
    """That the token so many places away is in an aspect of its opinion."""

    @classmethod
    def empty(cls, size: int) -> Self:
        shapes = (size, 1 + len(POLARITIES)), size, size, (size, 2 * REACH + 1)
        return cls(*(np.zeros(shape, np.float16) for shape in shapes))


class Corpus:
    def __init__(self, texts: Sequence[str]) -> None:
        self.analysis = load_language("en").analyze(texts)
        self.tokens, self.words = self.analysis.tokens, self.analysis.words.text.tolist()
        self.edges = find_stretches(self.tokens)
        self.lengths = np.diff(self.edges)
        self.text_of = np.searchsorted(self.tokens.offsets, self.edges[:-1], "right") - 1
        """For each stretch, its text."""

    def batches(self, stretches: np.ndarray, size: int, random: np.random.Generator | None) -> Iterator[np.ndarray]:
        """Groups of stretches with about `size` tokens. A group's stretches are of like length, which saves padding."""
        noise = 0 if random is None else random.uniform(0, 3, len(stretches))
        ordered = stretches[np.argsort(self.lengths[stretches] + noise, kind="stable")]
        groups = np.split(ordered, np.flatnonzero(np.diff(np.cumsum(self.lengths[ordered]) // size)) + 1)
        return iter(groups) if random is None else (groups[index] for index in random.permutation(len(groups)))

    def rows(self, stretches: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The tokens of some stretches end to end, and for each the position of its stretch among them."""
        lengths = self.lengths[stretches]
        owner = np.repeat(np.arange(len(stretches)), lengths)
        return np.arange(len(owner)) + (self.edges[stretches] - np.cumsum(lengths) + lengths)[owner], owner

    def gold(self, labelled: Sequence[Labelled]) -> Targets:
        """The targets of the first texts, whose labels these are."""
        tokens, targets = self.tokens, Targets.empty(len(self.tokens.tag))
        for document, (_, opinions) in enumerate(labelled):
            own = np.arange(tokens.offsets[document], tokens.offsets[document + 1])

            def covered(span: Sequence[int], own: np.ndarray = own) -> np.ndarray:
                return own[(tokens.start[own] < span[1]) & (tokens.end[own] > span[0])]

            for aspect, opinion, polarity in opinions:
                rows = covered(opinion)
                targets.opinion[rows, 1 + POLARITIES.index(polarity)] = targets.begins[rows[:1]] = 1
                if aspect is None:
                    targets.implicit[rows] = 1
                for other in covered(aspect) if aspect else ():
                    near = rows[abs(rows - other) <= REACH]
                    targets.links[near, other - near + REACH] = 1
        targets.opinion[:, 0] = targets.opinion.sum(1) == 0
        targets.opinion[:] /= targets.opinion.sum(1, keepdims=True)
        return targets
