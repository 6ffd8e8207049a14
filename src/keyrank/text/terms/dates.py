"""Keep dates and spans of time out of phrases: no "12 June", and no "days Alexa" from "after two days Alexa left"."""

import numpy as np

from keyrank.compiled import inner
from keyrank.records import (
    ADJ,
    ADP,
    APART,
    BOUND,
    CALENDAR,
    CAPITAL,
    CASELESS,
    DIGIT,
    EVALUATIVE,
    GERUND,
    NO_JOIN,
    NO_START,
    NOUN,
    NOUNS,
    ORDINARY,
    PROPN,
    STOP,
    TIME_UNIT,
    VAGUE,
    Ints,
    Keys,
    Tokens,
    Words,
)
from keyrank.text.keys.singulars import ends_in_s, word_digest

MARCH, MAY = map(word_digest, ("march", "may"))
POINTERS = tuple(map(word_digest, ("next", "last", "previous", "following")))


@inner
def set_dates_apart(tokens: Tokens, words: Words, keys: Keys, traits: Ints, first: int, last: int) -> None:
    """`traits` has an element for each token."""
    for token in range(first, last):
        if not traits[token] & (CALENDAR | TIME_UNIT) or tokens.flags[token] & BOUND:
            continue
        following = token + 1 if token + 1 < last and not tokens.flags[token + 1] & APART else -1
        if following >= 0 and tokens.flags[following] & BOUND:
            continue
        is_date = _is_date(tokens, keys.digest[tokens.word[token]], traits, token, following)
        if is_date if traits[token] & CALENDAR else _is_duration(tokens, words, keys, traits, token, following):
            tokens.flags[token] |= NO_START | NO_JOIN


@inner
def _is_date(tokens: Tokens, digest: np.uint64, traits: Ints, token: int, following: int) -> bool:
    """Not in a name ("Black Friday", "Theresa May", "August Wilson"), nor as a common word ("a protest march")."""
    flags = tokens.flags[token]
    has_before, is_homograph = not flags & APART, digest == MARCH or digest == MAY
    if (has_before and tokens.flags[token - 1] & DIGIT) or (following >= 0 and tokens.flags[following] & DIGIT):
        return True
    if not flags & CAPITAL:
        return not is_homograph
    if flags & CASELESS:
        return True
    if has_before and _is_name_part(tokens, traits, token - 1):  # But "told Reuters Tuesday" has a date.
        return not (traits[token - 1] & ORDINARY or is_homograph)
    return not (following >= 0 and _is_name_part(tokens, traits, following) and _is_in_name(tokens, token))


@inner
def _is_name_part(tokens: Tokens, traits: Ints, token: int) -> bool:
    is_name = tokens.flags[token] & (CAPITAL | APART) == CAPITAL or tokens.tag[token] == PROPN
    return bool(is_name and not traits[token] & (STOP | CALENDAR))


@inner
def _is_in_name(tokens: Tokens, token: int) -> bool:
    """Whether a month or a day before a capitalized word starts a name. In "on Monday Apple said" it does not."""
    return bool(not tokens.flags[token] & APART and tokens.tag[token - 1] != ADP)


@inner
def _is_duration(tokens: Tokens, words: Words, keys: Keys, traits: Ints, token: int, following: int) -> bool:
    """As in "two days", "last week" and "for years", but not "night shift", "response time" or "New York Times"."""
    flags, word = tokens.flags[token], tokens.word[token]
    if flags & (CAPITAL | APART | CASELESS) == CAPITAL or tokens.tag[token] == ADJ:
        return False
    if not flags & APART and keys.digest[tokens.word[token - 1]] in POINTERS:  # "Last week prices rose."
        return True
    if not flags & APART and not traits[token - 1] & (VAGUE | EVALUATIVE | CALENDAR):
        before = tokens.tag[token - 1]
        if NOUNS >> before & 1 or before == GERUND or (before == ADJ and not traits[token - 1] & STOP):
            return False
    return bool(ends_in_s(words, word) or following < 0 or tokens.tag[following] != NOUN)
