"""Liang and Zaki (2021), "Keyphrase Extraction Using Neighborhood Knowledge Based on Word Embeddings"."""

from dataclasses import dataclass

import numpy as np

from keyrank._util import checks
from keyrank.compiled import kernel
from keyrank.graph.cooccurrence import cooccurrence
from keyrank.graph.pagerank import NO_EDGES, check_walk, pagerank, spread
from keyrank.graph.similarity import neighbours
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Candidates, Graph, Ints, Scores


@dataclass(frozen=True, kw_only=True)
class NeighborRank(Ranker):
    """Biased PageRank over phrases, where a phrase shares in the links and the positions of those that mean the same.

        W = C S(t1) + S(t1) C        r = S(t2) p        p[i] = sum of 1 / n over the sentences n that hold phrase i

    C counts mentions of two different phrases that start within `window` tokens. S(t) holds the cosines of at least t
    between sums of word vectors, and 1 on its diagonal. A self-loop in W, which two neighbours get by co-occurring,
    is kept.

    As in the paper's table, `t1=None` leaves plain co-occurrence and `t2=None` restarts uniformly. A threshold of 1
    leaves each phrase its own only neighbour, so `t2=1` restarts by position alone.
    """

    window: int = 10
    t1: float | None = 0.7
    t2: float | None = 0.7
    damping: float = 0.85

    def __post_init__(self) -> None:
        check_walk(self.window, self.damping)
        for name, threshold in (("t1", self.t1), ("t2", self.t2)):
            if threshold is not None:
                checks.number(name, threshold)

    def score(self, batch: Batch) -> Scores:
        phrases = batch.candidates
        position = inverse_sentence_positions(phrases, batch.tokens.sentence)
        thresholds = {t for t in (self.t1, self.t2) if t is not None and t < 1}
        if batch.own_vectors is None and batch.language.vectors is None:  # Each phrase is its own only neighbour.
            thresholds = set()
        similar: dict[float | None, Graph] = {t: neighbours(batch, position, t) for t in thresholds}
        restart = np.ones(len(position)) if self.t2 is None else position
        if self.t2 in similar:
            restart = with_neighbours(similar[self.t2], position)
        counts = cooccurrence(phrases, self.window)
        return pagerank(phrases.offsets, counts, restart, self.damping, neighbours=similar.get(self.t1, NO_EDGES))


@kernel
def inverse_sentence_positions(phrases: Candidates, sentence: Ints) -> Scores:
    totals, latest = np.zeros(len(phrases.first)), np.zeros(len(phrases.first), np.int32)
    for mention in range(len(phrases.phrase)):
        phrase, number = phrases.phrase[mention], sentence[phrases.mentions.start[mention]] + 1
        if latest[phrase] != number:
            totals[phrase] += 1 / number
            latest[phrase] = number
    return totals


@kernel
def with_neighbours(similar: Graph, values: Scores) -> Scores:
    """S times `values`."""
    totals = np.empty(len(values))
    for vertex in range(len(values)):
        totals[vertex] = values[vertex]
    for document in range(len(similar.offsets) - 1):
        spread(similar, document, True, True, values, totals)
    return totals
