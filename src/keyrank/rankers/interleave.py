"""Liang and Zaki (2021), Algorithm 2."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from keyrank._util import checks
from keyrank.rankers.ensemble import DEPTH, Ensemble, scores_of, top_list
from keyrank.rankers.neighborrank import NeighborRank
from keyrank.rankers.paper import words_of_longer_phrases
from keyrank.rankers.protocol import Batch, Scorer
from keyrank.rankers.tfidf import TfIdf
from keyrank.records import Scores


@dataclass(frozen=True)
class Interleave(Ensemble):
    """Take from the rankers' lists in turn, and keep the phrases that are on all of them.

    A single word is dropped if a longer phrase on any list holds it, so there may be fewer results than asked for.
    A phrase that is taken in round n (from 1) scores about 1 / n.
    """

    rankers: Sequence[Scorer]
    _: KW_ONLY
    depth: int = DEPTH
    """The length of each list, or `top_k` if that is more."""
    stop_at_top_k: bool = False
    """Stop after `top_k` rounds, as the paper's pseudocode does. Its prose goes through the whole lists."""

    def __post_init__(self) -> None:
        self._check_rankers()
        checks.whole("depth", self.depth, 1, 2**31)
        checks.flag("stop_at_top_k", self.stop_at_top_k)

    def score(self, batch: Batch) -> Scores:
        size, turns = len(batch.eligible), len(self.rankers)
        taken, lists, is_dropped = np.full(size, np.inf), np.zeros(size, np.int32), np.zeros(size, np.bool_)
        for turn, ranker in enumerate(self.members):
            listed = top_list(batch, scores_of(ranker, batch), max(self.depth, batch.top_k))
            rank = np.arange(len(listed.phrase)) - np.repeat(listed.offsets[:-1], np.diff(listed.offsets))
            taken[listed.phrase] = np.minimum(taken[listed.phrase], rank + turn / turns)
            lists[listed.phrase] += 1
            is_dropped |= words_of_longer_phrases(batch, listed)
        if self.stop_at_top_k:
            is_dropped |= taken >= batch.top_k
        return np.where(is_dropped | (lists < turns), 0, 1 / (1 + taken))


def model_1() -> Interleave:
    return Interleave((NeighborRank(), TfIdf()))
