"""Two rounds: a tiny network scores every candidate, and a larger one compares the best of them."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel, single
from keyrank.compiled.heap import heapify, pop
from keyrank.compiled.matrix import scale
from keyrank.fusion.fragments import RUN_ON, crosses_phrase_boundary, defect_of, penalize_fragment, promote_whole
from keyrank.fusion.network import Network, forward, weight_count
from keyrank.fusion.other_languages import discount_single_occurrences
from keyrank.fusion.signals import finalists as finalist_signals
from keyrank.fusion.signals import phrases as phrase_signals
from keyrank.fusion.signals.finalists import (
    FIRST_WIDTH,
    MOST_FINALISTS,
    WIDTH,
    FinalistBuffers,
    compare,
    new_finalist_buffers,
)
from keyrank.fusion.signals.inputs import SignalInputs, prepare_inputs
from keyrank.fusion.signals.language import LanguageFeatures, language_features
from keyrank.fusion.signals.phrases import describe
from keyrank.fusion.signals.tokens import LONGEST_CHUNK
from keyrank.graph.similarity import word_vectors
from keyrank.records import Bytes, Candidates, Floats, Ints, Keys, Scores, Tokens, Words
from keyrank.text.batch import CandidateBatch
from keyrank.text.phrases.grammar import find_chunks

FIRST = (phrase_signals.WIDTH, 16, 16, 1)
SECOND = (finalist_signals.WIDTH, 32, 16, 1)
WEIGHTS = weight_count(FIRST) + weight_count(SECOND)
HIDDEN = 32
MEDIUM, LONG, LENGTHS = 350, 2500, 3
"""A model has a version for short, medium and long documents. These are the numbers of tokens between them."""
FEWEST_FINALISTS, TOKENS_A_FINALIST = 20, 12
BLOCK = 192
"""Signals are made for this many phrases at a time, so that they stay in the processor's cache."""
MAX_LOG_ODDS = 30.0
"""Log-odds are kept above minus this."""


class Model(NamedTuple):
    first: Network
    second: Network

    @classmethod
    def of(cls, weights: Floats) -> Self:
        """`weights` has a row for each of the `LENGTHS`."""
        split = weight_count(FIRST)
        return cls(Network.of(weights[:, :split], FIRST), Network.of(weights[:, split:], SECOND))


class Buffers(NamedTuple):
    """The probability of each phrase, any defect about it, and room for one document at a time."""

    probability: Scores
    defect: Bytes
    scored: Ints
    """The phrases of the document that the first round scores, and then a heap of them."""
    place: Ints
    """For each phrase, its row in `block`."""
    finalists: Ints
    block: Floats
    rows: Floats
    hidden: Floats
    odds: Floats
    comparison: FinalistBuffers


def model_arguments(batch: CandidateBatch) -> tuple[Tokens, Words, Keys, Candidates, LanguageFeatures, Floats]:
    """The arguments of `prepare_inputs`. The networks were trained on the built-in vectors, so those come first."""
    source = batch.language.vectors or batch.own_vectors
    vectors = np.zeros((len(batch.words.entry), 0), np.float32) if source is None else word_vectors(batch, source)
    return batch.tokens, batch.words, batch.keys, batch.candidates, language_features(batch.language), vectors


@kernel
def probabilities(
    tokens: Tokens,
    words: Words,
    keys: Keys,
    phrases: Candidates,
    language: LanguageFeatures,
    vectors: Floats,
    model: Model,
) -> Scores:
    """The probability that each phrase is a keyphrase."""
    inputs = prepare_inputs(tokens, words, keys, phrases, language, vectors)
    buffers = _new_buffers(inputs)
    for document in range(len(phrases.offsets) - 1):
        size = _first_round(inputs, model.first, document, buffers)
        forward(
            model.second,
            length_of(tokens.offsets[document + 1] - tokens.offsets[document]),
            buffers.rows[:size],
            buffers.hidden,
            buffers.odds,
        )
        _finish(phrases, phrases.offsets[document], phrases.offsets[document + 1], size, buffers)
    if not language.is_english:
        chunks = find_chunks(tokens, words.traits, language.plain, LONGEST_CHUNK, False)
        discount_single_occurrences(phrases, tokens.tag, chunks, buffers.probability)
    return buffers.probability


