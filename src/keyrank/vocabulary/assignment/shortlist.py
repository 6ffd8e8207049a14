"""The concepts that may suit each document, and the signals by which a network then scores them."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel, signed, single
from keyrank.compiled.hashing import index_of
from keyrank.compiled.lanes import prefetch
from keyrank.compiled.matrix import dot
from keyrank.compiled.rows import log, write
from keyrank.compiled.sparse import Sparse
from keyrank.records import Array, Floats, Hashes, Ints, owners
from keyrank.text.meaning import meanings_of
from keyrank.vocabulary.assignment.index import BYTE_SCALE, HISTORY, Index, accumulate, as_bytes, centred, tf_idf
from keyrank.vocabulary.assignment.texts import NAME_SIGNALS, Texts, bags_of
from keyrank.vocabulary.subjects import Subjects

BY_WEIGHTS, BY_NEIGHBOURS, BY_LABEL, BY_NAME, NEIGHBOURS = 20, 20, 8, 24, 32
MOST = BY_WEIGHTS + BY_NEIGHBOURS + BY_LABEL + BY_NAME
LABELS_A_TERM = 60
"""A term of more labels than this finds none of them."""
RELATIVE = ("odds", "affinity", "votes", "near_centroid", "near_label")
"""Each is also given as its distance from the best in the shortlist."""
SIGNALS = (
    *RELATIVE,
    *("log_votes", "nearest_voter", "label_share", "label_terms", "terms", "nearest_document", "documents", "gold"),
    *HISTORY,
    *NAME_SIGNALS,
    *(f"{name}_gap" for name in RELATIVE),
)
WIDTH, GAPS = len(SIGNALS), len(RELATIVE)


class Labels(NamedTuple):
    """What the preferred labels say, so that a concept without examples is found too."""

    table: Hashes
    shares: Sparse
    """From a term to concepts: its share of the label."""
    lengths: Floats
    meanings: Array

    @classmethod
    def of(cls, subjects: Subjects, width: int, has_meaning: bool) -> Self:
        read, size = subjects.analysis, len(subjects.labels)
        bags = bags_of(read.tokens, read.words.traits, read.keys)
        concept = owners(bags.offsets[: size + 1])
        digests, term, counts = np.unique(bags.digest[: len(concept)], return_inverse=True, return_counts=True)
        rarity, kept = np.log(2 + size / counts[term]), counts[term] <= LABELS_A_TERM
        share = rarity / np.bincount(concept, rarity, size)[concept]
        meanings = meanings_of(subjects.language.analyze(subjects.labels)) if width and has_meaning else None
        return cls(
            index_of(digests),
            Sparse.of(len(digests), term[kept], concept[kept], share[kept]),
            np.log1p(np.bincount(concept, minlength=size)).astype(np.float32),
            np.zeros((size, width), np.int8) if meanings is None else as_bytes(meanings),
        )


class Shortlist(NamedTuple):
    offsets: Ints
    concept: Ints
    named: Ints
    """Its place in `Texts.named`, or -1."""
    signals: Floats


class Scratch(NamedTuple):
    """Sums that are zeros between documents, and the places where they are not."""

    sums: Floats
    """A row each for the weights, the affinities, the votes, the nearest voters and the labels."""
    reached: Ints
    similarity: Floats
    documents: Ints
    place: Ints
    """For each concept, its row in the shortlist plus one."""
    best: Ints
    values: Floats


def shortlist(texts: Texts, index: Index, table: Hashes, labels: Labels) -> Shortlist:
    """`table` is that of the index's terms."""
    own = tf_idf(texts.bags, labels.table, np.ones(len(labels.shares.offsets) - 1, np.float32))
    in_labels = own._replace(weight=np.ones_like(own.weight))
    terms = tf_idf(texts.bags, table, index.idf)
    return _shortlist(texts._replace(meaning=centred(texts.meaning, index.mean)), terms, in_labels, index, labels)


@kernel
def _shortlist(texts: Texts, terms: Sparse, in_labels: Sparse, index: Index, labels: Labels) -> Shortlist:
    size, concepts, known = len(texts.meaning), len(index.bias), len(index.meanings)
    room = size * min(MOST, concepts)
    places, rows = np.empty((2, room), np.int32), np.empty((room, WIDTH), np.float32)
    out = Shortlist(np.zeros(size + 1, np.int32), places[0], places[1], rows)
    scratch = Scratch(
        np.zeros((5, concepts), np.float32),
        np.empty((3, concepts + 1), np.int32),
        np.zeros(known, np.float32),
        np.empty(known + 1, np.int32),
        np.zeros(concepts, np.int32),
        np.empty(MOST, np.int32),
        np.empty(MOST, np.float32),
    )
    for document in range(size):
        out.offsets[document + 1] = _list_document(texts, terms, in_labels, index, labels, document, scratch, out)
    count = out.offsets[size]
    return Shortlist(out.offsets, out.concept[:count], out.named[:count], out.signals[:count])


