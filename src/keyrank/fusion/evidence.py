"""What the signals of a phrase are read from: facts about each word, token and document, gathered once."""

from typing import NamedTuple

import numpy as np

from keyrank.batch import Batch
from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.matrix import add_scaled, dot
from keyrank.fusion.rows import log
from keyrank.graph.cooccurrence import cooccurrence
from keyrank.graph.pagerank import pagerank
from keyrank.graph.similarity import normalize
from keyrank.graph.words import content_words, inverse_positions
from keyrank.records import (
    ADJ,
    ADP,
    AUX,
    CONJ,
    DET,
    GERUND,
    LETTER,
    LINK,
    NOUN,
    NUM,
    OTHER,
    PARAGRAPH,
    PARTICIPLE,
    PROPN,
    VAGUE,
    VERB,
    Candidates,
    Floats,
    Ints,
    Scores,
    Tokens,
    Words,
)

WINDOW, DAMPING, ROUNDS = 10, 0.85, 4
LONGEST_TITLE = 40
"""In tokens. A longer first paragraph is no title, and its first sentence stands in."""

# The columns of Evidence.facts.
FREQUENCY, RANK, TOPICALITY, TITLE_LIKENESS, EARLIEST, WEIGHT = range(6)
# What a token is to a phrase next to it.
(
    EDGE,
    NOMINAL,
    ADJECTIVE,
    VERBAL,
    NUMBER,
    ARTICLE,
    LINKING,
    PREPOSITION,
    PREDICATE,
    LISTING,
    BRACKET,
    QUOTE,
    STOPPING,
    REST,
) = range(14)
ROLES = 14


class Evidence(NamedTuple):
    vertex: Ints
    """For each token of a candidate, its row in `facts`."""
    role: Ints
    """For each token."""
    facts: Floats
    """For each distinct word of a document."""
    title_end: Ints
    """For each document, the token after its title."""
    topics: Floats
    """For each document, the unit vectors of the whole and of its title."""
    container: Ints
    """For each phrase, the most mentions of a phrase that is it and one more word."""
    parts: Ints
    """For each phrase, the most mentions of it less its first word, and less its last."""


def gather(batch: Batch, vectors: Floats) -> Evidence:
    words = content_words(batch)
    restart = inverse_positions(words, batch.tokens.offsets)
    ranks = pagerank(words.offsets, cooccurrence(words, WINDOW), restart, DAMPING, rounds=ROUNDS)
    return _gather(batch.tokens, batch.words, batch.candidates, words, ranks, vectors)


@kernel
def _gather(
    tokens: Tokens, words: Words, phrases: Candidates, vertices: Candidates, ranks: Scores, vectors: Floats
) -> Evidence:
    documents = len(tokens.offsets) - 1
    evidence = Evidence(
        np.empty(len(tokens.tag), np.int32),
        np.empty(len(tokens.tag), np.int32),
        np.empty((len(ranks), 6), np.float32),
        np.empty(documents, np.int32),
        np.zeros((2 * documents, vectors.shape[1]), np.float32),
        np.zeros(len(phrases.first), np.int32),
        np.zeros(2 * len(phrases.first), np.int32),
    )
    _find_nesting(phrases, evidence, np.zeros(len(tokens.tag) + 1, np.int32))
    for mention in range(len(vertices.phrase)):
        evidence.vertex[vertices.mentions.start[mention]] = vertices.phrase[mention]
    for token in range(len(tokens.tag)):
        evidence.role[token] = _role(tokens, words, token)
    for document in range(documents):
        evidence.title_end[document] = _title_end(tokens, tokens.offsets[document], tokens.offsets[document + 1])
        _describe_words(tokens, words, vertices, ranks, vectors, document, evidence)
    return evidence


@inner
def _role(tokens: Tokens, words: Words, token: int) -> int:
    tag, word = tokens.tag[token], tokens.word[token]
    if tag == NOUN or tag == PROPN:
        return NOMINAL
    if tag == ADJ:
        return ARTICLE if words.traits[word] & VAGUE else ADJECTIVE
    if tag == GERUND or tag == PARTICIPLE:
        return VERBAL
    if tag == VERB or tag == AUX:
        return PREDICATE
    if tag == NUM:
        return NUMBER
    if tag == DET:
        return ARTICLE
    if tag == LINK:
        return LINKING
    if tag == ADP:
        return PREPOSITION
    if tag == CONJ:
        return LISTING
    if tag != OTHER or tokens.flags[token] & LETTER or words.text.offsets[word] == words.text.offsets[word + 1]:
        return REST
    sign = words.text.chars[words.text.offsets[word]]
    if sign == ord(",") or sign == ord(";"):
        return LISTING
    if sign == ord("(") or sign == ord(")") or sign == ord("["):
        return BRACKET
    return QUOTE if sign == ord('"') or sign == ord("'") or sign == ord("`") else STOPPING


@inner
def _title_end(tokens: Tokens, first: int, last: int) -> int:
    end = first
    for token in range(first + 1, min(last, first + LONGEST_TITLE)):
        if tokens.flags[token] & PARAGRAPH:
            return token
        end = token if tokens.sentence[token] == 0 else end
    return min(end + 1, last)


@inner
def _describe_words(
    tokens: Tokens,
    words: Words,
    vertices: Candidates,
    ranks: Scores,
    vectors: Floats,
    document: int,
    evidence: Evidence,
) -> None:
    first, last = vertices.offsets[document], vertices.offsets[document + 1]
    whole, title = evidence.topics[2 * document], evidence.topics[2 * document + 1]
    for vertex in range(first, last):
        token = vertices.mentions.start[vertices.first[vertex]]
        word, facts = tokens.word[token], evidence.facts[vertex]
        rarity = min(max(6.5 - words.zipf[word], 0.0), 3.5)
        facts[FREQUENCY] = log(vertices.count[vertex])
        facts[RANK] = log(ranks[vertex] * (last - first) + 1e-3)
        facts[EARLIEST] = log(token - tokens.offsets[document] + 1)
        facts[WEIGHT] = log(vertices.count[vertex] * (rarity + 0.1))
        add_scaled(whole, vectors[word], rarity * vertices.count[vertex])
        if token < evidence.title_end[document]:
            add_scaled(title, vectors[word], rarity)
    normalize(whole)
    normalize(title)
    for vertex in range(first, last):
        vector = vectors[tokens.word[vertices.mentions.start[vertices.first[vertex]]]]
        evidence.facts[vertex, TOPICALITY] = dot(vector, whole)
        evidence.facts[vertex, TITLE_LIKENESS] = dot(vector, title)


@inner
def _find_nesting(phrases: Candidates, evidence: Evidence, ending_at: Ints) -> None:
    """Mentions come in order, so the one before with the same start is shorter, and with the same end longer."""
    mentions = phrases.mentions
    for mention in range(len(phrases.phrase)):
        phrase, end = signed(phrases.phrase[mention]), mentions.end[mention]
        if mention and mentions.start[mention - 1] == mentions.start[mention]:
            _note_nesting(phrases.count, phrase, phrases.phrase[mention - 1], 1, evidence)
        if ending_at[end]:
            _note_nesting(phrases.count, ending_at[end] - 1, phrase, 0, evidence)
        ending_at[end] = phrase + 1


@inner
def _note_nesting(counts: Ints, longer: int, shorter: int, side: int, evidence: Evidence) -> None:
    evidence.container[shorter] = max(evidence.container[shorter], counts[longer])
    evidence.parts[2 * longer + side] = max(evidence.parts[2 * longer + side], counts[shorter])
