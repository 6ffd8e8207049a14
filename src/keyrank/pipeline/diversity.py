"""The `diversity` option: maximal marginal relevance."""

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.matrix import dot
from keyrank.graph.similarity import phrase_vectors, word_vectors
from keyrank.rankers.protocol import Batch
from keyrank.rankers.ranking import Ranking
from keyrank.records import Floats, Scores

POOL = 5
"""Diversity chooses among this many times `top_k` phrases."""


def diversified(batch: Batch, pool: Ranking, diversity: float, top_k: int, min_score: float) -> Ranking:
    """Choose by maximal marginal relevance (Carbonell and Goldstein 1998), shifted into (0, 1].

    With relevance r as a share of the document's best score, and s the largest cosine to a phrase already chosen,
    the next phrase has the highest (1 - diversity) * r + diversity * (1 - s). Its score is that times the best score.
    """
    vectors = phrase_vectors(batch.candidates, batch.tokens.word, word_vectors(batch), pool.phrase)
    return _diversify(pool, vectors, diversity, top_k, min_score)


@kernel
def _diversify(pool: Ranking, vectors: Floats, diversity: float, top_k: int, min_score: float) -> Ranking:
    chosen = Ranking(np.zeros(len(pool.offsets), np.int32), np.empty(len(vectors), np.int32), np.empty(len(vectors)))
    similarity = np.zeros(len(vectors))
    count = 0
    for document in range(len(pool.offsets) - 1):
        first, last = pool.offsets[document], pool.offsets[document + 1]
        for _ in range(min(top_k, last - first)):
            best, score = _most_marginal(pool.score, similarity, first, last, diversity)
            if score < min_score:
                break
            chosen.phrase[count], chosen.score[count] = pool.phrase[best], score
            count += 1
            for other in range(first, last):
                similarity[other] = max(similarity[other], min(dot(vectors[other], vectors[best]), 1 - 1e-6))
            similarity[best] = np.inf
        chosen.offsets[document + 1] = count
    return Ranking(chosen.offsets, chosen.phrase[:count], chosen.score[:count])


@inner
def _most_marginal(scores: Scores, similarity: Scores, first: int, last: int, diversity: float) -> tuple[int, float]:
    best, highest = first, -np.inf
    for item in range(first, last):
        margin = (1 - diversity) * scores[item] + diversity * (1 - similarity[item]) * scores[first]
        if margin > highest:
            best, highest = item, margin
    return best, min(highest, scores[first])
