"""Wan and Xiao (2008), "Single Document Keyphrase Extraction Using Neighborhood Knowledge"."""

from dataclasses import dataclass

import numpy as np

from keyrank.graph.cooccurrence import cooccurrence
from keyrank.graph.pagerank import check_walk, pagerank
from keyrank.graph.words import sum_over_words
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores
from keyrank.text.batch import content_words


@dataclass(frozen=True, kw_only=True)
class SingleRank(Ranker):
    """PageRank over nouns and adjectives, with edges weighted by how often two occur within `window` tokens.

    A phrase scores the sum of its words.
    """

    window: int = 10
    damping: float = 0.85

    def __post_init__(self) -> None:
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        words = content_words(batch)
        scores = pagerank(words.offsets, cooccurrence(words, self.window), np.ones(len(words.first)), self.damping)
        return sum_over_words(batch.candidates, words, scores)
