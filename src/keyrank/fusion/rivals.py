"""The signals of a finalist: those of the first round, how it stands among the other finalists, and its meaning."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed, single
from keyrank.compiled.lanes import LANES
from keyrank.compiled.matrix import add_scaled, dot, layer, transpose
from keyrank.fusion import signals
from keyrank.fusion.evidence import GLUE, Evidence
from keyrank.fusion.rows import log, write
from keyrank.fusion.signals import describe
from keyrank.graph.similarity import normalize, set_phrase_vector
from keyrank.records import Array, Floats, Ints, Scores
from keyrank.text.tagger import CODE

FINALISTS = 32
NEIGHBOUR, RELATIVE = 0.7, 0.5
"""The cosines from which one phrase is another's neighbour, as in Liang and Zaki, or its distant relative."""
MEANING = 64
"""How many dimensions of the phrase's vector, and of its last word's, the network reads."""


class Rank(NamedTuple):
    first_round: float
    """Its log-odds there."""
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


class Field(NamedTuple):
    """Room for one document's finalists."""

    vectors: Floats
    panels: Floats
    cosines: Floats
    """With a last row of zeros, as the bias of the product."""
    chance: Floats
    weight: Floats
    words: Array
    """int64: the phrase's words as bits."""
    bit: Ints
    """For each word of the batch's documents, its bit plus one."""


@kernel
def finalist_signals(evidence: Evidence, vectors: Floats, odds: Scores, offsets: Ints, finalists: Ints) -> Floats:
    """A row for each of the `finalists`, which `offsets` divides among the documents."""
    rows, depth = np.zeros((len(finalists), WIDTH), np.float32), vectors.shape[1]
    field = Field(
        np.empty((FINALISTS + 1, depth), np.float32),
        np.empty((FINALISTS // LANES, depth, LANES), np.float32),
        np.zeros((FINALISTS + 1, FINALISTS), np.float32),
        np.empty(FINALISTS, np.float32),
        np.empty(FINALISTS, np.float32),
        np.empty(FINALISTS, np.int64),
        np.zeros(len(evidence.facts), np.int32),
    )
    for document in range(len(offsets) - 1):
        first, last = offsets[document], offsets[document + 1]
        _introduce(evidence, vectors, odds, document, finalists[first:last], field, rows[first:last])
        _compare(evidence, odds, document, finalists[first:last], field, rows[first:last])
    return rows


@inner
def _introduce(
    evidence: Evidence, vectors: Floats, odds: Scores, document: int, finalists: Ints, field: Field, rows: Floats
) -> None:
    """Fill in what each finalist has by itself."""
    tokens, phrases, bits = evidence.tokens, evidence.phrases, 0
    for index in range(len(finalists)):
        phrase, row, vector = finalists[index], rows[index], field.vectors[index]
        start, end = phrases.mentions.start[phrases.first[phrase]], phrases.mentions.end[phrases.first[phrase]]
        describe(evidence, document, phrase, row)
        set_phrase_vector(vector, phrases, tokens.word, vectors, phrase)
        if len(vector) == MEANING:
            add_scaled(row[NAMED : NAMED + MEANING], vector, 1.0)
            add_scaled(row[NAMED + MEANING : CODES], vectors[tokens.word[end - 1]], 1.0)
        _write_code(evidence, start, row[CODES:])
        _write_code(evidence, end - 1, row[CODES + CODE :])
        field.chance[index], field.weight[index] = 1 / (1 + np.exp(-odds[phrase])), np.exp2(row[SENTENCE_WEIGHT])
        field.words[index] = 0
        for token in range(start, end):
            if token == start or not GLUE >> tokens.tag[token] & 1:
                if not field.bit[evidence.vertex[token]]:
                    field.bit[evidence.vertex[token]], bits = bits % 64 + 1, bits + 1
                field.words[index] |= 1 << signed(field.bit[evidence.vertex[token]] - 1)


@inner
def _write_code(evidence: Evidence, token: int, out: Floats) -> None:
    entry = evidence.words.entry[evidence.tokens.word[token]]
    if 0 <= entry < len(evidence.lore.codes):
        code = evidence.lore.codes[entry]
        for k in range(CODE):
            out[k] = single(code[k]) * single(1 / 300)


@inner
def _compare(evidence: Evidence, odds: Scores, document: int, finalists: Ints, field: Field, rows: Floats) -> None:
    size, depth, centre = len(finalists), field.vectors.shape[1], field.vectors[FINALISTS]
    transpose(field.vectors[:size], field.panels)
    layer(
        field.vectors,
        depth,
        size,
        field.panels[: -(-size // LANES)],
        field.cosines[FINALISTS],
        -1.0,
        1.0,
        field.cosines,
    )
    for k in range(depth):
        centre[k] = 0
    best, expected, weights = -np.inf, 0.0, 0.0
    for index in range(size):
        add_scaled(centre, field.vectors[index], field.chance[index])
        best = max(best, odds[finalists[index]])
        expected, weights = expected + field.chance[index], weights + field.weight[index]
    normalize(centre)
    for index in range(size):
        vector, own = field.vectors[index], odds[finalists[index]]
        rivals, better = _rivals(field, size, index, size / weights)
        rank = Rank(
            first_round=own,
            first_round_rank=log(better + 1),
            gap_to_best=own - best,
            expected_keyphrases=log(expected),
            cosine_to_document=dot(vector, evidence.topics[2 * document]),
            cosine_to_title=dot(vector, evidence.topics[2 * document + 1]),
            cosine_to_finalists=dot(vector, centre),
        )
        write(rows[index], write(rows[index], FIRST_WIDTH, rank), rivals)


@inner
def _rivals(field: Field, size: int, index: int, scale: float) -> tuple[Rivals, int]:
    """With the number of better finalists."""
    zero, own, cosines = single(0), field.words[index], field.cosines[index]
    best_longer = longer = best_shorter = shorter = overlapping = nearest = relatives = neighbourhood = zero
    better = better_overlapping = 0
    for other in range(size):
        shared, cosine = field.words[other] & own, cosines[other]
        chance, is_better = field.chance[other] if other != index else zero, field.chance[other] > field.chance[index]
        if_longer, if_shorter = chance if shared == own else zero, chance if shared == field.words[other] else zero
        best_longer, longer = max(best_longer, if_longer), longer + if_longer
        best_shorter, shorter = max(best_shorter, if_shorter), shorter + if_shorter
        overlapping += chance if shared else zero
        better, better_overlapping = better + is_better, better_overlapping + (is_better & (shared != 0))
        nearest = max(nearest, cosine if is_better & (shared == 0) else zero)
        relatives += chance if cosine >= RELATIVE else zero
        neighbourhood += cosine * field.weight[other] if (cosine >= NEIGHBOUR) & (other != index) else zero
    rivals = Rivals(
        best_longer_chance=best_longer,
        longer_chance=longer,
        best_shorter_chance=best_shorter,
        shorter_chance=shorter,
        overlapping_chance=overlapping,
        better_overlapping=log(better_overlapping + 1),
        nearest_better=nearest,
        relatives_chance=relatives,
        neighbourhood_weight=log((field.weight[index] + neighbourhood) * scale),
    )
    return rivals, better
