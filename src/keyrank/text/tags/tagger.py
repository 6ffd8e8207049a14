"""The part-of-speech tagger: a small network over a code for each word.

A convolution reads each token with its neighbours. Two gated recurrent layers then read the sentence, one each way,
which is how the tagger knows that "the panels power clinics" still needs a verb. Two more layers give the tag.

The lexicon holds the code of each common word. Any other word sums codes for its beginning and its ending, and for
its last part if it has a hyphen.
"""

from typing import Any, NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import extend, find, hash_of, prefetch_ahead, scramble
from keyrank.compiled.lanes import LANES, add_product, clamp, load, repeat, store
from keyrank.compiled.matrix import LARGEST, FixedLayer, aligned, fixed_layer, highest_lane
from keyrank.records import APART, CASELESS, SKIPPED, Array, Bytes, Chars, Floats, Hashes, Ints, Tokens, Words

CODE = 24
HIDDEN = 32
HALF = HIDDEN // 2
assert HALF == LANES, "each direction's state is one vector"
MARGIN = 2
"""The blanks around a stretch of text: each of the two convolutions takes one from either end."""
AFFIXES = 9
BUCKETS = 1 << 14
SHAPES = 1 << 9
EDGE = SHAPES
"""The shape of the blank before and after a document."""
BLOCK = 190
"""The most tokens that are tagged in one stretch. A stretch ends with a sentence, unless that is longer."""
PROJECTION = 3 * HIDDEN
MOST_KEPT = 1 << 14
"""For how many of a batch's words the projection is computed once and kept. Any other's is computed at each token."""
MIXED_SCALE = 512
"""The last hidden layer is held as this multiple in int16. Its numbers stay under 40."""
HYPHEN_SIGN, ZERO, NINE = map(ord, "-09")


class Tagger(NamedTuple):
    table: Hashes
    """The lexicon's table."""
    codes: Array
    """int8: a row for each affix bucket, then one for each lexicon entry."""
    shapes: Floats
    """For each way of writing a token, what it adds to its word's projection."""
    reading: FixedLayer
    """From a code to its projection: what it adds to the first convolution at each of three places."""
    gating: FixedLayer
    mixing: FixedLayer
    tagging: FixedLayer

    @classmethod
    def of(cls, table: Hashes, arrays: dict[str, Array]) -> Self:
        """States are int16, scaled so that a code of the largest numbers would just fit."""
        scale, bias = LARGEST / (127 * np.abs(arrays["reading"]).sum(axis=0).max()), arrays["bias"]
        reading = np.hstack(np.split(arrays["reading"].astype(np.float64), 3)) * scale
        shapes = np.einsum("sc,cp->sp", arrays["shapes"], reading)
        shapes[:, :HIDDEN] += bias[0] * scale
        return cls(
            table=table,
            codes=arrays["codes"],
            shapes=aligned(shapes.astype(np.float32)),
            reading=FixedLayer.of(reading, np.zeros(PROJECTION, np.float32)),
            gating=FixedLayer.of(arrays["gating"] / scale, bias[1]),
            mixing=FixedLayer.of(arrays["mixing"] / scale * MIXED_SCALE, bias[2] * MIXED_SCALE),
            tagging=FixedLayer.of(arrays["tagging"] / MIXED_SCALE, bias[3]),
        )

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
            suffix = extend(suffix, _any_digit(chars[len(chars) - 1 - length]))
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
    kept, rows = min(len(words.entry), MOST_KEPT), min(BLOCK, len(word)) + 2 * MARGIN
    # Row 0 of `projections` stays zeros, for the blanks. The kept words' rows follow, and then one stretch's others.
    projections, codes = np.empty((1 + kept + rows, PROJECTION), np.int16), np.empty((rows, CODE), np.int16)
    states, mixed = np.empty((rows, 2 * HIDDEN), np.int16), np.empty((rows, HIDDEN), np.int16)
    outputs = np.empty((rows, HIDDEN), np.float32)
    wanted, places, buckets = np.empty(rows, np.int32), np.empty((rows, 2), np.int32), np.empty(AFFIXES, np.int32)
    for column in range(PROJECTION):
        projections[0, column] = 0
    for start in range(0, kept, rows):
        for row in range(min(rows, kept - start)):
            wanted[row] = start + row
        _project(words, wanted[: min(rows, kept - start)], tagger, codes, buckets, projections, 1 + start)
    for document in range(len(offsets) - 1):
        start, last = signed(offsets[document]), offsets[document + 1]
        while start < last:
            end = _stretch_end(flags, start, last)
            others = _locate(word[start:end], flags[start:end], kept, places, wanted)
            _project(words, wanted[:others], tagger, codes, buckets, projections, 1 + kept)
            _convolve(tagger, projections, places[: end - start + 2 * MARGIN], states)
            _run(tagger, states, mixed, outputs, tags[start:end])
            start = end


