"""The part-of-speech tagger: a small network over a code for each word.

A convolution reads each token with its neighbours. Two gated recurrent layers then read the sentence, one each way,
which is how the tagger knows that "the panels power clinics" still needs a verb. Two more layers give the tag.

The lexicon holds the code of each common word. Any other word sums codes for its beginning and its ending, and for
its last part if it has a hyphen.
"""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import extend, find, hash_of, scramble
from keyrank.compiled.lanes import LANES, add_product, load, repeat, store
from keyrank.compiled.matrix import add_scaled_bytes, blend, highest_lane, layer, panels
from keyrank.records import APART, CASELESS, SKIPPED, Array, Bytes, Chars, Floats, Hashes, Ints, Tokens, Words

CODE = 24
HIDDEN = 32
HALF = HIDDEN // 2
MARGIN = 2
"""The blanks around a stretch of text: each of the two convolutions takes one from either end."""
AFFIXES = 9
BUCKETS = 1 << 14
SHAPES = 1 << 9
EDGE = SHAPES
"""The shape of the blank before and after a document."""
BLOCK = 190
"""The most tokens that are tagged in one stretch. A stretch ends with a sentence, unless that is longer."""
HYPHEN_SIGN, ZERO, NINE = map(ord, "-09")


class Tagger(NamedTuple):
    table: Hashes
    """The lexicon's table."""
    codes: Array
    """int8: a row for each affix bucket, then one for each lexicon entry."""
    shapes: Floats
    """Added to a word's code, for how its token is written."""
    reading: Floats
    gating: Floats
    mixing: Floats
    tagging: Floats
    bias: Floats
    """A row for each of the four layers."""

    @classmethod
    def of(cls, table: Hashes, arrays: dict[str, Array]) -> Self:
        layers = {name: panels(arrays[name]) for name in ("reading", "gating", "mixing", "tagging")}
        return cls(table=table, **{**arrays, **layers})

    def tag(self, tokens: Tokens, words: Words) -> None:
        """Fill in `tokens.tag`."""
        tag_tokens(tokens.offsets, tokens.word, tokens.flags, tokens.tag, words, self)


@inner
def shape_of(flags: int) -> int:
    return flags & (2 * SKIPPED - 1) | (flags & APART != 0) << 7 | (flags & CASELESS != 0) << 8


@inner
def describe(chars: Chars, table: Hashes, buckets: Ints) -> int:
    """Fill in the affix buckets of a word, and return the entry of its part after a hyphen, or -1."""
    suffix, prefix = np.uint64(1), np.uint64(2)
    for length in range(5):
        if length < len(chars):
            suffix = extend(suffix, _any_digit(chars[-1 - length]))
            prefix = extend(prefix, _any_digit(chars[length]))
        buckets[length] = scramble(extend(suffix, length)) % BUCKETS
        if length < 3:
            buckets[5 + length] = scramble(extend(prefix, length)) % BUCKETS
    first_hyphen = last_hyphen = 0
    for index in range(1, len(chars) - 1):
        if chars[index] == HYPHEN_SIGN:
            first_hyphen, last_hyphen = first_hyphen or index, index
    buckets[8] = scramble(hash_of(chars, 0, first_hyphen + 1)) % BUCKETS if first_hyphen else min(len(chars), 16)
    return find(table, hash_of(chars, last_hyphen + 1, len(chars))) if last_hyphen else -1


@inner
def _any_digit(char: int) -> int:
    return ZERO if ZERO <= char <= NINE else char


@kernel
def tag_tokens(offsets: Ints, word: Ints, flags: Ints, tags: Bytes, words: Words, tagger: Tagger) -> None:
    codes = np.zeros((len(words.entry), CODE), np.float32)
    _encode(words, tagger, codes, np.empty(AFFIXES, np.int32))
    rows = min(BLOCK, len(word)) + 2 * MARGIN
    inputs, states = np.empty((rows, CODE), np.float32), np.empty((rows, 2 * HIDDEN), np.float32)
    hidden = np.empty((rows, HIDDEN), np.float32)
    for document in range(len(offsets) - 1):
        start, last = signed(offsets[document]), offsets[document + 1]
        while start < last:
            end = _stretch_end(flags, start, last)
            _read(word[start:end], flags[start:end], codes, tagger.shapes, inputs)
            _run(tagger, inputs, states, hidden, tags[start:end])
            start = end


@inner
def _stretch_end(flags: Ints, start: int, last: int) -> int:
    if last - start <= BLOCK:
        return last
    for end in range(start + BLOCK, start, -1):
        if flags[end] & APART:
            return end
    return start + BLOCK


@inner
def _encode(words: Words, tagger: Tagger, codes: Floats, buckets: Ints) -> None:
    for word in range(len(codes)):
        entry = words.entry[word]
        if entry < 0:
            chars = words.text.chars[words.text.offsets[word] : words.text.offsets[word + 1]]
            entry = describe(chars, tagger.table, buckets)
            for bucket in buckets:
                add_scaled_bytes(codes[word], tagger.codes[bucket], 1.0)
        if entry >= 0:
            add_scaled_bytes(codes[word], tagger.codes[BUCKETS + entry], 1.0)


@inner
def _read(word: Ints, flags: Ints, codes: Floats, shapes: Floats, inputs: Floats) -> None:
    for token in range(len(word)):
        code, shape, row = word[token] * CODE, shape_of(flags[token]) * CODE, (MARGIN + token) * CODE
        for k in (0, CODE - LANES):  # The two overlap.
            store(inputs, row + k, add_product(load(codes, code + k), load(shapes, shape + k), repeat(1.0)))
    for row in range(MARGIN):
        for k in range(CODE):
            inputs[row, k] = inputs[MARGIN + len(word) + row, k] = shapes[EDGE, k]


@inner
def _run(tagger: Tagger, inputs: Floats, states: Floats, hidden: Floats, tags: Bytes) -> None:
    """A row of `states` holds what was read at a token, then the recurrent states from before and after it."""
    rows = len(tags) + 2
    layer(inputs, CODE, rows, tagger.reading, tagger.bias[0], 0.0, np.inf, states)
    layer(states, 2 * HIDDEN, rows, tagger.gating, tagger.bias[1], 0.0, 1.0, hidden)
    for k in range(HALF):
        states[0, HIDDEN + k] = states[rows - 1, HIDDEN + HALF + k] = 0
    for step in range(rows - 1):
        back = rows - 1 - step
        blend(states[step][HIDDEN:], states[step], hidden[step], states[step + 1][HIDDEN:])
        blend(states[back][-HALF:], states[back][HALF:], hidden[back][HALF:], states[back - 1][-HALF:])
    layer(states, 2 * HIDDEN, rows, tagger.mixing, tagger.bias[2], 0.0, np.inf, hidden)
    layer(hidden, HIDDEN, len(tags), tagger.tagging, tagger.bias[3], -np.inf, np.inf, states)
    for row in range(len(tags)):
        tags[row] = highest_lane(states[row])
