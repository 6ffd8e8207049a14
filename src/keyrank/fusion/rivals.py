"""The signals of a finalist: those of the first round, how it stands among the other finalists, and its meaning."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed, single
from keyrank.compiled.lanes import LANES
from keyrank.compiled.matrix import add_scaled, add_scaled_bytes, dot, layer, scale, transpose
from keyrank.fusion import signals
from keyrank.fusion.evidence import GLUE, Evidence
from keyrank.fusion.rows import log, write
from keyrank.graph.similarity import normalize, set_phrase_vector
from keyrank.records import Array, Floats, Ints, Scores
from keyrank.text.tagger import CODE

MOST_FINALISTS = 48
NEIGHBOUR, RELATIVE = 0.7, 0.5
"""The cosines from which one phrase is another's neighbour, as in Liang and Zaki, or its distant relative."""
MEANING = 64
"""How many dimensions of the phrase's vector, and of its last word's, the network reads."""


class Rank(NamedTuple):
    first_round: float
    first_round_rank: float
    gap_to_best: float
    expected_keyphrases: float
    cosine_to_document: float
    cosine_to_title: float
    cosine_to_finalists: float


class Rivals(NamedTuple):
    """Chances are those of the first round."""

    best_longer_chance: float
    """Among the finalists that hold all its words."""
    longer_chance: float
    best_shorter_chance: float
    shorter_chance: float
    overlapping_chance: float
    better_overlapping: float
    nearest_better: float
    """The cosine to the nearest better finalist with no word in common."""
    relatives_chance: float
    neighbourhood_weight: float
    """Liang and Zaki's restart S p, over the finalists."""


NAMES = (*signals.NAMES, *Rank._fields, *Rivals._fields)
FIRST_WIDTH, NAMED = signals.WIDTH, len(NAMES)
CODES = NAMED + 2 * MEANING
WIDTH = CODES + 2 * CODE
"""After the named signals come the two vectors, and the tagger's codes of the first word and the last."""
SENTENCE_WEIGHT = NAMES.index("sentence_weight")
CHANCE, WEIGHT, ZEROS = range(3)
CODE_STEP = 1 / 300


class Field(NamedTuple):
    """Room for one document's finalists."""

    vectors: Floats
    panels: Floats
    cosines: Floats
    numbers: Floats
    """Rows of chances, of sentence weights, and of zeros."""
    words: Array
    """int64: the phrase's words as bits."""
    bit: Ints
    """For each word of the batch's documents, its bit plus one."""


@kernel
def new_field(evidence: Evidence) -> Field:
    depth = evidence.vectors.shape[1]
    return Field(
        np.empty((MOST_FINALISTS + 1, depth), np.float32),
        np.empty((MOST_FINALISTS // LANES, depth, LANES), np.float32),
        np.empty((MOST_FINALISTS, MOST_FINALISTS), np.float32),
        np.zeros((3, MOST_FINALISTS), np.float32),
        np.empty(MOST_FINALISTS, np.int64),
        np.zeros(len(evidence.facts), np.int32),
    )


@inner
def compare(evidence: Evidence, chances: Scores, document: int, finalists: Ints, field: Field, rows: Floats) -> None:
    """Complete the rows of `finalists`, which come best first and hold the first round's signals and zeros."""
    size, depth, centre = len(finalists), field.vectors.shape[1], field.vectors[MOST_FINALISTS]
    for k in range(depth):
        centre[k] = 0
    expected, weights, bits = 0.0, 0.0, 0
    for index in range(size):
        bits = _introduce(evidence, finalists[index], index, bits, field, rows[index])
        chance, weight = chances[finalists[index]], np.exp2(rows[index, SENTENCE_WEIGHT])
        field.numbers[CHANCE, index], field.numbers[WEIGHT, index] = chance, weight
        add_scaled(centre, field.vectors[index], chance)
        expected, weights = expected + chance, weights + weight
    normalize(centre)
    transpose(field.vectors[:size], field.panels)
    layer(field.vectors, depth, size, field.panels[: -(-size // LANES)], field.numbers[ZEROS], -1.0, 1.0, field.cosines)
    for index in range(size):
        vector, chance = field.vectors[index], chances[finalists[index]]
        rank = Rank(
            first_round=log(chance),
            first_round_rank=log(index + 1),
            gap_to_best=log(chance / chances[finalists[0]]),
            expected_keyphrases=log(expected),
            cosine_to_document=dot(vector, evidence.topics[2 * document]),
            cosine_to_title=dot(vector, evidence.topics[2 * document + 1]),
            cosine_to_finalists=dot(vector, centre),
        )
        write(rows[index], write(rows[index], FIRST_WIDTH, rank), _rivals(field, size, index, weights / size))


@inner
def _introduce(evidence: Evidence, phrase: int, index: int, bits: int, field: Field, row: Floats) -> int:
    """Fill in what a finalist has by itself. `bits` counts the words that have been given a bit."""
    tokens, phrases = evidence.tokens, evidence.phrases
    start, end = phrases.mentions.start[phrases.first[phrase]], phrases.mentions.end[phrases.first[phrase]]
    set_phrase_vector(field.vectors[index], phrases, tokens.word, evidence.vectors, phrase)
    if evidence.lore.is_english:
        scale(row[NAMED:], field.vectors[index], 1.0)
        scale(row[NAMED + MEANING :], evidence.vectors[tokens.word[end - 1]], 1.0)
        _write_code(evidence, start, row[CODES:])
        _write_code(evidence, end - 1, row[CODES + CODE :])
    field.words[index] = 0
    for token in range(start, end):
        if token == start or not GLUE >> tokens.tag[token] & 1:
            if not field.bit[evidence.vertex[token]]:
                field.bit[evidence.vertex[token]], bits = bits % 64 + 1, bits + 1
            field.words[index] |= 1 << signed(field.bit[evidence.vertex[token]] - 1)
    return bits


@inner
def _write_code(evidence: Evidence, token: int, out: Floats) -> None:
    entry = evidence.words.entry[evidence.tokens.word[token]]
    if entry >= 0:
        add_scaled_bytes(out, evidence.lore.codes[entry], CODE_STEP)


@inner
def _rivals(field: Field, size: int, index: int, average: float) -> Rivals:
    zero, own, cosines = single(0), field.words[index], field.cosines[index]
    best_longer = longer = best_shorter = shorter = overlapping = nearest = relatives = neighbourhood = zero
    better_overlapping = 0
    for other in range(size):
        if other == index:
            continue
        shared, cosine, chance = field.words[other] & own, cosines[other], field.numbers[CHANCE, other]
        if shared:
            overlapping, better_overlapping = overlapping + chance, better_overlapping + (other < index)
            if_longer, if_shorter = chance * single(shared == own), chance * single(shared == field.words[other])
            best_longer, longer = max(best_longer, if_longer), longer + if_longer
            best_shorter, shorter = max(best_shorter, if_shorter), shorter + if_shorter
        elif other < index:
            nearest = max(nearest, cosine)
        relatives += chance * single(cosine >= RELATIVE)
        neighbourhood += cosine * field.numbers[WEIGHT, other] * single(cosine >= NEIGHBOUR)
    return Rivals(
        best_longer_chance=best_longer,
        longer_chance=longer,
        best_shorter_chance=best_shorter,
        shorter_chance=shorter,
        overlapping_chance=overlapping,
        better_overlapping=log(better_overlapping + 1),
        nearest_better=nearest,
        relatives_chance=relatives,
        neighbourhood_weight=log((field.numbers[WEIGHT, index] + neighbourhood) / average),
    )
