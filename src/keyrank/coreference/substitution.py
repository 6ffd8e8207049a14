"""Replace mentions with copies of their main mention's tokens. Such a copy is called a stand-in."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.records import APART, BOUND, CASED, CASELESS, NOUN, NOUNS, SKIPPED, STAND_IN, Ints, Tokens

SPELLING = SKIPPED - 1 | CASED
"""The flags that a copy takes from the main mention. The others are those of the place where it stands."""


class StandIns(NamedTuple):
    """The tokens from `start` up to `end` stand for those from `main_start` up to `main_end`. In order, and apart."""

    start: Ints
    end: Ints
    main_start: Ints
    main_end: Ints


@kernel
def new_stand_ins(size: int) -> StandIns:
    """Room for so many."""
    room = np.empty((4, size), np.int32)
    return StandIns(room[0], room[1], room[2], room[3])


@inner
def add_stand_in(out: StandIns, count: int, start: int, end: int, main_start: int, main_end: int) -> int:
    out.start[count], out.end[count], out.main_start[count], out.main_end[count] = start, end, main_start, main_end
    return count + 1


@kernel
def first_stand_ins(stand_ins: StandIns, count: int) -> StandIns:
    start, end, main_start, main_end = stand_ins
    return StandIns(start[:count], end[:count], main_start[:count], main_end[:count])


@kernel
def substitute_all(tokens: Tokens, acronyms: StandIns, names: StandIns, pronouns: StandIns) -> Tokens:
    """In that order, since what a later one copies may itself be rewritten. `names` and `pronouns` are renumbered."""
    if len(acronyms.start):
        _renumber(names, acronyms, len(tokens.tag))
        _renumber(pronouns, acronyms, len(tokens.tag))
        tokens = substitute(tokens, acronyms, True)
    if len(names.start):
        _renumber(pronouns, names, len(tokens.tag))
        tokens = substitute(tokens, names, True)
    return substitute(tokens, pronouns, False) if len(pronouns.start) else tokens


@kernel
def _renumber(stand_ins: StandIns, done: StandIns, size: int) -> None:
    """Move `stand_ins` to where their tokens are once `done` are substituted among `size` tokens."""
    places, growth, each = np.empty(size + 1, np.int32), 0, 0
    for token in range(size + 1):
        if each < len(done.end) and done.end[each] == token:
            growth += done.main_end[each] - done.main_start[each] - done.end[each] + done.start[each]
            each += 1
        places[token] = token + growth
    for column in stand_ins:
        for each in range(len(column)):
            column[each] = places[column[each]]


@kernel
def substitute(tokens: Tokens, stand_ins: StandIns, are_nouns: bool) -> Tokens:
    """A copy for a noun is one word to the grammar, and joins its neighbours as the noun did: "SVM classifier".

    A copy for a pronoun is read just as the main mention is, and joins nothing: "her bakery" is no phrase.
    """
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
    token = each = count = apart = 0
    for document in range(len(tokens.offsets)):
        while token < tokens.offsets[document]:
            if each < len(stand_ins.start) and stand_ins.start[each] == token:
                count = _copy_main(tokens, stand_ins, each, are_nouns, out, count)
                token, each, apart = stand_ins.end[each], each + 1, 0 if are_nouns else APART
            else:
                out.start[count], out.end[count] = tokens.start[token], tokens.end[token]
                out.word[count], out.flags[count] = tokens.word[token], tokens.flags[token] | apart
                out.sentence[count], out.tag[count] = tokens.sentence[token], tokens.tag[token]
                token, count, apart = token + 1, count + 1, 0
        out.offsets[document] = count
    return out


@inner
def _copy_main(tokens: Tokens, stand_ins: StandIns, each: int, is_noun: bool, out: Tokens, count: int) -> int:
    first, last, opening = stand_ins.start[each], stand_ins.end[each] - 1, count
    place, copied = tokens.flags[first] & ~SPELLING | (0 if is_noun else APART), SPELLING
    for token in range(stand_ins.main_start[each], stand_ins.main_end[each]):
        out.start[count], out.end[count] = tokens.start[first], tokens.end[last]
        out.word[count], out.flags[count] = tokens.word[token], tokens.flags[token] & copied | place | STAND_IN
        out.sentence[count], out.tag[count] = tokens.sentence[first], tokens.tag[token]
        place, count = place & CASELESS | (BOUND if is_noun else 0), count + 1
        copied = SPELLING if is_noun else SPELLING | APART | BOUND
    if not out.flags[opening] & APART and not NOUNS >> out.tag[opening] & 1:
        out.tag[opening] = NOUN  # To the word before it, "ANN" is a noun, though it starts with "artificial".
    return count
