"""Liang and Zaki (2021), section III.F: rank aggregation by the rule of Kemeny and Young."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from keyrank._util import checks
from keyrank.graph.consensus import consensus
from keyrank.rankers.ensemble import DEPTH, Ensemble, scores_of, top_list
from keyrank.rankers.neighborrank import NeighborRank
from keyrank.rankers.positionrank import PositionRank
from keyrank.rankers.protocol import Batch, Scorer
from keyrank.rankers.tfidf import TfIdf
from keyrank.records import Scores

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
        lists = [top_list(batch, scores, self.depth) for scores in votes]
        scores = votes[0] / (len(lists) * self.depth + 1)
        for document in range(len(batch.candidates.offsets) - 1):
            order = consensus([each.phrase[each.offsets[document] : each.offsets[document + 1]] for each in lists])
            scores[order] = 1 / np.arange(1, len(order) + 1)
        return scores


def model_2() -> Kemeny:
    return Kemeny((NeighborRank(), TfIdf(), PositionRank()))
