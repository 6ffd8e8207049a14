"""Correct tags by spelling: stop words, codes and acronyms."""

from keyrank.compiled import inner, kernel, signed
from keyrank.records import (
    ACRONYM,
    APART,
    AUX,
    CAPITAL,
    CASELESS,
    CLITIC,
    CONJ,
    DET,
    DIGIT,
    HOMOGRAPH,
    HYPHEN,
    INNER_CAPITAL,
    LETTER,
    LINK,
    NOUNS,
    NUM,
    NUMBERED,
    OTHER,
    PART,
    PRON,
    PROPN,
    SKIPPED,
    SMALL,
    STOP,
    WORDLIKE,
    Ints,
    Tokens,
)

COMPOUND_NAME = HYPHEN | INNER_CAPITAL
FUNCTION_WORDS = 1 << DET | 1 << PRON | 1 << CONJ | 1 << AUX | 1 << LINK | 1 << OTHER


@kernel
def correct_tags(tokens: Tokens, traits: Ints) -> None:
    """Overrule the tagger where a token's spelling decides whether it can be part of a phrase."""
    for token in range(len(tokens.tag)):
        tag, flags, trait = signed(tokens.tag[token]), tokens.flags[token], traits[tokens.word[token]]
        is_code = tag == NUM and flags & (CAPITAL | DIGIT) == CAPITAL | DIGIT  # "H5N1"
        is_code |= flags & NUMBERED != 0
        is_code |= flags & COMPOUND_NAME == COMPOUND_NAME and FUNCTION_WORDS >> tag & 1 != 0  # "USB-A"
        if flags & SKIPPED or (tag == PART and not trait & CLITIC):
            tag = OTHER
        elif is_code or (trait & ACRONYM and _stands_out(tokens, token)):
            tag = PROPN
        elif 1 << tag & WORDLIKE and not flags & LETTER:
            tag = NUM if flags & DIGIT else OTHER
        elif 1 << tag & WORDLIKE and trait & STOP:
            is_name = tag == PROPN and flags & CAPITAL and not flags & (APART | CASELESS)
            tag = tag if is_name or (trait & HOMOGRAPH and 1 << tag & NOUNS) else OTHER
        tokens.tag[token] = tag


@inner
def _stands_out(tokens: Tokens, token: int) -> bool:
    """Whether a token is in capitals and the nearest word on neither side is, like "WHO" in "the WHO said"."""
    if tokens.flags[token] & (CAPITAL | INNER_CAPITAL | SMALL) != CAPITAL | INNER_CAPITAL:
        return False
    small = 0
    for other in range(max(token - 1, 0), min(token + 2, len(tokens.flags))):
        if other != token and not tokens.flags[max(token, other)] & APART:
            if tokens.flags[other] & (LETTER | SMALL) == LETTER:
                return False
            small += tokens.flags[other] & SMALL
    return small > 0
