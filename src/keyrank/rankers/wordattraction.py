"""Wang, Liu and McDonald (2015), "Corpus-independent Generic Keyphrase Extraction Using Word Embedding Vectors"."""

from dataclasses import dataclass

import numpy as np

from keyrank.graph.cooccurrence import cooccurrence, merged
from keyrank.graph.pagerank import check_walk, pagerank
from keyrank.graph.similarity import edge_cosines, phrase_vectors, word_vectors
from keyrank.graph.words import sum_over_words
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores
from keyrank.text.batch import content_words

LEAST_SQUARE = 0.05


@dataclass(frozen=True, kw_only=True)
class WordAttraction(Ranker):
    """PageRank over nouns and adjectives, with edges weighted by Dice's coefficient times a force of attraction.

        w[i, j] = 2 count[i, j] / (f[i] + f[j]) * f[i] f[j] / d[i, j]²

    f counts a word's uses, and d is the distance between the words' unit vectors. A phrase scores the sum of its words.
    """

    window: int = 10
    damping: float = 0.85

    def __post_init__(self) -> None:
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        words = content_words(batch)
        graph, every = merged(cooccurrence(words, self.window), True), np.arange(len(words.first), dtype=np.int32)
        cosines = edge_cosines(graph, phrase_vectors(words, batch.tokens.word, word_vectors(batch), every))
        first, second = (words.count[ends].astype(np.float32) for ends in (graph.source, graph.target))
        weights = 2 * graph.weight / (first + second) * first * second / np.maximum(2 - 2 * cosines, LEAST_SQUARE)
        scores = pagerank(words.offsets, graph._replace(weight=weights), np.ones(len(every)), self.damping)
        return sum_over_words(batch.candidates, words, scores)
