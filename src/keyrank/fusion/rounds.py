"""Two rounds: a tiny network scores every candidate, and a larger one compares the best of them."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.batch import Batch
from keyrank.compiled import inner, kernel
from keyrank.fusion import rivals, signals
from keyrank.fusion.evidence import Evidence, gather
from keyrank.fusion.fragments import doubt_about, trust, yield_to_whole
from keyrank.fusion.lore import Lore, lore_of
from keyrank.fusion.network import Network, log_odds, weight_count
from keyrank.fusion.rivals import FINALISTS, finalist_signals
from keyrank.fusion.signals import signals_of
from keyrank.graph.similarity import shortlist, word_vectors
from keyrank.records import Candidates, Floats, Ints, Keys, Scores, Tokens, Words

FIRST = (signals.WIDTH, 16, 16, 1)
SECOND = (rivals.WIDTH, 48, 16, 1)
WEIGHTS = weight_count(FIRST) + weight_count(SECOND)
BLOCK = 240
SURE = 30.0
"""Log-odds are kept within this of 0."""


class Model(NamedTuple):
    first: Network
    second: Network

    @classmethod
    def of(cls, weights: Floats) -> Self:
        split = weight_count(FIRST)
        return cls(Network.of(weights[:split], FIRST), Network.of(weights[split:], SECOND))


def readings(batch: Batch) -> tuple[Tokens, Words, Keys, Candidates, Lore, Floats]:
    """The arguments of `gather`. The networks were trained on the built-in vectors, so those come first."""
    source = batch.language.vectors or batch.own_vectors
    vectors = np.zeros((len(batch.words.entry), 0), np.float32) if source is None else word_vectors(batch, source)
    return batch.tokens, batch.words, batch.keys, batch.candidates, lore_of(batch.language), vectors


@kernel
def chances(
    tokens: Tokens, words: Words, keys: Keys, phrases: Candidates, lore: Lore, vectors: Floats, model: Model
) -> Scores:
    """The probability that each phrase is a keyphrase."""
    evidence = gather(tokens, words, keys, phrases, lore, vectors)
    odds, doubts = first_round(evidence, model.first)
    offsets, finalists = finalists_of(phrases.offsets, odds)
    final = log_odds(model.second, finalist_signals(evidence, vectors, odds, offsets, finalists))
    for document in range(len(offsets) - 1):
        first, last = offsets[document], offsets[document + 1]
        _settle(
            odds, phrases.offsets[document], phrases.offsets[document + 1], finalists[first:last], final[first:last]
        )
        first, last = phrases.offsets[document], phrases.offsets[document + 1]
        for finalist in finalists[offsets[document] : offsets[document + 1]]:
            yield_to_whole(phrases, finalist, first, last, odds)
        for phrase in range(first, last):
            odds[phrase] = trust(odds[phrase], doubts[phrase])
    return odds


@kernel
def first_round(evidence: Evidence, network: Network) -> tuple[Scores, Ints]:
    """The log-odds of every phrase. Signals are made a block at a time, so that they stay in the processor's cache."""
    odds, doubts = np.empty(len(evidence.phrases.first)), np.empty(len(evidence.phrases.first), np.int32)
    for start in range(0, len(odds), BLOCK):
        phrases = np.empty(min(BLOCK, len(odds) - start), np.int32)
        for index in range(len(phrases)):
            phrases[index] = start + index
        rows = signals_of(evidence, phrases)
        block = log_odds(network, rows)
        for index in range(len(block)):
            odds[start + index], doubts[start + index] = min(max(block[index], -SURE), SURE), doubt_about(rows[index])
    return odds, doubts


@kernel
def finalists_of(offsets: Ints, odds: Scores) -> tuple[Ints, Ints]:
    priority = np.empty(len(odds))
    for phrase in range(len(odds)):
        priority[phrase] = odds[phrase] + 2 * SURE
    return shortlist(offsets, priority, FINALISTS)


@inner
def _settle(odds: Scores, first: int, last: int, finalists: Ints, final: Scores) -> None:
    """Turn one document's log-odds into probabilities. What lost the first round stays below the middle finalist."""
    before = after = 0.0
    for index in range(len(finalists)):
        before, after = before + odds[finalists[index]], after + final[index]
    shift = min((after - before) / max(len(finalists), 1), 0.0)
    for phrase in range(first, last):
        odds[phrase] += shift
    for index in range(len(finalists)):
        odds[finalists[index]] = min(max(final[index], -SURE), SURE)
    for phrase in range(first, last):
        odds[phrase] = 1 / (1 + np.exp(-odds[phrase]))
