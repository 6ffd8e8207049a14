"""What the signals of a phrase are read from: word_signals about each word, token and document, gathered once."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.lanes import LANES
from keyrank.fusion.signals.language import LanguageFeatures
from keyrank.fusion.signals.tokens import mark_tokens
from keyrank.fusion.signals.words import describe_words
from keyrank.graph.cooccurrence import cooccurrence, new_graph
from keyrank.graph.pagerank import Stop, walk
from keyrank.graph.words import inverse_positions
from keyrank.records import (
    CAPITAL,
    DET,
    INNER_CAPITAL,
    LINK,
    PARAGRAPH,
    PART,
    PRON,
    Candidates,
    Floats,
    Ints,
    Keys,
    Tokens,
    Words,
)
from keyrank.text.phrases.content_words import group_words

WINDOW, DAMPING, ROUNDS = 6, 0.85, 2
LONGEST_TITLE = 40
"""In tokens. A longer first paragraph is no title, and its first sentence stands in."""

FUNCTION_TAGS = 1 << LINK | 1 << PART | 1 << DET
"""Tags that hold a phrase together and add nothing to it."""


class SignalInputs(NamedTuple):
    tokens: Tokens
    words: Words
    phrases: Candidates
    language: LanguageFeatures
    vectors: Floats
    marks: Ints
    """For each token: see `keyrank.fusion.marks`."""
    vertex: Ints
    """For each token of a candidate, its row in `word_signals`."""
    word_signals: Floats
    """For each distinct word of a document."""
    title_end: Ints
    """For each document, the token after its title."""
    style: Floats
    """For each document, its share of pronouns, and whether it has no capitals."""
    topics: Floats
    """For each document, the unit vectors of the whole and of its title."""
    nesting: Ints
    """For each phrase: the most mentions of it less its first word, less its last, and with one word more."""


@kernel
def prepare_inputs(
    tokens: Tokens, words: Words, keys: Keys, phrases: Candidates, language: LanguageFeatures, vectors: Floats
) -> SignalInputs:
    vertices, documents = group_words(tokens, keys, phrases.mentions), len(tokens.offsets) - 1
    graph, restart = cooccurrence(vertices, WINDOW), inverse_positions(vertices, tokens.offsets)
    ranks = walk(vertices.offsets, graph, new_graph(documents, 0), restart, DAMPING, False, Stop(0.0, ROUNDS, False))
    inputs = SignalInputs(
        tokens,
        words,
        phrases,
        language,
        vectors,
        mark_tokens(tokens, words, keys, language.tight),
        np.empty(len(tokens.tag), np.int32),
        np.empty((len(ranks), LANES), np.float32),
        np.empty(documents, np.int32),
        np.empty((documents, 2), np.float32),
        np.zeros((2 * documents, vectors.shape[1]), np.float32),
        np.zeros(3 * len(phrases.first), np.int32),
    )
    _find_nesting(phrases, inputs.nesting, np.zeros(len(tokens.tag) + 1, np.int32))
    for mention in range(len(vertices.phrase)):
        inputs.vertex[vertices.mentions.start[mention]] = vertices.phrase[mention]
    for document in range(documents):
        inputs.title_end[document] = _title_end(tokens, tokens.offsets[document], tokens.offsets[document + 1])
        _describe_style(tokens, tokens.offsets[document], tokens.offsets[document + 1], inputs.style[document])
        topics, title_end = inputs.topics[2 * document : 2 * document + 2], inputs.title_end[document]
        describe_words(
            tokens, words, language, vertices, ranks, vectors, document, title_end, topics, inputs.word_signals
        )
    return inputs


@inner
def _describe_style(tokens: Tokens, first: int, last: int, style: Floats) -> None:
    tags, flags, pronouns, seen = tokens.tag[first:last], tokens.flags[first:last], 0, 0
    for token in range(len(tags)):
        pronouns, seen = pronouns + (tags[token] == PRON), seen | flags[token]
    style[0], style[1] = 10 * pronouns / (len(tags) + 20), seen & (CAPITAL | INNER_CAPITAL) == 0


@inner
def _title_end(tokens: Tokens, first: int, last: int) -> int:
    end = first
    for token in range(first + 1, min(last, first + LONGEST_TITLE)):
        if tokens.flags[token] & PARAGRAPH:
            return token
        end = token if tokens.sentence[token] == 0 else end
    return min(end + 1, last)


@inner
def _find_nesting(phrases: Candidates, nesting: Ints, ending_at: Ints) -> None:
    """Mentions come in order, so the one before with the same start is shorter, and with the same end longer."""
    mentions = phrases.mentions
    for mention in range(len(phrases.phrase)):
        phrase, end = signed(phrases.phrase[mention]), mentions.end[mention]
        if mention and mentions.start[mention - 1] == mentions.start[mention]:
            _note_nesting(phrases.count, phrase, phrases.phrase[mention - 1], 1, nesting)
        if ending_at[end]:
            _note_nesting(phrases.count, ending_at[end] - 1, phrase, 0, nesting)
        ending_at[end] = phrase + 1


@inner
def _note_nesting(counts: Ints, longer: int, shorter: int, side: int, nesting: Ints) -> None:
    nesting[3 * longer + side] = max(nesting[3 * longer + side], counts[shorter])
    nesting[3 * shorter + 2] = max(nesting[3 * shorter + 2], counts[longer])
