"""The arrays that a phrase's signals are read from, computed once for each word, token and document of a batch."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import find_all
from keyrank.compiled.lanes import LANES
from keyrank.fusion.signals.document import Genre, describe_document, title_end_of
from keyrank.fusion.signals.language import LanguageFeatures
from keyrank.fusion.signals.priors import Priors, look_up
from keyrank.fusion.signals.tokens import mark_tokens
from keyrank.fusion.signals.words import describe_words
from keyrank.graph.cooccurrence import cooccurrence, new_graph
from keyrank.graph.pagerank import Stop, walk
from keyrank.graph.words import inverse_positions
from keyrank.records import DET, LINK, PART, Array, Candidates, Floats, Ints, Keys, Scores, Tokens, Words
from keyrank.text.phrases.content_words import group_words

WINDOW, DAMPING, ROUNDS = 6, 0.85, 2
"""Of the PositionRank that is one of a word's signals."""
FUNCTION_TAGS = 1 << LINK | 1 << PART | 1 << DET
"""Tags that hold a phrase together and add nothing to it."""
GENRE_WIDTH = len(Genre._fields)


class SignalInputs(NamedTuple):
    tokens: Tokens
    words: Words
    phrases: Candidates
    language: LanguageFeatures
    vectors: Floats
    word_priors: Array
    """int8, for each word."""
    phrase_priors: Array
    """int8, for each phrase."""
    marks: Ints
    """For each token: see `tokens.py`."""
    cohesion: Floats
    """For each token, as is `part`: see `document.py`."""
    part: Ints
    vertex: Ints
    """For each token of a candidate, its row in `word_signals`."""
    word_signals: Floats
    """For each distinct word of a document."""
    title_end: Ints
    """For each document, the token after its title."""
    genre: Floats
    """For each document."""
    topics: Floats
    """For each document, the unit vectors of the whole and of its title."""
    nesting: Ints
    """For each phrase: the most mentions of it less its first word, less its last, and with one word more."""


@kernel
def prepare_inputs(
    tokens: Tokens,
    words: Words,
    keys: Keys,
    phrases: Candidates,
    language: LanguageFeatures,
    vectors: Floats,
    priors: Priors,
) -> SignalInputs:
    vertices, documents, size = group_words(tokens, keys, phrases.mentions), len(tokens.offsets) - 1, len(tokens.tag)
    ranks = _position_ranks(vertices, tokens.offsets)
    inputs = SignalInputs(
        tokens,
        words,
        phrases,
        language,
        vectors,
        word_priors=look_up(priors.words, words.entry),
        phrase_priors=look_up(priors.phrases, find_all(priors.table, phrases.digest)),
        marks=mark_tokens(tokens, words, keys, language.tight),
        cohesion=np.zeros(size, np.float32),
        part=np.empty(size, np.int32),
        vertex=np.empty(size, np.int32),
        word_signals=np.empty((len(ranks), LANES), np.float32),
        title_end=np.empty(documents, np.int32),
        genre=np.empty((documents, GENRE_WIDTH), np.float32),
        topics=np.zeros((2 * documents, vectors.shape[1]), np.float32),
        nesting=np.zeros(3 * len(phrases.first), np.int32),
    )
    _find_nesting(phrases, inputs.nesting, np.zeros(size + 1, np.int32))
    for mention in range(len(vertices.phrase)):
        inputs.vertex[vertices.mentions.start[mention]] = vertices.phrase[mention]
    for document in range(documents):
        inputs.title_end[document] = end = title_end_of(tokens, tokens.offsets[document], tokens.offsets[document + 1])
        describe_document(tokens, words, vertices, document, end, inputs.cohesion, inputs.part, inputs.genre[document])
        topics = inputs.topics[2 * document : 2 * document + 2]
        describe_words(tokens, words, language, vertices, ranks, vectors, document, end, topics, inputs.word_signals)
    return inputs


@kernel
def _position_ranks(vertices: Candidates, token_offsets: Ints) -> Scores:
    graph, restart = cooccurrence(vertices, WINDOW), inverse_positions(vertices, token_offsets)
    no_neighbours = new_graph(len(token_offsets) - 1, 0)
    return walk(vertices.offsets, graph, no_neighbours, restart, DAMPING, False, Stop(0.0, ROUNDS, False, 0.0))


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
