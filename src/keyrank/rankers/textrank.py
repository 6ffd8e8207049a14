"""Mihalcea and Tarau (2004), "TextRank: Bringing Order into Texts"."""

from dataclasses import dataclass

import numpy as np

from keyrank.batch import Batch
from keyrank.graph.cooccurrence import cooccurrence, merged
from keyrank.graph.pagerank import check_walk, pagerank
from keyrank.graph.words import content_words, sum_over_words
from keyrank.records import Scores


@dataclass(frozen=True, kw_only=True)
class TextRank:
    """PageRank over nouns and adjectives, with one unweighted edge between two that occur within `window` tokens.

    A phrase scores the sum of its words. The 2004 paper's window is 2; 10 is that of Liang and Zaki's baselines.
    """

    window: int = 10
    damping: float = 0.85

    def __post_init__(self) -> None:
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        words = content_words(batch)
        edges = merged(cooccurrence(words, self.window), False)
        scores = pagerank(words.offsets, edges, np.ones(len(words.first)), self.damping)
        return sum_over_words(batch.candidates, words, scores)
