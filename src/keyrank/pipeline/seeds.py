"""The `seeds` option: favour the phrases that are nearest in meaning to the user's seeds."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.matrix import dot, unit_rows
from keyrank.graph.similarity import set_phrase_vector, word_vectors
from keyrank.rankers.protocol import Batch
from keyrank.records import LETTER, STOP, Candidates, Floats, Ints, Scores, owners

SEED_STRENGTH = 6.0
"""A score is multiplied by exp(-SEED_STRENGTH * g), for a cosine to the seeds that is g below the document's best."""
RELATED = 0.15
"""Before that, a phrase with the cosine c has at least (c / n)² of the best score, for the nearest phrase's cosine n or
this. So the nearest phrase comes first, unless nothing is related to the seeds."""


def towards_seeds(batch: Batch, scores: Scores, seeds: Sequence[Sequence[str]]) -> Scores:
    """Rescore phrases by how far they are from the nearest of their document's `seeds`."""
    vectors = word_vectors(batch)
    rows = {seed: row for row, seed in enumerate(dict.fromkeys(seed for group in seeds for seed in group))}
    chosen = np.array([rows[seed] for group in seeds for seed in group], np.int32)
    offsets = np.array([0, *accumulate(map(len, seeds))], np.int32)
    return _weigh_by_seeds(
        batch.candidates, batch.tokens.word, vectors, scores, offsets, chosen, _seed_vectors(batch, list(rows))
    )


def _seed_vectors(batch: Batch, seeds: list[str]) -> Floats:
    """For each seed the sum of its words' vectors, less stop words and punctuation, with length 1."""
    read = batch.language.analyze(seeds)
    vectors = batch.vectors.embed(read.words, np.ones(len(read.words.entry), np.bool_))
    owner = owners(read.tokens.offsets)
    weights = np.where(read.words.traits[read.tokens.word] & STOP, 0.01, 1) * (read.tokens.flags & LETTER)
    sums = np.zeros((len(seeds), vectors.shape[1]))
    np.add.at(sums, owner, vectors[read.tokens.word] * weights[:, None])
    return np.asarray(unit_rows(sums), np.float32)


@kernel
def _weigh_by_seeds(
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
        nearest = best = 0.0
        for phrase in range(candidates.offsets[document], candidates.offsets[document + 1]):
            if scores[phrase] > 0:
                set_phrase_vector(vector, candidates, word, vectors, phrase)
                for seed in seeds[offsets[document] : offsets[document + 1]]:
                    out[phrase] = max(out[phrase], dot(vector, seed_vectors[seed]))
                nearest, best = max(nearest, out[phrase]), max(best, scores[phrase])
        for phrase in range(candidates.offsets[document], candidates.offsets[document + 1]):
            least = best * (out[phrase] / max(nearest, RELATED)) ** 2
            out[phrase] = max(scores[phrase], least) * np.exp(SEED_STRENGTH * (out[phrase] - nearest))
    return out
