"""Florescu and Caragea (2017), "PositionRank: An Unsupervised Approach to Keyphrase Extraction"."""

from dataclasses import dataclass

from keyrank.graph.cooccurrence import cooccurrence
from keyrank.graph.pagerank import check_walk, pagerank
from keyrank.graph.words import inverse_positions, sum_over_words
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores
from keyrank.text.batch import content_words


@dataclass(frozen=True, kw_only=True)
class PositionRank(Ranker):
    """SingleRank whose walk restarts at a word in proportion to the sum of 1 / n over its positions n, in tokens."""

    window: int = 10
    damping: float = 0.85

    def __post_init__(self) -> None:
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        words = content_words(batch)
        restart = inverse_positions(words, batch.tokens.offsets)
        scores = pagerank(words.offsets, cooccurrence(words, self.window), restart, self.damping)
        return sum_over_words(batch.candidates, words, scores)
