"""The nearest documents by TF-IDF cosine, without comparing all pairs."""

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.heap import heapify, pop
from keyrank.compiled.sparse import Sparse
from keyrank.records import Array, Floats, Ints, Scores

POSTINGS = 500
"""A word leads to this many documents at most: those in which it weighs most."""
RESCORED = 50
"""The documents that a search finds most promising are compared in full."""
TIES = 3
"""If no word lost postings, only so many more than are wanted, which rounding may have put out of order."""


def unit_vectors(rows: int, row: Array, word: Array, weight: Scores) -> Sparse:
    """Scale each row to length 1. A `word` of -1 counts towards the length, and is then left out."""
    weight, is_known = weight / np.sqrt(np.bincount(row, weight**2, rows))[row], word >= 0
    return Sparse.of(rows, row[is_known], word[is_known], weight[is_known])


def inverted(vectors: Sparse, words: int) -> Sparse:
    """For each word, its documents."""
    # The bits of a positive float sort as it does.
    order = np.argsort((vectors.column.astype(np.int64) + 1 << 32) - vectors.weight.view(np.int32), kind="stable")
    word = vectors.column[order]
    is_kept = np.arange(len(word)) - np.searchsorted(word, np.arange(words))[word] < POSTINGS
    return Sparse.of(words, word[is_kept], vectors.row[order[is_kept]], vectors.weight[order[is_kept]])


@kernel
def nearest(queries: Sparse, itself: Ints, vectors: Sparse, index: Sparse, k: int) -> Sparse:
    """For each query, the `k` nearest of `vectors` that share a word with it, other than `itself`, with their cosines.

    The search is exact as long as no word is in more than `POSTINGS` documents.
    """
    size = len(vectors.offsets) - 1
    found = Sparse(
        np.zeros(len(itself) + 1, np.int32), np.empty(len(itself) * k, np.int32), np.empty(len(itself) * k, np.float32)
    )
    totals, dense = np.zeros(size, np.float32), np.zeros(len(index.offsets) - 1, np.float32)
    reached, scores = np.empty(size + 1, np.int32), np.empty(size + 1)
    heap, promising, cosines = np.empty(size, np.int32), np.empty(RESCORED + k, np.int32), np.empty(RESCORED + k)
    count = 0
    for query in range(len(itself)):
        first, last = queries.offsets[query], queries.offsets[query + 1]
        words, weights = queries.column[first:last], queries.weight[first:last]
        length, is_exact = _search_postings(words, weights, itself[query], index, totals, reached, scores)
        wanted = k + TIES if is_exact else len(promising)
        length = heapify(heap, scores, 0, _drop_unlikely(reached, scores, length, wanted))
        taken = min(length, wanted)
        for place in range(taken):
            promising[place] = reached[pop(heap, scores, length - place)]
        _exact_cosines(words, weights, vectors, promising[:taken], dense, cosines)
        length = heapify(heap, cosines, 0, taken)
        for place in range(min(k, length)):
            best = pop(heap, cosines, length - place)
            found.column[count], found.weight[count] = promising[best], cosines[best]
            count += 1
        found.offsets[query + 1] = count
    return Sparse(found.offsets, found.column[:count], found.weight[:count])


@inner
def _search_postings(
    words: Ints, weights: Floats, itself: int, index: Sparse, totals: Floats, reached: Ints, scores: Scores
) -> tuple[int, bool]:
    """List in `reached` the documents that `words` lead to. Give their number, and whether `scores` are exact."""
    count, is_exact = 0, True
    for place in range(len(words)):
        is_exact &= index.offsets[words[place] + 1] - index.offsets[words[place]] < POSTINGS
        for entry in range(index.offsets[words[place]], index.offsets[words[place] + 1]):
            document, product = index.column[entry], weights[place] * index.weight[entry]
            reached[count] = document
            count += (totals[document] == 0) & (product > 0)
            totals[document] += product
    for place in range(count):
        scores[place] = totals[reached[place]] if reached[place] != itself else 0.0
        totals[reached[place]] = 0
    return count, is_exact


@inner
def _drop_unlikely(reached: Ints, scores: Scores, length: int, wanted: int) -> int:
    """Keep at least the `wanted` best, in order. Each of that many stretches has one that scores `least` or more."""
    step, least, count = length // max(wanted, 1), np.inf, 0
    for stretch in range(wanted):
        best = 0.0
        for place in range(stretch * step, (stretch + 1) * step):
            best = max(best, scores[place])
        least = min(least, best)
    for place in range(length):
        reached[count], scores[count] = reached[place], scores[place]
        count += scores[place] >= least
    return count


@inner
def _exact_cosines(
    words: Ints, weights: Floats, vectors: Sparse, documents: Ints, dense: Floats, cosines: Scores
) -> None:
    for place in range(len(words)):
        dense[words[place]] = weights[place]
    for place in range(len(documents)):
        cosine = 0.0
        for entry in range(vectors.offsets[documents[place]], vectors.offsets[documents[place] + 1]):
            cosine += dense[vectors.column[entry]] * vectors.weight[entry]
        cosines[place] = cosine
    for word in words:
        dense[word] = 0
