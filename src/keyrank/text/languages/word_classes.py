"""Correct tags and phrase boundaries by what the words' endings allow."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.records import (
    ADJ,
    APART,
    CAPITAL,
    CASELESS,
    DIGIT,
    HYPHEN,
    INNER_CAPITAL,
    LETTER,
    NO_JOIN,
    NOUN,
    NOUNS,
    PROPN,
    SKIPPED,
    SMALL,
    STOP,
    VERB,
    Ints,
    Tokens,
)
from keyrank.text.languages.endings import (
    CLOSES,
    GIVEN_NAME,
    MAY_BE_ADJECTIVE,
    MAY_BE_NOUN,
    MAY_BE_OTHER,
    OPENS,
    PERSON,
    PLACE,
    Endings,
)


@kernel
def apply_endings(tokens: Tokens, traits: Ints, rows: Ints, endings: Endings, has_tagger: bool) -> None:
    """`traits` and `rows` are by word. Without a tagger, each word that passed for a noun gets its usual tag."""
    named_in = np.zeros(len(rows), np.int32)
    for document in range(len(tokens.offsets) - 1):
        first, last = tokens.offsets[document], tokens.offsets[document + 1]
        for token in range(first, last):
            if _has_own_capital(tokens.flags[token]):
                named_in[tokens.word[token]] = document + 1
        for token in range(first, last):
            word, flags, tag = tokens.word[token], tokens.flags[token], signed(tokens.tag[token])
            if flags & (LETTER | DIGIT | SKIPPED) != LETTER or traits[word] & STOP:
                continue
            allowed, usual = endings.traits[rows[word]], signed(endings.tag[rows[word]])
            before = signed(endings.traits[rows[tokens.word[token - 1]]]) if token > first else 0
            if flags & CAPITAL and named_in[word] == document + 1:
                is_surname = before & GIVEN_NAME and tokens.tag[token - 1] == PROPN and not flags & APART
                is_adjective = tag == ADJ and allowed & MAY_BE_ADJECTIVE != 0 and not is_surname
                if not is_adjective and (_has_own_capital(flags) or (tag != NOUN and usual != VERB)):
                    tokens.tag[token] = PROPN
            elif flags & (INNER_CAPITAL | SMALL | CASELESS) == INNER_CAPITAL or (flags & HYPHEN and usual == VERB):
                pass  # An acronym or a compound has no ending to go by.
            elif not allowed & _class_of(tag) if has_tagger else _takes_usual_tag(tokens, token, usual):
                tokens.tag[token] = usual
            if token > first and _stands_apart(tokens, token, before, allowed):
                tokens.flags[token] |= NO_JOIN


@inner
def _has_own_capital(flags: int) -> bool:
    return flags & (CAPITAL | APART | CASELESS) == CAPITAL


@inner
def _takes_usual_tag(tokens: Tokens, token: int, usual: int) -> bool:
    """Without a tagger. An adjective that starts a sentence needs a noun, whatever the next word's ending is."""
    is_second = token > 0 and not tokens.flags[token] & APART and tokens.flags[token - 1] & APART != 0
    return bool(tokens.tag[token] == NOUN and not (usual == VERB and is_second and tokens.tag[token - 1] == ADJ))


@inner
def _class_of(tag: int) -> int:
    return MAY_BE_NOUN if NOUNS >> tag & 1 else MAY_BE_ADJECTIVE if tag == ADJ else MAY_BE_OTHER


@inner
def _stands_apart(tokens: Tokens, token: int, before: int, own: int) -> bool:
    """Whether a word's case, or a person's given name, starts a new phrase after a noun."""
    tag, previous, flags = tokens.tag[token], tokens.tag[token - 1], tokens.flags[token - 1]
    if not NOUNS >> previous & 1:
        return False
    if tag == PROPN:
        is_no_person = previous == NOUN or not flags & SMALL or before & (PLACE | PERSON) == PLACE
        return bool(own & GIVEN_NAME and is_no_person and tokens.end[token - 1] - tokens.start[token - 1] > 2)
    return bool(before & CLOSES and own & OPENS and not _has_own_capital(tokens.flags[token]))
