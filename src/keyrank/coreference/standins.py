"""Put copies of a main mention's tokens in the place of the mentions that stand for it."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.records import APART, BOUND, CASELESS, NOUN, SKIPPED, STAND_IN, Ints, Tokens
from keyrank.text.grammar import NOUNS

SPELLING = SKIPPED - 1
"""The flags that a copy takes from the main mention. The others are those of the place where it stands."""


class StandIns(NamedTuple):
    """The tokens from `start` up to `end` stand for those from `main_start` up to `main_end`. In order, and apart."""

    start: Ints
    end: Ints
    main_start: Ints
    main_end: Ints


@kernel
def substitute(tokens: Tokens, stand_ins: StandIns) -> Tokens:
    size = len(tokens.tag)
    for each in range(len(stand_ins.start)):
        size += stand_ins.main_end[each] - stand_ins.main_start[each] - stand_ins.end[each] + stand_ins.start[each]
    out = Tokens(
        np.empty(len(tokens.offsets), np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.uint8),
    )
    token = each = count = 0
    for document in range(len(tokens.offsets)):
        while token < tokens.offsets[document]:
            if each < len(stand_ins.start) and stand_ins.start[each] == token:
                count = _add_stand_in(tokens, stand_ins, each, out, count)
                token, each = stand_ins.end[each], each + 1
            else:
                out.start[count], out.end[count] = tokens.start[token], tokens.end[token]
                out.word[count], out.flags[count] = tokens.word[token], tokens.flags[token]
                out.sentence[count], out.tag[count] = tokens.sentence[token], tokens.tag[token]
                token, count = token + 1, count + 1
        out.offsets[document] = count
    return out


@inner
def _add_stand_in(tokens: Tokens, stand_ins: StandIns, each: int, out: Tokens, count: int) -> int:
    first, last, opening = stand_ins.start[each], stand_ins.end[each] - 1, count
    place = tokens.flags[first] & ~SPELLING
    for token in range(stand_ins.main_start[each], stand_ins.main_end[each]):
        out.start[count], out.end[count] = tokens.start[first], tokens.end[last]
        out.word[count], out.flags[count] = tokens.word[token], tokens.flags[token] & SPELLING | place | STAND_IN
        out.sentence[count], out.tag[count] = tokens.sentence[first], tokens.tag[token]
        place, count = place & CASELESS | BOUND, count + 1
    if not out.flags[opening] & APART and not NOUNS >> out.tag[opening] & 1:
        out.tag[opening] = NOUN  # To the word before it, "ANN" is a noun, though it starts with "artificial".
    return count
