"""Phrase vectors, and edges between phrases that mean nearly the same."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.heap import heapify, pop
from keyrank.compiled.lanes import LANES
from keyrank.compiled.matrix import add_scaled, dot, layer, scale, transpose
from keyrank.graph.cooccurrence import new_graph, trimmed
from keyrank.limits import SHORTLIST
from keyrank.records import Candidates, Floats, Graph, Ints, Mask, Mentions, Scores, Tokens
from keyrank.text.batch import CandidateBatch
from keyrank.text.phrases.content_words import content_tokens
from keyrank.text.vectors.built_in import WordVectors

ROWS = 48


def word_vectors(batch: CandidateBatch, source: WordVectors | None = None) -> Floats:
    """A row for each word of the batch, filled for nouns, adjectives and the words of candidates."""
    wanted = words_in(batch.candidates.mentions, batch.tokens, len(batch.words.entry))
    return (batch.vectors if source is None else source).embed(batch.words, wanted)


@kernel
def words_in(mentions: Mentions, tokens: Tokens, size: int) -> Mask:
    wanted, is_content = np.zeros(size, np.bool_), content_tokens(tokens, mentions)
    for token in range(len(is_content)):
        wanted[tokens.word[token]] |= is_content[token]
    return wanted


@kernel
def phrase_vectors(candidates: Candidates, word: Ints, vectors: Floats, phrases: Ints) -> Floats:
    out = np.empty((len(phrases), vectors.shape[1]), np.float32)
    for row in range(len(phrases)):
        set_phrase_vector(out[row], candidates, word, vectors, phrases[row])
    return out


@inner
def set_phrase_vector(out: Floats, candidates: Candidates, word: Ints, vectors: Floats, phrase: int) -> None:
    """The sum of a phrase's words' vectors, scaled to length 1. A sum of zero stays zero."""
    scale(out, vectors[word[candidates.mentions.start[candidates.first[phrase]]]], 1.0)
    mention = candidates.first[phrase]
    for token in range(candidates.mentions.start[mention] + 1, candidates.mentions.end[mention]):
        add_scaled(out, vectors[word[token]], 1.0)
    normalize(out)


@inner
def normalize(vector: Floats) -> None:
    length = np.sqrt(dot(vector, vector))
    scale(vector, vector, 1 / length if length > 0 else 0.0)


def neighbours(batch: CandidateBatch, priority: Scores, threshold: float) -> Graph:
    """An edge between each two phrases whose cosine is at least `threshold`, weighted by it.

    Only a document's `SHORTLIST` phrases of highest `priority` get neighbours, which bounds the work on a book.
    """
    offsets, phrases = shortlist(batch.candidates.offsets, priority, SHORTLIST)
    vectors = phrase_vectors(batch.candidates, batch.tokens.word, word_vectors(batch), phrases)
    return similar_pairs(offsets, phrases, vectors, float(threshold))


@kernel
def shortlist(offsets: Ints, priority: Scores, size: int) -> tuple[Ints, Ints]:
    """The `size` items of highest priority in each document, in their own order, with their offsets."""
    kept_offsets, kept = np.zeros(len(offsets), np.int32), np.empty(len(priority), np.int32)
    heap, is_kept = np.empty(len(priority), np.int32), np.zeros(len(priority), np.uint8)
    count = 0
    for document in range(len(offsets) - 1):
        first, last = offsets[document], offsets[document + 1]
        if last - first > size:
            length = heapify(heap, priority, first, last)
            for taken in range(min(size, length)):
                is_kept[pop(heap, priority, length - taken)] = 1
        for item in range(first, last):
            if is_kept[item] or last - first <= size:
                kept[count] = item
                count += 1
        kept_offsets[document + 1] = count
    return kept_offsets, kept[:count]


@kernel
def similar_pairs(offsets: Ints, vertices: Ints, vectors: Floats, threshold: float) -> Graph:
    """Link the `vertices` of each document whose unit `vectors` have a product of at least `threshold`."""
    largest = pairs = 0
    for document in range(len(offsets) - 1):
        size = signed(offsets[document + 1] - offsets[document])
        largest, pairs = max(largest, size), pairs + size * (size - 1) // 2
    graph = new_graph(len(offsets) - 1, pairs)  # Pages that are never written take no memory.
    panels = np.empty((largest // LANES + 1, vectors.shape[1], LANES), np.float32)
    products = np.zeros((ROWS + 1, len(panels) * LANES), np.float32)  # The last row stays 0, as the bias.
    for document in range(len(offsets) - 1):
        first, last, count = offsets[document], offsets[document + 1], graph.offsets[document]
        count = _link_similar(vertices[first:last], vectors[first:last], threshold, panels, products, graph, count)
        graph.offsets[document + 1] = count
    return trimmed(graph)


@inner
def _link_similar(
    vertices: Ints, vectors: Floats, threshold: float, panels: Floats, products: Floats, graph: Graph, count: int
) -> int:
    size, depth = vectors.shape
    transpose(vectors, panels)
    least = np.float32(threshold)
    for start in range(0, size, ROWS):
        end = min(start + ROWS, size)
        layer(vectors[start:end], depth, end - start, panels[: -(-end // LANES)], products[ROWS], -1.0, 1.0, products)
        for row in range(start, end):
            earlier = products[row - start][:row]
            hits = 0
            for column in range(len(earlier)):  # Most rows have no hit, and counting is many times faster.
                hits += earlier[column] >= least
            column = 0
            while hits:
                if earlier[column] >= least:
                    graph.source[count], graph.target[count] = vertices[column], vertices[row]
                    graph.weight[count] = earlier[column]
                    count, hits = count + 1, hits - 1
                column += 1
    return count


@kernel
def edge_cosines(graph: Graph, vectors: Floats) -> Floats:
    """For each edge, the product of its ends' unit `vectors`."""
    cosines = np.empty(len(graph.weight), np.float32)
    for edge in range(len(cosines)):
        cosines[edge] = dot(vectors[graph.source[edge]], vectors[graph.target[edge]])
    return cosines
