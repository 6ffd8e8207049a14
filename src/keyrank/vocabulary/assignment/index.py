"""What is learned from tagged documents: a linear classifier, the documents themselves, and each concept's history."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from keyrank.compiled import inner, kernel, single
from keyrank.compiled.hashing import find_all, index_of, prefetch_ahead
from keyrank.compiled.lanes import prefetch
from keyrank.compiled.matrix import unit_rows
from keyrank.compiled.sparse import Sparse
from keyrank.records import Array, Floats, Hashes, Ints, owners
from keyrank.vocabulary.assignment.texts import Bags, Texts

CONCEPTS_A_TERM, DOCUMENTS_A_TERM = 64, 120
"""Only so many of a term's strongest links are kept, which bounds the time that a document takes."""
EPOCHS, RATE, FIRST_WEIGHT = 3, 0.6, 30.0
CACHE_LINE = 16
"""In numbers of 32 bits."""
BYTE_SCALE = 300
"""A unit vector is stored as this multiple of it in int8."""
HISTORY = ("uses", "is_unseen", "times_named", "right_when_named", "named_when_right")


class Index(NamedTuple):
    digests: Hashes
    """Of the terms."""
    idf: Floats
    weights: Sparse
    """From a term to concepts: the weights of a logistic regression for each concept."""
    affinity: Floats
    """Beside each of `weights`, the term's place in the concept's TF-IDF centroid."""
    bias: Floats
    postings: Sparse
    """From a term to documents."""
    gold: Sparse
    """From a document to its concepts."""
    history: Floats
    """A row of `HISTORY` for each concept."""
    mean: Floats
    """Of the documents' meanings, which is taken from each."""
    meanings: Array
    """Of the documents, as `centroids` are of the concepts that have any, in int8."""
    centroids: Array
    centroid_row: Ints
    """For each concept. The last row is zeros."""

    @classmethod
    def of(cls, texts: Texts, gold: Sparse, concepts: int) -> Self:
        size = len(gold.offsets) - 1
        digests, counts = np.unique(texts.bags.digest, return_counts=True)
        idf = np.log((size + 1) / (counts + 0.5)).astype(np.float32)
        terms = tf_idf(texts.bags, index_of(digests), idf)
        matrix, answers = _matrix(terms, len(digests)), _matrix(gold, concepts)
        uses = np.bincount(gold.column, minlength=concepts)
        sums = sparse.csr_array(matrix.T @ answers)
        sums.data /= np.sqrt(np.bincount(sums.indices, sums.data**2, concepts))[sums.indices].astype(np.float32)
        centroids = _strongest(sums, sums.data * uses[sums.indices] ** 0.5, CONCEPTS_A_TERM)
        weights = centroids._replace(weight=centroids.weight * np.float32(FIRST_WEIGHT))
        bias = np.log((uses + 0.2) / (size - uses + 1)).astype(np.float32) - 1
        random = np.random.default_rng(0)
        _fit_weights(terms, gold, np.concatenate([random.permutation(size) for _ in range(EPOCHS)]), weights, bias)
        postings, mean = sparse.csr_array(matrix.T), texts.meaning.sum(0) / np.float32(size + 5)
        meanings, used = centred(texts.meaning, mean), np.flatnonzero(uses)
        return cls(
            digests=digests,
            idf=idf,
            weights=weights,
            affinity=centroids.weight,
            bias=bias,
            postings=_strongest(postings, postings.data, DOCUMENTS_A_TERM),
            gold=gold,
            history=_history(uses, _matrix(texts.named, concepts), answers),
            mean=mean,
            meanings=as_bytes(meanings),
            centroids=as_bytes(centred(np.vstack([answers.T.tocsr()[used] @ meanings, 0 * mean]), 0 * mean)),
            centroid_row=np.where(uses > 0, np.cumsum(uses > 0) - 1, len(used)).astype(np.int32),
        )


def tf_idf(bags: Bags, table: Hashes, idf: Floats) -> Sparse:
    """Unit rows, in which a term that is not in `table` takes its share as the rarest would."""
    return _weigh(bags, find_all(table, bags.digest), idf, float(idf.max(initial=1)))


