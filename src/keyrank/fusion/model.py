"""Two rounds of scoring: a small network scores every candidate, and a larger one rescores the best, the finalists."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel, single
from keyrank.compiled.heap import heapify, pop
from keyrank.compiled.matrix import scale
from keyrank.fusion.rules.filler import DEMOTION, defect_of, is_contentless, penalize
from keyrank.fusion.rules.fragments import is_fragment
from keyrank.fusion.rules.namesakes import merge_namesakes
from keyrank.fusion.rules.other_languages import discount_chance_phrases
from keyrank.fusion.rules.promotion import promote_full_name, promote_whole
from keyrank.fusion.rules.titles import lift_title_names
from keyrank.fusion.signals.finalists import (
    FIRST_WIDTH,
    MOST_FINALISTS,
    WIDTH,
    FinalistBuffers,
    compare,
    new_finalist_buffers,
    prefetch_finalist,
)
from keyrank.fusion.signals.inputs import SignalInputs, prepare_inputs
from keyrank.fusion.signals.language import language_features
from keyrank.fusion.signals.phrases import describe
from keyrank.fusion.signals.priors import Priors
from keyrank.fusion.weights import LONG, MEDIUM, Weights
from keyrank.graph.similarity import word_vectors
from keyrank.learning.network import Network, Scratch, forward, new_scratch, weight_count
from keyrank.records import Bytes, Floats, Ints, Mask, Scores
from keyrank.text.batch import CandidateBatch

FEWEST_FINALISTS, TOKENS_A_FINALIST = 16, 16
BLOCK = 192
"""Signals are made for this many phrases at a time, so that they stay in the processor's cache."""
MAX_LOG_ODDS = 30.0


class Model(NamedTuple):
    first: Network
    second: Network
    whole_share: float
    discount: float
    priors: Priors

    @classmethod
    def of(cls, weights: Weights, kind: int, priors: Priors) -> Self:
        """For one of the `KINDS`."""
        weights = weights.for_current_signals()
        first, second = np.split(weights.values[kind], [weight_count(weights.first)], axis=1)
        return cls(
            Network.of(first, weights.first),
            Network.of(second, weights.second),
            float(weights.whole_share),
            float(weights.discount),
            priors,
        )


class Buffers(NamedTuple):
    """Each phrase's probability and defect, and scratch space for one document at a time."""

    probability: Scores
    defect: Bytes
    scored: Ints
    """The phrases of the document that the first round scores, and then a heap of them."""
    place: Ints
    """For each phrase, its row in `block`."""
    finalists: Ints
    block: Floats
    rows: Floats
    scratch: Scratch
    odds: Floats
    comparison: FinalistBuffers


def batch_inputs(batch: CandidateBatch, priors: Priors) -> SignalInputs:
    """The networks were trained on the built-in vectors, so those come before the user's."""
    source = batch.language.vectors or batch.own_vectors
    vectors = np.zeros((len(batch.words.entry), 0), np.float32) if source is None else word_vectors(batch, source)
    features = language_features(batch.language)
    return prepare_inputs(batch.tokens, batch.words, batch.keys, batch.candidates, features, vectors, priors)


@kernel
def probabilities(inputs: SignalInputs, model: Model, keep_fragments: bool, keep_weak: Mask, has_rules: bool) -> Scores:
    """The probability that each phrase is a keyphrase, or 0 for a fragment or filler. `keep_weak` is by document."""
    tokens, phrases, buffers = inputs.tokens, inputs.phrases, _new_buffers(inputs)
    for document in range(len(phrases.offsets) - 1):
        size = _first_round(inputs, model.first, document, keep_fragments, buffers)
        length = length_of(tokens.offsets[document + 1] - tokens.offsets[document])
        forward(model.second, length, buffers.rows[:size], buffers.scratch, buffers.odds)
        _rescore(inputs, document, size, buffers)
        if has_rules:
            residue = DEMOTION * keep_fragments
            _apply_rules(inputs, document, size, model.whole_share, residue, keep_weak[document], buffers)
    if not inputs.language.is_english:
        discount_chance_phrases(inputs, model.discount, buffers.probability)
    return buffers.probability


@kernel
def finalists(inputs: SignalInputs, network: Network) -> tuple[Ints, Floats]:
    """The phrases that pass the first round, and the row that the second reads for each."""
    buffers, documents = _new_buffers(inputs), len(inputs.title_end)
    room = min(documents * MOST_FINALISTS, len(buffers.probability))
    phrases, rows, count = np.empty(room, np.int32), np.empty((room, WIDTH), np.float32), 0
    for document in range(documents):
        for index in range(_first_round(inputs, network, document, False, buffers)):
            phrases[count] = buffers.finalists[index]
            scale(rows[count], buffers.rows[index], 1.0)
            count += 1
    return phrases[:count], rows[:count]


