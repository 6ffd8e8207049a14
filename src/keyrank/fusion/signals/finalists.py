"""The signals of a finalist: those of the first round, how it compares with the other finalists, and its vectors."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed, single
from keyrank.compiled.lanes import LANES, prefetch
from keyrank.compiled.matrix import add_scaled, dot, layer, scale, transpose
from keyrank.compiled.rows import log, write
from keyrank.fusion.signals import phrases as phrase_signals
from keyrank.fusion.signals.inputs import FUNCTION_TAGS, SignalInputs
from keyrank.graph.similarity import normalize, set_phrase_vector
from keyrank.records import Array, Floats, Ints, Scores
from keyrank.text.tags.tagger import CODE

MOST_FINALISTS = 64
NEIGHBOUR, RELATIVE = 0.7, 0.5
"""The cosines from which one phrase is another's neighbour, as in Liang and Zaki, or its distant relative."""
MEANING, TOPIC = 64, 32
"""How many dimensions the network reads of a phrase's vector and its last word's, and of the document's."""


class Rank(NamedTuple):
    first_round: float
    first_round_rank: float
    gap_to_best: float
    expected_keyphrases: float
    cosine_to_document: float
    cosine_to_title: float
    cosine_to_finalists: float


class Overlap(NamedTuple):
    """Its overlap with the other finalists, in words and in meaning. A "chance" is a first-round probability."""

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


VECTORS = {"vector": MEANING, "last_vector": MEANING, "first_code": CODE, "last_code": CODE, "document_vector": TOPIC}
"""The vectors that end a row, with their sizes. A code is the tagger's embedding of a word."""
SCALARS = (*phrase_signals.NAMES, *Rank._fields, *Overlap._fields)
NAMES = (*SCALARS, *(f"{name}_{axis}" for name, size in VECTORS.items() for axis in range(size)))
assert len(set(NAMES)) == len(NAMES), "saved models find their signals by name"
FIRST_WIDTH, NAMED, WIDTH = phrase_signals.WIDTH, len(SCALARS), len(NAMES)
CODES, DOCUMENT = map(NAMES.index, ("first_code_0", "document_vector_0"))
SENTENCE_WEIGHT = NAMES.index("sentence_weight")
PROBABILITY, WEIGHT, ZEROS = range(3)
CODE_STEP = 1 / 300


class FinalistBuffers(NamedTuple):
    """Room for one document's finalists."""

    vectors: Floats
    panels: Floats
    cosines: Floats
    numbers: Floats
    """Rows of probabilities, of sentence weights, and of zeros."""
    words: Array
    """int64: the phrase's words as bits."""
    bit: Ints
    """For each word of the batch's documents, its bit plus one."""


