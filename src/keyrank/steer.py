"""Adjust scores by meaning: towards the user's seeds, and away from phrases already chosen."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from keyrank.batch import Batch
from keyrank.compiled import inner, kernel
from keyrank.compiled.matrix import dot
from keyrank.graph.similarity import phrase_vectors, set_phrase_vector, word_vectors
from keyrank.records import LETTER, STOP, Candidates, Floats, Ints, Scores
from keyrank.select import Ranking

PULL = 6.0
"""A phrase's score is multiplied by exp(-PULL * g), where its cosine to the seeds is g below the document's best."""
POOL = 5
"""Diversity chooses among this many times `top_k` phrases."""


def towards_seeds(batch: Batch, scores: Scores, seeds: Sequence[Sequence[str]]) -> Scores:
    """Lower the scores of phrases by how far they are from the nearest of their document's `seeds`."""
    vectors = word_vectors(batch)
    rows = {seed: row for row, seed in enumerate(dict.fromkeys(seed for group in seeds for seed in group))}
    chosen = np.array([rows[seed] for group in seeds for seed in group], np.int32)
    offsets = np.array([0, *accumulate(map(len, seeds))], np.int32)
    return _pull(
        batch.candidates, batch.tokens.word, vectors, scores, offsets, chosen, _seed_vectors(batch, list(rows))
    )


def _seed_vectors(batch: Batch, seeds: list[str]) -> Floats:
    """For each seed the sum of its words' vectors, less stop words and punctuation, with length 1."""
    read = batch.language.analyze(seeds)
    vectors = batch.vectors.embed(read.words, np.ones(len(read.words.entry), np.bool_))
    owner = np.repeat(np.arange(len(seeds)), np.diff(read.tokens.offsets))
    weights = np.where(read.words.traits[read.tokens.word] & STOP, 0.01, 1) * (read.tokens.flags & LETTER)
    sums = np.zeros((len(seeds), vectors.shape[1]))
    np.add.at(sums, owner, vectors[read.tokens.word] * weights[:, None])
    return np.asarray(sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-12), np.float32)


@kernel
def _pull(
    candidates: Candidates,
    word: Ints,
    vectors: Floats,
    scores: Scores,
    offsets: Ints,
    seeds: Ints,
    seed_vectors: Floats,
) -> Scores:
    out, vector = np.zeros(len(scores)), np.empty(vectors.shape[1], np.float32)
    for document in range(len(offsets) - 1):
        nearest = 0.0
        for phrase in range(candidates.offsets[document], candidates.offsets[document + 1]):
            if scores[phrase] > 0:
                set_phrase_vector(vector, candidates, word, vectors, phrase)
                for seed in seeds[offsets[document] : offsets[document + 1]]:
                    out[phrase] = max(out[phrase], dot(vector, seed_vectors[seed]))
                nearest = max(nearest, out[phrase])
        for phrase in range(candidates.offsets[document], candidates.offsets[document + 1]):
            out[phrase] = scores[phrase] * np.exp(PULL * (out[phrase] - nearest))
    return out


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
    likeness = np.zeros(len(vectors))
    count = 0
    for document in range(len(pool.offsets) - 1):
        first, last = pool.offsets[document], pool.offsets[document + 1]
        for _ in range(min(top_k, last - first)):
            best, score = _most_marginal(pool.score, likeness, first, last, diversity)
            if score < min_score:
                break
            chosen.phrase[count], chosen.score[count] = pool.phrase[best], score
            count += 1
            for other in range(first, last):
                likeness[other] = max(likeness[other], min(dot(vectors[other], vectors[best]), 1 - 1e-6))
            likeness[best] = np.inf
        chosen.offsets[document + 1] = count
    return Ranking(chosen.offsets, chosen.phrase[:count], chosen.score[:count])


@inner
def _most_marginal(scores: Scores, likeness: Scores, first: int, last: int, diversity: float) -> tuple[int, float]:
    best, highest = first, -np.inf
    for item in range(first, last):
        margin = (1 - diversity) * scores[item] + diversity * (1 - likeness[item]) * scores[first]
        if margin > highest:
            best, highest = item, margin
    return best, min(highest, scores[first])
