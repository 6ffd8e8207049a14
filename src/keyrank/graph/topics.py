"""Topics, which are groups of phrases that share words, and edges weighted by distance in the text."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.graph.cooccurrence import new_graph, trimmed
from keyrank.graph.similarity import shortlist
from keyrank.records import Candidates, Graph, Ints, Scores
from keyrank.text.batch import CandidateBatch

MOST_PHRASES = 300
"""How many of a document's phrases are grouped and ranked: the most frequent, and among equals the earliest."""
REACH = 500
"""To how many of the mentions before it a mention is linked."""
UNIT = 720_720
"""Overlaps are whole multiples of 1 / UNIT, so that their sums are exact and equal averages tie."""


class Topics(NamedTuple):
    offsets: Ints
    phrase: Ints
    """The phrases that take part, in order of first mention."""
    leader: Ints
    """For each of them, the index in `phrase` of its topic's first phrase."""


def find_topics(batch: CandidateBatch, overlap: float) -> Topics:
    """Cluster phrases by average linkage, while two clusters' mean Jaccard overlap of words is at least `overlap`.

    Of equally close pairs, the earliest merges first.
    """
    phrases = batch.candidates
    priority = phrases.count + batch.eligible * float(len(phrases.phrase))
    offsets, chosen = shortlist(phrases.offsets, priority, MOST_PHRASES)
    words = _distinct_words(phrases, chosen, batch.tokens.word, batch.keys.variant)
    return Topics(offsets, chosen, _cluster(offsets, *words, len(batch.keys.variant), float(round(overlap * UNIT))))


@kernel
def _distinct_words(phrases: Candidates, chosen: Ints, word: Ints, variant: Ints) -> tuple[Ints, Ints]:
    """The words of the chosen phrases end to end, and their offsets."""
    starts, ends = phrases.mentions.start, phrases.mentions.end
    room = 0
    for phrase in chosen:
        room += ends[phrases.first[phrase]] - starts[phrases.first[phrase]]
    words, offsets = np.empty(room, np.int32), np.zeros(len(chosen) + 1, np.int32)
    last_seen, count = np.zeros(len(variant), np.int32), 0
    for row in range(len(chosen)):
        for token in range(starts[phrases.first[chosen[row]]], ends[phrases.first[chosen[row]]]):
            words[count] = key = variant[word[token]]
            count += last_seen[key] != row + 1
            last_seen[key] = row + 1
        offsets[row + 1] = count
    return words, offsets


@kernel
def _cluster(offsets: Ints, words: Ints, word_offsets: Ints, vocabulary: int, least: float) -> Ints:
    leader, is_held = np.empty(offsets[-1], np.int32), np.zeros(vocabulary, np.int32)
    for document in range(len(offsets) - 1):
        first, size = signed(offsets[document]), offsets[document + 1] - offsets[document]
        sums, own = np.empty((size, size)), leader[first : first + size]
        _overlaps(words, word_offsets[first : first + size + 1], is_held, sums)
        _agglomerate(sums, least, own, np.empty(size), np.empty(size, np.int32), np.empty(size))
        for row in range(size):  # A phrase points to an earlier one of its topic, or to itself.
            own[row] = first + row if own[row] == row else own[own[row]]
    return leader


@inner
def _overlaps(words: Ints, offsets: Ints, is_held: Ints, out: Scores) -> None:
    for row in range(len(out)):
        for place in range(offsets[row], offsets[row + 1]):
            is_held[words[place]] = 1
        for other in range(row + 1):
            shared = 0
            for place in range(offsets[other], offsets[other + 1]):
                shared += is_held[words[place]]
            either = offsets[row + 1] - offsets[row] + offsets[other + 1] - offsets[other] - shared
            out[row, other] = out[other, row] = shared * UNIT // either if shared else 0
        for place in range(offsets[row], offsets[row + 1]):
            is_held[words[place]] = 0


@inner
def _agglomerate(sums: Scores, least: float, parent: Ints, sizes: Scores, partner: Ints, mean: Scores) -> None:
    """Merge clusters, each into an earlier `parent`. A cluster's `partner` is the closest later one, at `mean`."""
    for row in range(len(sums)):
        parent[row], sizes[row] = row, 1
    for row in range(len(sums)):
        partner[row], mean[row] = _closest(sums, sizes, row)
    for _ in range(len(sums) - 1):
        kept = 0
        for row in range(len(sums)):
            kept = row if mean[row] > mean[kept] else kept
        if mean[kept] < least:
            break
        gone = partner[kept]
        parent[gone], mean[gone], sizes[kept], sizes[gone] = kept, -1, sizes[kept] + sizes[gone], 0
        for row in range(len(sums)):
            sums[kept, row] = sums[row, kept] = sums[kept, row] + sums[gone, row]
        for row in range(gone):  # A merged cluster is never closer than both of its parts were.
            if mean[row] >= least and (partner[row] == kept or partner[row] == gone):
                partner[row], mean[row] = _closest(sums, sizes, row)


@inner
def _closest(sums: Scores, sizes: Scores, row: int) -> tuple[int, float]:
    partner, best = row, -1.0
    for other in range(row + 1, len(sums)):
        if sums[row, other] > 0 and sizes[other] > 0 and sums[row, other] / (sizes[row] * sizes[other]) > best:
            partner, best = other, sums[row, other] / (sizes[row] * sizes[other])
    return partner, best


@kernel
def closeness(phrases: Candidates, vertex: Ints, offsets: Ints) -> Graph:
    """An edge between each two vertices, weighted by the sum of 1 / distance in tokens over pairs of their mentions.

    `vertex` is that of each phrase, or -1, and `offsets` delimits each document's vertices.
    """
    pairs, mentions = 0, phrases.mentions
    for document in range(len(offsets) - 1):
        pairs += signed(offsets[document + 1] - offsets[document]) ** 2 // 2
    graph = new_graph(len(offsets) - 1, pairs + 1)
    owner, place = np.empty(len(phrases.phrase), np.uint32), np.empty(len(phrases.phrase))
    for document in range(len(offsets) - 1):
        first, size, count = offsets[document], offsets[document + 1] - offsets[document], 0
        for mention in range(mentions.offsets[document], mentions.offsets[document + 1]):
            owner[count], place[count] = vertex[phrases.phrase[mention]] - first, mentions.start[mention]
            count += vertex[phrases.phrase[mention]] >= 0
        weights = np.zeros((size, size))
        _add_inverse_distances(owner[:count], place[:count], weights)
        graph.offsets[document + 1] = _list_edges(weights, first, graph, graph.offsets[document])
    return trimmed(graph)


@inner
def _add_inverse_distances(owner: Ints, place: Scores, weights: Scores) -> None:
    for mention in range(len(owner)):
        row, behind = weights[owner[mention]], max(mention - REACH, 0)
        owners, places = owner[behind:mention], place[behind:mention]
        for other in range(len(owners)):
            row[owners[other]] += 1 / max(place[mention] - places[other], 1.0)


@inner
def _list_edges(weights: Scores, first: int, graph: Graph, count: int) -> int:
    # By diagonals, so that consecutive edges rarely share a vertex and the walk's sums need not wait.
    for step in range(1, len(weights)):
        for row in range(len(weights) - step):
            weight = weights[row, row + step] + weights[row + step, row]
            graph.source[count], graph.target[count], graph.weight[count] = first + row, first + row + step, weight
            count += weight > 0
    return count
