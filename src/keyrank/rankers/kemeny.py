"""Liang and Zaki (2021), section III.F: rank aggregation by the rule of Kemeny and Young."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from keyrank._util import checks
from keyrank.compiled.sparse import ranges
from keyrank.graph.consensus import ABSENT, consensus
from keyrank.rankers.ensemble import DEPTH, Ensemble, scores_of, top_list
from keyrank.rankers.neighborrank import NeighborRank
from keyrank.rankers.positionrank import PositionRank
from keyrank.rankers.protocol import Batch, Scorer
from keyrank.rankers.tfidf import TfIdf
from keyrank.records import Array, Ints, Scores

MAX_DEPTH = 50


@dataclass(frozen=True)
class Kemeny(Ensemble):
    """The order that disagrees with the rankers' lists on the fewest pairs of phrases. The nth phrase scores 1 / n.

    A list ranks the phrases that it lacks below its own, and equal to each other. Phrases that are on no list come
    last, in the order of the first ranker.
    """

    rankers: Sequence[Scorer]
    _: KW_ONLY
    depth: int = DEPTH
    """The length of each list."""

    def __post_init__(self) -> None:
        self._check_rankers()
        checks.whole("depth", self.depth, 1, MAX_DEPTH)

    def score(self, batch: Batch) -> Scores:
        votes = [scores_of(ranker, batch) for ranker in self.members]
        ranks = np.full((len(votes[0]), len(votes)), ABSENT, np.int32)
        for column, listed in zip(ranks.T, (top_list(batch, scores, self.depth) for scores in votes), strict=True):
            column[listed.phrase] = _places(listed.offsets)
        offsets, order = consensus(batch.candidates.offsets, ranks)
        scores = votes[0] / (len(votes) * self.depth + 1)
        scores[order] = 1 / (_places(offsets) + 1)
        return scores


def _places(offsets: Ints) -> Array:
    """Each item's place in its document's list."""
    return ranges(np.zeros(len(offsets) - 1, np.int32), np.diff(offsets))


def model_2() -> Kemeny:
    return Kemeny((NeighborRank(), TfIdf(), PositionRank()))
