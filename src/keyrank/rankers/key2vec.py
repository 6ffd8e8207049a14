"""Mahata et al. (2018), "Key2Vec: Automatic Ranked Keyphrase Extraction from Scientific Articles"."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from keyrank.compiled.matrix import unit_rows
from keyrank.graph.cooccurrence import cooccurrence, merged
from keyrank.graph.pagerank import check_walk, pagerank
from keyrank.graph.similarity import edge_cosines, phrase_vectors, word_vectors
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores, owners

LEAST = 0.05
"""Of a weight in the theme, and of the distance between two phrases."""


@dataclass(frozen=True, kw_only=True)
class Key2Vec(Ranker):
    """PageRank over phrases, which restarts at a phrase by its cosine to the theme: the phrases of the first sentence.

        w[i, j] = PMI[i, j] / (1 - cosine[i, j])        PMI[i, j] = log(1 + n count[i, j] / (f[i] f[j]))

    f counts a phrase's mentions, and n all of them. The paper's phrase vectors are trained; these are sums of word
    vectors, which do not favour whole terms, so a score is multiplied by the root of the phrase's number of words.
    """

    window: int = 10
    damping: float = 0.85

    def __post_init__(self) -> None:
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        phrases, mentions = batch.candidates, batch.candidates.mentions
        every, starts = np.arange(len(phrases.first), dtype=np.int32), mentions.start[phrases.first]
        owner = owners(phrases.offsets)
        vectors, sentence = (
            phrase_vectors(phrases, batch.tokens.word, word_vectors(batch), every),
            batch.tokens.sentence,
        )
        is_theme = (sentence[starts] == sentence[starts[phrases.offsets[owner]]]).astype(np.float32)
        themes = sparse.csr_array((is_theme, every, phrases.offsets), (len(phrases.offsets) - 1, len(every))) @ vectors
        themes = unit_rows(themes)
        restart = np.maximum(np.einsum("ij,ij->i", vectors, themes[owner]), LEAST).astype(np.float64)

        graph = merged(cooccurrence(phrases, self.window), True)
        shares = phrases.count / np.diff(mentions.offsets)[owner]
        information = np.log1p(graph.weight / shares[graph.source] / phrases.count[graph.target])
        weights = (information / np.maximum(1 - edge_cosines(graph, vectors), LEAST)).astype(np.float32)
        scores = pagerank(phrases.offsets, graph._replace(weight=weights), restart, self.damping)
        return np.asarray(scores * np.sqrt(mentions.end[phrases.first] - starts))