@kernel
def new_finalist_buffers(inputs: SignalInputs) -> FinalistBuffers:
    depth = inputs.vectors.shape[1]
    return FinalistBuffers(
        np.empty((MOST_FINALISTS + 1, depth), np.float32),
        np.empty((MOST_FINALISTS // LANES, depth, LANES), np.float32),
        np.empty((MOST_FINALISTS, MOST_FINALISTS), np.float32),
        np.zeros((3, MOST_FINALISTS), np.float32),
        np.empty(MOST_FINALISTS, np.int64),
        np.zeros(len(inputs.word_signals), np.int32),
    )


@inner
def prefetch_finalist(inputs: SignalInputs, phrase: int) -> None:
    """Ask for the scattered rows that `compare` will read."""
    mentions, mention = inputs.phrases.mentions, inputs.phrases.first[phrase]
    for token in (mentions.start[mention], np.int32(mentions.end[mention] - 1)):
        prefetch(inputs.language.codes, inputs.words.entry[inputs.tokens.word[token]])


@inner
def compare(
    inputs: SignalInputs, probabilities: Scores, document: int, finalists: Ints, buffers: FinalistBuffers, rows: Floats
) -> None:
    """Complete the rows of `finalists`, which come best first and hold the first round's signals and zeros."""
    size, depth, centre = len(finalists), buffers.vectors.shape[1], buffers.vectors[MOST_FINALISTS]
    for k in range(depth):
        centre[k] = 0
    expected, weights, bits = 0.0, 0.0, 0
    for index in range(size):
        bits = _describe_finalist(inputs, finalists[index], index, bits, buffers, rows[index])
        probability, weight = probabilities[finalists[index]], np.exp2(rows[index, SENTENCE_WEIGHT])
        buffers.numbers[PROBABILITY, index], buffers.numbers[WEIGHT, index] = probability, weight
        add_scaled(centre, buffers.vectors[index], probability)
        expected, weights = expected + probability, weights + weight
    normalize(centre)
    transpose(buffers.vectors[:size], buffers.panels)
    panels = buffers.panels[: -(-size // LANES)]
    layer(buffers.vectors, depth, size, panels, buffers.numbers[ZEROS], -1.0, 1.0, buffers.cosines)
    for index in range(size):
        vector, probability = buffers.vectors[index], probabilities[finalists[index]]
        if inputs.language.is_english:
            scale(rows[index][DOCUMENT:], inputs.topics[2 * document][:TOPIC], 1.0)
        rank = Rank(
            first_round=log(probability),
            first_round_rank=log(index + 1),
            gap_to_best=log(probability / probabilities[finalists[0]]),
            expected_keyphrases=log(expected),
            cosine_to_document=dot(vector, inputs.topics[2 * document]),
            cosine_to_title=dot(vector, inputs.topics[2 * document + 1]),
            cosine_to_finalists=dot(vector, centre),
        )
        write(rows[index], write(rows[index], FIRST_WIDTH, rank), _overlap(buffers, size, index, weights / size))


@inner
def _describe_finalist(
    inputs: SignalInputs, phrase: int, index: int, bits: int, buffers: FinalistBuffers, row: Floats
) -> int:
    """Fill in what a finalist has by itself. `bits` counts the words that have been given a bit."""
    tokens, phrases = inputs.tokens, inputs.phrases
    start, end = phrases.mentions.start[phrases.first[phrase]], phrases.mentions.end[phrases.first[phrase]]
    set_phrase_vector(buffers.vectors[index], phrases, tokens.word, inputs.vectors, phrase)
    if inputs.language.is_english:
        scale(row[NAMED:], buffers.vectors[index], 1.0)
        scale(row[NAMED + MEANING :], inputs.vectors[tokens.word[end - 1]], 1.0)
        _write_code(inputs, start, row[CODES:])
        _write_code(inputs, end - 1, row[CODES + CODE :])
    buffers.words[index] = 0
    for token in range(start, end):
        if token == start or not FUNCTION_TAGS >> tokens.tag[token] & 1:
            if not buffers.bit[inputs.vertex[token]]:
                buffers.bit[inputs.vertex[token]], bits = bits % 64 + 1, bits + 1
            buffers.words[index] |= 1 << signed(buffers.bit[inputs.vertex[token]] - 1)
    return bits


@inner
def _write_code(inputs: SignalInputs, token: int, out: Floats) -> None:
    entry = inputs.words.entry[inputs.tokens.word[token]]
    if entry >= 0:
        scale(out, inputs.language.codes[entry], CODE_STEP)


@inner
def _overlap(buffers: FinalistBuffers, size: int, index: int, average: float) -> Overlap:
    zero, own, cosines = single(0), buffers.words[index], buffers.cosines[index]
    best_longer = longer = best_shorter = shorter = overlapping = nearest = relatives = neighbourhood = zero
    better_overlapping = 0
    for other in range(size):
        if other == index:
            continue
        shared, cosine, probability = buffers.words[other] & own, cosines[other], buffers.numbers[PROBABILITY, other]
        if shared:
            overlapping, better_overlapping = overlapping + probability, better_overlapping + (other < index)
            if_longer, if_shorter = (
                probability * single(shared == own),
                probability * single(shared == buffers.words[other]),
            )
            best_longer, longer = max(best_longer, if_longer), longer + if_longer
            best_shorter, shorter = max(best_shorter, if_shorter), shorter + if_shorter
        elif other < index:
            nearest = max(nearest, cosine)
        relatives += probability * single(cosine >= RELATIVE)
        neighbourhood += cosine * buffers.numbers[WEIGHT, other] * single(cosine >= NEIGHBOUR)
    return Overlap(
        best_longer_chance=best_longer,
        longer_chance=longer,
        best_shorter_chance=best_shorter,
        shorter_chance=shorter,
        overlapping_chance=overlapping,
        better_overlapping=log(better_overlapping + 1),
        nearest_better=nearest,
        relatives_chance=relatives,
        neighbourhood_weight=log((buffers.numbers[WEIGHT, index] + neighbourhood) / average),
    )