@inner
def _project(words: Words, wanted: Ints, tagger: Tagger, codes: Array, buckets: Ints, out: Array, first: int) -> None:
    """Write the projections of the `wanted` words in `out`, from row `first` on."""
    for row in range(len(wanted)):
        word, code = wanted[row], codes[row]
        prefetch_ahead(tagger.codes, words.entry, word, BUCKETS)
        for k in range(CODE):
            code[k] = 0
        entry = words.entry[word]
        if entry < 0:
            chars = words.text.chars[words.text.offsets[word] : words.text.offsets[word + 1]]
            entry = describe(chars, tagger.table, buckets)
            for bucket in buckets:
                _add_code(code, tagger.codes, bucket)
        if entry >= 0:
            _add_code(code, tagger.codes, BUCKETS + entry)
    fixed_layer(codes, CODE, len(wanted), tagger.reading, -LARGEST, LARGEST, out[first:])


@inner
def _add_code(code: Array, codes: Array, row: int) -> None:
    for k in range(CODE):
        code[k] += codes[row, k]


@inner
def _locate(word: Ints, flags: Ints, kept: int, places: Ints, others: Ints) -> int:
    """Fill in each token's row of projections and of shapes, between blanks. List the words that are not kept."""
    count = 0
    for token in range(len(word)):
        is_kept, others[count] = word[token] < kept, word[token]
        places[MARGIN + token, 0] = 1 + (word[token] if is_kept else kept + count)
        places[MARGIN + token, 1], count = shape_of(flags[token]), count + (not is_kept)
    for row in range(MARGIN):
        places[row, 0] = places[MARGIN + len(word) + row, 0] = 0
        places[row, 1] = places[MARGIN + len(word) + row, 1] = EDGE
    return count


@inner
def _convolve(tagger: Tagger, projections: Array, places: Ints, states: Array) -> None:
    one, zero = repeat(1.0), repeat(0.0)
    for row in range(len(places) - 2):
        low = high = zero
        for step in range(3):
            word = signed(places[row + step, 0]) * PROJECTION + step * HIDDEN
            shape = signed(places[row + step, 1]) * PROJECTION + step * HIDDEN
            low = add_product(add_product(low, load(projections, word), one), load(tagger.shapes, shape), one)
            high = add_product(high, load(projections, word + LANES), one)
            high = add_product(high, load(tagger.shapes, shape + LANES), one)
        store(states, row * 2 * HIDDEN, clamp(low, zero, repeat(LARGEST)))
        store(states, row * 2 * HIDDEN + LANES, clamp(high, zero, repeat(LARGEST)))


@inner
def _stretch_end(flags: Ints, start: int, last: int) -> int:
    if last - start <= BLOCK:
        return last
    for end in range(start + BLOCK, start, -1):
        if flags[end] & APART:
            return end
    return start + BLOCK


@inner
def _run(tagger: Tagger, states: Array, mixed: Array, outputs: Floats, tags: Bytes) -> None:
    """A row of `states` holds what was read at a token, then the recurrent states from before and after it."""
    rows, width = len(tags) + 2, 2 * HIDDEN
    fixed_layer(states, width, rows, tagger.gating, 0.0, 1.0, outputs)
    before = after = repeat(0.0)
    for step in range(rows):
        back = rows - 1 - step
        store(states, step * width + HIDDEN, before)
        store(states, back * width + HIDDEN + HALF, after)
        before = _blend(before, load(states, step * width), load(outputs, step * HIDDEN))
        after = _blend(after, load(states, back * width + HALF), load(outputs, back * HIDDEN + HALF))
    fixed_layer(states, width, rows, tagger.mixing, 0.0, LARGEST, mixed)
    fixed_layer(mixed, HIDDEN, len(tags), tagger.tagging, -np.inf, np.inf, outputs)
    for row in range(len(tags)):
        tags[row] = highest_lane(outputs[row])


@inner
def _blend(old: Any, new: Any, share: Any) -> Any:
    return add_product(old, share, add_product(new, old, repeat(-1.0)))
