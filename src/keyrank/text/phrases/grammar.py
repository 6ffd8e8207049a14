"""Noun-phrase chunking: find the runs of tokens whose tags a grammar allows."""

from collections.abc import Mapping

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.records import (
    APART,
    BOUND,
    LETTER,
    NO_JOIN,
    NO_START,
    NOUNS,
    PART,
    PROPN,
    SMALL,
    STAND_IN,
    TAGS,
    VAGUE,
    Ints,
    Mentions,
    Tokens,
)

FIRST, LAST = len(TAGS), len(TAGS) + 1
LONGEST_NAME = 10


def grammar_of(rules: Mapping[str, str]) -> Ints:
    """Sets of tags as bits: for each tag those that may follow it, then those that may start and end a phrase."""
    sets = [rules.get(name, "").split() for name in (*TAGS, "first", "last")]
    return np.array([sum(1 << TAGS.index(tag) for tag in tags) for tags in sets], np.int32)


@kernel
def find_chunks(tokens: Tokens, traits: Ints, grammar: Ints, max_words: int, is_verbatim: bool) -> Mentions:
    """The longest runs that a grammar allows, from left to right.

    Unless `is_verbatim`, a vague adjective is left off the front, and a lone lower-case letter is no phrase. A run of
    more than `max_words` gives its last words, unless that cuts a name.
    """
    size = len(tokens.tag)
    chunks = Mentions(np.zeros(len(tokens.offsets), np.int32), np.empty(size, np.int32), np.empty(size, np.int32))
    count = 0
    for document in range(len(tokens.offsets) - 1):
        start, last = signed(tokens.offsets[document]), tokens.offsets[document + 1]
        while start < last:
            if not may_start(tokens, traits, grammar, start, is_verbatim):
                start += 1
                continue
            end, reached = _longest(tokens, grammar, start, last)
            kept, length = end, 0
            for token in range(end - 1, start - 1, -1):
                length += is_word(tokens, token)
                if length > max_words:
                    break
                if may_start(tokens, traits, grammar, token, is_verbatim):
                    kept = token
            is_cut = start < kept < end <= start + LONGEST_NAME
            cuts_name = is_cut and tokens.tag[kept - 1] == PROPN and tokens.tag[kept] == PROPN
            if kept < end and not cuts_name and (is_verbatim or not is_stray_letter(tokens, kept, end)):
                chunks.start[count], chunks.end[count] = kept, end
                count += 1
            start = end if end > start else reached
        chunks.offsets[document + 1] = count
    return Mentions(chunks.offsets, chunks.start[:count], chunks.end[:count])


@kernel
def find_runs(tokens: Tokens, traits: Ints, grammar: Ints, max_words: int) -> Mentions:
    """Every run of up to `max_words` that a grammar allows, also inside a longer one. A bound term may be longer."""
    size = len(tokens.tag) * (max_words + 1)  # Pages that are never written take no memory.
    runs = Mentions(np.zeros(len(tokens.offsets), np.int32), np.empty(size, np.int32), np.empty(size, np.int32))
    count = 0
    for document in range(len(tokens.offsets) - 1):
        for start in range(tokens.offsets[document], tokens.offsets[document + 1]):
            if may_start(tokens, traits, grammar, start, False):
                count = _add_runs(tokens, traits, grammar, start, tokens.offsets[document + 1], max_words, runs, count)
        runs.offsets[document + 1] = count
    return Mentions(runs.offsets, runs.start[:count], runs.end[:count])


@inner
def _add_runs(
    tokens: Tokens, traits: Ints, grammar: Ints, start: int, last: int, max_words: int, runs: Mentions, count: int
) -> int:
    tags = length = units = 0
    for token in range(start, last):
        units += is_word(tokens, token)
        length += tokens.tag[token] != PART and tokens.flags[token] & (BOUND | STAND_IN) != BOUND | STAND_IN
        if (length > max_words and units > 1) or (token > start and not may_continue(tokens, grammar, token)):
            break
        tags |= 1 << tokens.tag[token]
        if tags & NOUNS and may_end(tokens, grammar, token + 1) and not is_stray_letter(tokens, start, token + 1):
            runs.start[count], runs.end[count] = start, token + 1
            count += 1
    return count


@inner
def is_word(tokens: Tokens, token: int) -> bool:
    """Whether a token counts towards a phrase's length. A possessive ending does not, and a bound run counts once."""
    return bool(tokens.tag[token] != PART and not tokens.flags[token] & BOUND)


@inner
def may_start(tokens: Tokens, traits: Ints, grammar: Ints, token: int, is_verbatim: bool) -> bool:
    if not grammar[FIRST] >> tokens.tag[token] & 1 or tokens.flags[token] & (BOUND | NO_START):
        return False
    if is_verbatim or not traits[tokens.word[token]] & VAGUE or tokens.tag[token] == PROPN:
        return True
    return bool(token + 1 < len(tokens.flags) and tokens.flags[token + 1] & BOUND)


@inner
def may_continue(tokens: Tokens, grammar: Ints, token: int) -> bool:
    """Whether a phrase that holds the token before may take this one too."""
    flags = tokens.flags[token]
    return flags & BOUND != 0 or (
        not flags & (APART | NO_JOIN) and grammar[tokens.tag[token - 1]] >> tokens.tag[token] & 1 != 0
    )


@inner
def may_end(tokens: Tokens, grammar: Ints, end: int) -> bool:
    is_cut = end < len(tokens.flags) and tokens.flags[end] & BOUND != 0
    return not is_cut and grammar[LAST] >> tokens.tag[end - 1] & 1 != 0


@inner
def is_stray_letter(tokens: Tokens, start: int, end: int) -> bool:
    """Whether a run is one lower-case letter, such as a variable or a list's counter."""
    is_single = end == start + 1 and tokens.end[start] == tokens.start[start] + 1
    return is_single and tokens.flags[start] & (LETTER | SMALL) != LETTER


@inner
def _longest(tokens: Tokens, grammar: Ints, start: int, last: int) -> tuple[int, int]:
    """The end of the longest phrase from `start` (or `start`), and how far the search went."""
    end, token, tags = start, start, 0
    while token < last and (token == start or may_continue(tokens, grammar, token)):
        tags |= 1 << tokens.tag[token]
        token += 1
        if tags & NOUNS and may_end(tokens, grammar, token):
            end = token
    return end, token