@kernel
def finalists(inputs: SignalInputs, network: Network) -> tuple[Ints, Floats]:
    """The phrases that pass the first round, and the row that the second reads for each."""
    buffers, documents = _new_buffers(inputs), len(inputs.title_end)
    room = min(documents * MOST_FINALISTS, len(buffers.probability))
    phrases, rows, count = np.empty(room, np.int32), np.empty((room, WIDTH), np.float32), 0
    for document in range(documents):
        for index in range(_first_round(inputs, network, document, buffers)):
            phrases[count] = buffers.finalists[index]
            scale(rows[count], buffers.rows[index], 1.0)
            count += 1
    return phrases[:count], rows[:count]


@kernel
def _new_buffers(inputs: SignalInputs) -> Buffers:
    size = len(inputs.phrases.first)
    return Buffers(
        np.zeros(size),
        np.empty(size, np.uint8),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(MOST_FINALISTS, np.int32),
        np.empty((min(size, BLOCK), FIRST_WIDTH), np.float32),
        np.empty((min(size, MOST_FINALISTS), WIDTH), np.float32),
        np.empty((2 * min(size, BLOCK), HIDDEN), np.float32),
        np.empty(BLOCK, np.float32),
        new_finalist_buffers(inputs),
    )


@inner
def length_of(tokens: int) -> int:
    return int(tokens >= MEDIUM) + int(tokens >= LONG)


@inner
def _first_round(inputs: SignalInputs, network: Network, document: int, buffers: Buffers) -> int:
    """Score a document's phrases, fill in its `finalists` and their `rows`, and return how many there are."""
    first, last, count = inputs.phrases.offsets[document], inputs.phrases.offsets[document + 1], 0
    tokens = inputs.tokens.offsets[document + 1] - inputs.tokens.offsets[document]
    for phrase in range(first, last):
        buffers.scored[count], buffers.defect[phrase] = phrase, RUN_ON
        count += not crosses_phrase_boundary(inputs, phrase)
    for start in range(0, count, BLOCK):
        scored = buffers.scored[start : min(start + BLOCK, count)]
        for index in range(len(scored)):
            describe(inputs, document, scored[index], buffers.block[index])
        forward(network, length_of(tokens), buffers.block[: len(scored)], buffers.hidden, buffers.odds)
        for index in range(len(scored)):
            buffers.probability[scored[index]] = _sigmoid(buffers.odds[index])
            buffers.defect[scored[index]] = defect_of(buffers.block[index])
            buffers.place[scored[index]] = index

    size = min(max(tokens // TOKENS_A_FINALIST, FEWEST_FINALISTS), MOST_FINALISTS, count)
    heapify(buffers.scored, buffers.probability, first, last)
    for index in range(size):
        phrase, row = pop(buffers.scored, buffers.probability, count - index), buffers.rows[index]
        buffers.finalists[index] = phrase
        for column in range(FIRST_WIDTH, WIDTH):
            row[column] = 0
        if count <= BLOCK:  # Its signals are still at hand.
            scale(row, buffers.block[buffers.place[phrase]], 1.0)
        else:
            describe(inputs, document, phrase, row)
    compare(inputs, buffers.probability, document, buffers.finalists[:size], buffers.comparison, buffers.rows)
    return size


@inner
def _finish(phrases: Candidates, first: int, last: int, size: int, buffers: Buffers) -> None:
    """Give the finalists their final probabilities. If those fell on the whole, the other phrases' fall as much."""
    before = after = 1e-30
    for index in range(size):
        buffers.odds[index] = _sigmoid(buffers.odds[index])
        before, after = before + buffers.probability[buffers.finalists[index]], after + buffers.odds[index]
    for phrase in range(first, last):
        buffers.probability[phrase] *= min(after / before, 1.0)
    for index in range(size):
        buffers.probability[buffers.finalists[index]] = buffers.odds[index]
    for index in range(size):
        promote_whole(phrases, buffers.finalists[index], buffers.rows[index], first, last, buffers.probability)
    for phrase in range(first, last):
        buffers.probability[phrase] = penalize_fragment(buffers.probability[phrase], buffers.defect[phrase])


@inner
def _sigmoid(odds: float) -> float:
    """Above 0 whatever `odds` is, NaN included."""
    return single(1) / (single(1) + single(np.exp(-odds if odds > -MAX_LOG_ODDS else single(MAX_LOG_ODDS))))