@inner
def _list_document(
    texts: Texts,
    terms: Sparse,
    in_labels: Sparse,
    index: Index,
    labels: Labels,
    document: int,
    scratch: Scratch,
    out: Shortlist,
) -> int:
    sums, reached, meaning, first = scratch.sums, scratch.reached, texts.meaning[document], out.offsets[document]
    accumulate(terms, document, index.weights, index.affinity, sums[1], reached[0])
    weighed = accumulate(terms, document, index.weights, index.weights.weight, sums[0], reached[0])
    voted, nearest = _vote(terms, document, meaning, index, scratch)
    labelled = accumulate(in_labels, document, labels.shares, labels.shares.weight, sums[4], reached[2])
    for concept in reached[0, :weighed]:
        sums[0, concept] += index.bias[concept]

    count = signed(first)
    named = texts.named.offsets[document], texts.named.offsets[document + 1]
    for place in range(named[0], min(named[1], named[0] + BY_NAME)):
        count = _add(texts.named.column[place], place, scratch, out, count)
    count = _add_best(sums[0], reached[0, :weighed], BY_WEIGHTS, scratch, out, count)
    count = _add_best(sums[2], reached[1, :voted], BY_NEIGHBOURS, scratch, out, count)
    count = _add_best(sums[4], reached[2, :labelled], BY_LABEL, scratch, out, count)
    for place in range(named[0] + BY_NAME, named[1]):
        if scratch.place[texts.named.column[place]]:
            out.named[scratch.place[texts.named.column[place]] - 1] = place

    for concept in out.concept[first:count]:
        prefetch(index.history, concept)
        _prefetch_row(index.centroids[index.centroid_row[concept]])
        _prefetch_row(labels.meanings[concept])
    known, length = len(index.meanings), texts.bags.offsets[document + 1] - texts.bags.offsets[document]
    for row in range(first, count):
        concept, signals = out.concept[row], out.signals[row]
        relative = (
            sums[0, concept] if sums[0, concept] else index.bias[concept],
            sums[1, concept],
            sums[2, concept],
            dot(meaning, index.centroids[index.centroid_row[concept]]) / BYTE_SCALE,
            dot(meaning, labels.meanings[concept]) / BYTE_SCALE,
        )
        own = log(sums[2, concept] + 0.003), sums[3, concept], sums[4, concept], labels.lengths[concept]
        whole = log(length + 1), nearest, log(known + 1), log((len(index.gold.column) + 1) / (known + 1))
        at = write(signals, write(signals, write(signals, 0, relative), own), whole)
        for value in index.history[concept]:
            signals[at], at = value, at + 1
        for column in range(texts.signals.shape[1]):
            signals[at + column] = texts.signals[out.named[row], column] if out.named[row] >= 0 else 0
        scratch.place[concept] = 0
    for column in range(GAPS):
        best = single(-np.inf)
        for row in range(first, count):
            best = max(best, out.signals[row, column])
        for row in range(first, count):
            out.signals[row, WIDTH - GAPS + column] = best - out.signals[row, column]
    for concept in reached[0, :weighed]:
        sums[0, concept] = sums[1, concept] = 0
    for concept in reached[1, :voted]:
        sums[2, concept] = sums[3, concept] = 0
    for concept in reached[2, :labelled]:
        sums[4, concept] = 0
    return count


@inner
def _vote(terms: Sparse, document: int, meaning: Floats, index: Index, scratch: Scratch) -> tuple[int, float]:
    """The documents that share most terms vote for their concepts, each by how near it is in terms and meaning."""
    reached = accumulate(terms, document, index.postings, index.postings.weight, scratch.similarity, scratch.documents)
    votes, voters, count, total, nearest = scratch.sums[2], scratch.sums[3], 0, 1e-9, 0.0
    neighbours = scratch.best[: _best(scratch.similarity, scratch.documents[:reached], NEIGHBOURS, scratch)]
    for other in neighbours:
        _prefetch_row(index.meanings[other])
    for other in neighbours:
        near = (scratch.similarity[other] + max(dot(meaning, index.meanings[other]) / BYTE_SCALE, 0.01)) / 2
        total, nearest = total + near**4, max(nearest, near)
        for concept in index.gold.column[index.gold.offsets[other] : index.gold.offsets[other + 1]]:
            scratch.reached[1, count], count = concept, count + (votes[concept] == 0)
            votes[concept], voters[concept] = votes[concept] + near**4 + 1e-20, max(voters[concept], near)
    for concept in scratch.reached[1, :count]:
        votes[concept] /= total
    for other in scratch.documents[:reached]:
        scratch.similarity[other] = 0
    return count, nearest


@inner
def _prefetch_row(row: Array) -> None:
    for column in range(0, len(row), 64):
        prefetch(row, column)


@inner
def _best(values: Floats, items: Ints, most: int, scratch: Scratch) -> int:
    """Put the `most` items of highest value in `scratch.best`, in order, and return how many there are."""
    count, least = 0, single(-np.inf)
    for item in items:
        if values[np.uint32(item)] > least:
            count = min(count + 1, most)
            place = count - 1
            while place > 0 and scratch.values[place - 1] < values[item]:
                scratch.values[place], scratch.best[place] = scratch.values[place - 1], scratch.best[place - 1]
                place -= 1
            scratch.values[place], scratch.best[place] = values[item], item
            least = scratch.values[most - 1] if count == most else least
    return count


@inner
def _add_best(values: Floats, concepts: Ints, most: int, scratch: Scratch, out: Shortlist, count: int) -> int:
    for concept in scratch.best[: _best(values, concepts, most, scratch)]:
        count = _add(concept, -1, scratch, out, count)
    return count


@inner
def _add(concept: int, named: int, scratch: Scratch, out: Shortlist, count: int) -> int:
    if scratch.place[concept]:
        return count
    out.concept[count], out.named[count], scratch.place[concept] = concept, named, count + 1
    return count + 1