@kernel
def whole_phrases(inputs: SignalInputs) -> Ints:
    """The phrases that the first round scores."""
    phrases = np.empty(len(inputs.phrases.first), np.int32)
    return phrases[: _list_phrases(inputs, 0, len(phrases), False, phrases)]


@kernel
def _new_buffers(inputs: SignalInputs) -> Buffers:
    size = len(inputs.phrases.first)
    return Buffers(
        np.zeros(size),
        np.zeros(size, np.uint8),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(MOST_FINALISTS, np.int32),
        np.empty((min(size, BLOCK), FIRST_WIDTH), np.float32),
        np.empty((min(size, MOST_FINALISTS), WIDTH), np.float32),
        new_scratch(min(size, BLOCK), WIDTH),
        np.empty(BLOCK, np.float32),
        new_finalist_buffers(inputs),
    )


@inner
def length_of(tokens: int) -> int:
    """Which of a model's versions serves a document of so many tokens."""
    return int(tokens >= MEDIUM) + int(tokens >= LONG)


@inner
def _list_phrases(inputs: SignalInputs, first: int, last: int, keep_fragments: bool, out: Ints) -> int:
    count = 0
    for phrase in range(first, last):
        out[count] = phrase
        count += keep_fragments or not is_fragment(inputs, phrase)
    return count


@inner
def _first_round(inputs: SignalInputs, network: Network, document: int, keep_fragments: bool, buffers: Buffers) -> int:
    """Score a document's phrases, fill in its `finalists` and their `rows`, and return how many there are."""
    first, last = inputs.phrases.offsets[document], inputs.phrases.offsets[document + 1]
    tokens = inputs.tokens.offsets[document + 1] - inputs.tokens.offsets[document]
    count = _list_phrases(inputs, first, last, keep_fragments, buffers.scored)
    for start in range(0, count, BLOCK):
        scored = buffers.scored[start : min(start + BLOCK, count)]
        for index in range(len(scored)):
            describe(inputs, document, scored[index], buffers.block[index])
        forward(network, length_of(tokens), buffers.block[: len(scored)], buffers.scratch, buffers.odds)
        for index in range(len(scored)):
            buffers.probability[scored[index]] = _sigmoid(buffers.odds[index])
            buffers.defect[scored[index]] = defect_of(buffers.block[index])
            buffers.place[scored[index]] = index

    size = min(max(tokens // TOKENS_A_FINALIST, FEWEST_FINALISTS), MOST_FINALISTS, count)
    heapify(buffers.scored, buffers.probability, first, last)
    for index in range(size):
        phrase, row = pop(buffers.scored, buffers.probability, count - index), buffers.rows[index]
        prefetch_finalist(inputs, phrase)
        buffers.finalists[index] = phrase
        for column in range(FIRST_WIDTH, WIDTH):
            row[column] = 0
        if count <= BLOCK:  # Its signals are still in the block.
            scale(row, buffers.block[buffers.place[phrase]], 1.0)
        else:
            describe(inputs, document, phrase, row)
    compare(inputs, buffers.probability, document, buffers.finalists[:size], buffers.comparison, buffers.rows)
    return size


@inner
def _rescore(inputs: SignalInputs, document: int, size: int, buffers: Buffers) -> None:
    """Give the finalists their final probabilities. If those fell on the whole, the other phrases' fall as much."""
    first, last = inputs.phrases.offsets[document], inputs.phrases.offsets[document + 1]
    probability = buffers.probability
    before = after = 1e-30
    for index in range(size):
        buffers.odds[index] = _sigmoid(buffers.odds[index])
        before, after = before + probability[buffers.finalists[index]], after + buffers.odds[index]
    for phrase in range(first, last):
        probability[phrase] *= min(after / before, 1.0)
    for index in range(size):
        probability[buffers.finalists[index]] = buffers.odds[index]


@inner
def _apply_rules(
    inputs: SignalInputs,
    document: int,
    size: int,
    whole_share: float,
    residue: float,
    keep_weak: bool,
    buffers: Buffers,
) -> None:
    """A phrase that gives way to another keeps `residue` of its score."""
    first, last = inputs.phrases.offsets[document], inputs.phrases.offsets[document + 1]
    probability = buffers.probability
    for index in range(size):
        promote_whole(inputs, buffers.finalists[index], buffers.rows[index], whole_share, residue, probability)
        promote_full_name(inputs, buffers.finalists[index], buffers.rows[index], whole_share, residue, probability)
    merge_namesakes(inputs, buffers.finalists[:size], buffers.rows, residue, probability)
    for phrase in range(first, last):
        probability[phrase] = penalize(probability[phrase], buffers.defect[phrase], keep_weak)
        if probability[phrase] > 0 and is_contentless(inputs, phrase):
            probability[phrase] = 0
    lift_title_names(inputs, document, probability)


@inner
def _sigmoid(odds: float) -> float:
    """Above 0 whatever `odds` is, NaN included."""
    return single(1) / (single(1) + single(np.exp(-odds if odds > -MAX_LOG_ODDS else single(MAX_LOG_ODDS))))
