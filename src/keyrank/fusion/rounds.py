"""Two rounds: a tiny network scores every candidate, and a larger one compares the best of them."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.batch import Batch
from keyrank.compiled import inner, kernel, single
from keyrank.compiled.heap import heapify, pop
from keyrank.compiled.matrix import scale
from keyrank.fusion import rivals, signals
from keyrank.fusion.evidence import Evidence, gather
from keyrank.fusion.foreign import discount_chance_meetings
from keyrank.fusion.fragments import GUESS, doubt_about, is_hopeless, trust, yield_to_whole
from keyrank.fusion.lore import Lore, lore_of
from keyrank.fusion.marks import LONGEST_CHUNK
from keyrank.fusion.network import Network, forward, weight_count
from keyrank.fusion.rivals import FIRST_WIDTH, MOST_FINALISTS, WIDTH, Field, compare, new_field
from keyrank.fusion.signals import describe
from keyrank.graph.similarity import word_vectors
from keyrank.records import Bytes, Candidates, Floats, Ints, Keys, Scores, Tokens, Words
from keyrank.text.grammar import find_chunks

FIRST = (signals.WIDTH, 16, 16, 1)
SECOND = (rivals.WIDTH, 32, 16, 1)
WEIGHTS = weight_count(FIRST) + weight_count(SECOND)
HIDDEN = 32
MEDIUM, LONG, LENGTHS = 350, 2500, 3
"""A model has a version for short, medium and long documents. These are the numbers of tokens between them."""
FEWEST_FINALISTS, TOKENS_A_FINALIST = 20, 12
BLOCK = 192
"""Signals are made for this many phrases at a time, so that they stay in the processor's cache."""
SURE = 30.0
"""Log-odds are kept above minus this."""


class Model(NamedTuple):
    first: Network
    second: Network

    @classmethod
    def of(cls, weights: Floats) -> Self:
        """`weights` has a row for each of the `LENGTHS`."""
        split = weight_count(FIRST)
        return cls(Network.of(weights[:, :split], FIRST), Network.of(weights[:, split:], SECOND))


class Contest(NamedTuple):
    """The chance of each phrase, any doubt about it, and room for one document at a time."""

    chance: Scores
    doubt: Bytes
    entrants: Ints
    """The phrases of the document that the first round scores, and then a heap of them."""
    place: Ints
    """For each phrase, its row in `block`."""
    finalists: Ints
    block: Floats
    rows: Floats
    hidden: Floats
    odds: Floats
    field: Field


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
    contest = _new_contest(evidence)
    for document in range(len(phrases.offsets) - 1):
        size = _first_round(evidence, model.first, document, contest)
        forward(
            model.second,
            length_of(tokens.offsets[document + 1] - tokens.offsets[document]),
            contest.rows[:size],
            contest.hidden,
            contest.odds,
        )
        _settle(phrases, phrases.offsets[document], phrases.offsets[document + 1], size, contest)
    if not lore.is_english:
        chunks = find_chunks(tokens, words.traits, lore.plain, LONGEST_CHUNK, False)
        discount_chance_meetings(phrases, tokens.tag, chunks, contest.chance)
    return contest.chance


@kernel
def finalists(evidence: Evidence, network: Network) -> tuple[Ints, Floats]:
    """The phrases that pass the first round, and the row that the second reads for each."""
    contest, documents = _new_contest(evidence), len(evidence.title_end)
    room = min(documents * MOST_FINALISTS, len(contest.chance))
    phrases, rows, count = np.empty(room, np.int32), np.empty((room, WIDTH), np.float32), 0
    for document in range(documents):
        for index in range(_first_round(evidence, network, document, contest)):
            phrases[count] = contest.finalists[index]
            scale(rows[count], contest.rows[index], 1.0)
            count += 1
    return phrases[:count], rows[:count]


@kernel
def _new_contest(evidence: Evidence) -> Contest:
    size = len(evidence.phrases.first)
    return Contest(
        np.zeros(size),
        np.empty(size, np.uint8),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(MOST_FINALISTS, np.int32),
        np.empty((min(size, BLOCK), FIRST_WIDTH), np.float32),
        np.empty((min(size, MOST_FINALISTS), WIDTH), np.float32),
        np.empty((2 * min(size, BLOCK), HIDDEN), np.float32),
        np.empty(BLOCK, np.float32),
        new_field(evidence),
    )


@inner
def length_of(tokens: int) -> int:
    return int(tokens >= MEDIUM) + int(tokens >= LONG)


@inner
def _first_round(evidence: Evidence, network: Network, document: int, contest: Contest) -> int:
    """Score a document's phrases, fill in its `finalists` and their `rows`, and return how many there are."""
    first, last, count = evidence.phrases.offsets[document], evidence.phrases.offsets[document + 1], 0
    tokens = evidence.tokens.offsets[document + 1] - evidence.tokens.offsets[document]
    for phrase in range(first, last):
        contest.entrants[count], contest.doubt[phrase] = phrase, GUESS
        count += not is_hopeless(evidence, phrase)
    for start in range(0, count, BLOCK):
        entrants = contest.entrants[start : min(start + BLOCK, count)]
        for index in range(len(entrants)):
            describe(evidence, document, entrants[index], contest.block[index])
        forward(network, length_of(tokens), contest.block[: len(entrants)], contest.hidden, contest.odds)
        for index in range(len(entrants)):
            contest.chance[entrants[index]] = _chance(contest.odds[index])
            contest.doubt[entrants[index]] = doubt_about(contest.block[index])
            contest.place[entrants[index]] = index

    size = min(max(tokens // TOKENS_A_FINALIST, FEWEST_FINALISTS), MOST_FINALISTS, count)
    heapify(contest.entrants, contest.chance, first, last)
    for index in range(size):
        phrase, row = pop(contest.entrants, contest.chance, count - index), contest.rows[index]
        contest.finalists[index] = phrase
        for column in range(FIRST_WIDTH, WIDTH):
            row[column] = 0
        if count <= BLOCK:  # Its signals are still at hand.
            scale(row, contest.block[contest.place[phrase]], 1.0)
        else:
            describe(evidence, document, phrase, row)
    compare(evidence, contest.chance, document, contest.finalists[:size], contest.field, contest.rows)
    return size


@inner
def _settle(phrases: Candidates, first: int, last: int, size: int, contest: Contest) -> None:
    """Give the finalists their final chances. If those fell on the whole, the other phrases' fall as much."""
    before = after = 1e-30
    for index in range(size):
        contest.odds[index] = _chance(contest.odds[index])
        before, after = before + contest.chance[contest.finalists[index]], after + contest.odds[index]
    for phrase in range(first, last):
        contest.chance[phrase] *= min(after / before, 1.0)
    for index in range(size):
        contest.chance[contest.finalists[index]] = contest.odds[index]
    for index in range(size):
        yield_to_whole(phrases, contest.finalists[index], contest.rows[index], first, last, contest.chance)
    for phrase in range(first, last):
        contest.chance[phrase] = trust(contest.chance[phrase], contest.doubt[phrase])


@inner
def _chance(odds: float) -> float:
    """Above 0 whatever `odds` is, NaN included."""
    return single(1) / (single(1) + single(np.exp(-odds if odds > -SURE else single(SURE))))