@kernel
def _weigh(bags: Bags, column: Ints, idf: Floats, rarest: float) -> Sparse:
    out = Sparse(np.zeros(len(bags.offsets), np.int32), np.empty(len(column), np.int32), np.empty_like(bags.uses))
    count = 0
    for document in range(len(bags.offsets) - 1):
        squares = 1e-9
        for term in range(bags.offsets[document], bags.offsets[document + 1]):
            weight = np.sqrt(bags.uses[term]) * (idf[column[term]] if column[term] >= 0 else rarest)
            out.column[count], out.weight[count] = column[term], weight
            squares, count = squares + weight * weight, count + (column[term] >= 0)
        for place in range(out.offsets[document], count):
            out.weight[place] /= np.sqrt(squares)
        out.offsets[document + 1] = count
    return Sparse(out.offsets, out.column[:count], out.weight[:count])


def centred(vectors: Floats, mean: Floats) -> Floats:
    """Unit rows. One of zeros stays so."""
    moved = (vectors - mean) * vectors.any(1, keepdims=True)
    return np.asarray(unit_rows(moved), np.float32)


def as_bytes(vectors: Floats) -> Array:
    return np.asarray((vectors * BYTE_SCALE).round().clip(-127, 127).astype(np.int8))


def _matrix(rows: Sparse, columns: int) -> sparse.csr_array:
    return sparse.csr_array((rows.weight, rows.column, rows.offsets), (len(rows.offsets) - 1, columns), copy=True)


def _strongest(matrix: sparse.csr_array, strength: Array, most: int) -> Sparse:
    row = owners(matrix.indptr)
    order = np.argsort(row - strength / (2.0 * strength.max(initial=1)), kind="stable")
    kept = np.sort(order[np.arange(len(row)) - matrix.indptr[row] < most])
    return Sparse.of(matrix.shape[0], row[kept], matrix.indices[kept], matrix.data[kept])


def _history(uses: Array, named: sparse.csr_array, answers: sparse.csr_array) -> Floats:
    """Each share is drawn towards that of all concepts."""
    times, right = named.sum(0), (named * answers).sum(0)
    precision, recall = ((right + 2 * (right.sum() + 0.5) / (n.sum() + 1)) / (n + 2) for n in (times, uses))
    columns = np.log1p(uses), uses == 0, np.log1p(times), np.log(precision), np.log(recall)
    return np.ascontiguousarray(np.array(columns, np.float32).T)


@kernel
def _fit_weights(terms: Sparse, gold: Sparse, order: Array, weights: Sparse, bias: Floats) -> None:
    """AdaGrad on the logistic loss, over the concepts that a document's terms are linked to."""
    squares, sums = np.zeros(len(weights.weight), np.float32), np.zeros(len(bias), np.float32)
    reached, is_gold = np.empty(len(bias) + 1, np.int32), np.zeros(len(bias), np.uint8)
    for document in order:
        count = accumulate(terms, document, weights, weights.weight, sums, reached)
        for concept in gold.column[gold.offsets[document] : gold.offsets[document + 1]]:
            is_gold[concept] = 1
        for concept in reached[:count]:
            sums[concept] = 1 / (1 + np.exp(-sums[concept] - bias[concept])) - is_gold[concept]
        for place in range(terms.offsets[document], terms.offsets[document + 1]):
            term = terms.column[place]
            for link in range(weights.offsets[term], weights.offsets[term + 1]):
                gradient = sums[weights.column[link]] * terms.weight[place]
                squares[link] += gradient * gradient
                weights.weight[link] -= RATE * gradient / np.sqrt(squares[link] + 0.01)
        for concept in reached[:count]:
            sums[concept] = 0
        for concept in gold.column[gold.offsets[document] : gold.offsets[document + 1]]:
            is_gold[concept] = 0


@inner
def accumulate(terms: Sparse, document: int, links: Sparse, values: Floats, sums: Floats, reached: Ints) -> int:
    """Add a document's row times a matrix to `sums`, which are zeros, and list the columns that it reaches."""
    count = 0
    for place in range(terms.offsets[document], terms.offsets[document + 1]):
        term, weight = terms.column[place], terms.weight[place]
        prefetch_ahead(links.offsets, terms.column, place, 0)
        coming = terms.column[min(place + 3, len(terms.column) - 1)]
        for link in range(links.offsets[coming], links.offsets[coming + 1], CACHE_LINE):
            prefetch(links.column, link)
            prefetch(values, link)
        for own in range(np.uint32(links.offsets[term]), np.uint32(links.offsets[term + 1])):
            column = np.uint32(links.column[own])
            reached[np.uint32(count)], count = column, count + (sums[column] == 0)
            total = sums[column] + weight * values[own]
            sums[column] = total if total != 0 else single(1e-30)  # Zero is for a column that has not been reached.
    return count
