"""Keep in one run the nouns that their tags alone would cut apart: "next day delivery", "the door lock failed"."""

from keyrank.compiled import inner
from keyrank.compiled.hashing import extend, hash_of
from keyrank.records import (
    ADP,
    APART,
    BOUND,
    COMMON_WORD,
    DET,
    GERUND,
    LIGHT_VERB,
    LINK,
    NOUN,
    NOUNS,
    STOP,
    TIME_UNIT,
    VAGUE,
    VERB,
    Ints,
    Keys,
    Tokens,
    Words,
)
from keyrank.text.keys.singulars import BLANK, word_digest
from keyrank.text.terms.names import bind

_MODIFIERS = {
    "next": "day door gen generation level",
    "same": "day sex store",
    "last": "ditch generation mile minute",
    "previous": "generation",
    "whole": "body brain exome genome grain house life wheat",
}
"""A vague word and a noun that modify another noun together. Careful writers join them with a hyphen."""
MODIFIERS = tuple(
    (word_digest(first), word_digest(noun)) for first, nouns in _MODIFIERS.items() for noun in nouns.split()
)
COLLECTIVES = tuple(map(word_digest, ("people", "police", "staff")))
"""Plurals that are their own keys."""


@inner
def join_noun_runs(tokens: Tokens, words: Words, keys: Keys, traits: Ints, first: int, last: int) -> None:
    """`traits` has an element for each token."""
    for token in range(first, last - 2):
        if traits[token] & VAGUE and _starts_modifier(tokens, keys, traits, token):
            bind(tokens, token, token + 2)
        elif (
            tokens.tag[token + 1] == VERB
            and tokens.tag[token + 2] == VERB
            and _is_subject(tokens, words, keys, traits, token + 1)
        ):
            tokens.tag[token + 1] = NOUN


@inner
def _starts_modifier(tokens: Tokens, keys: Keys, traits: Ints, token: int) -> bool:
    """In "the next day police came", the two words say when."""
    if not NOUNS >> tokens.tag[token + 2] & 1 or (tokens.flags[token + 1] | tokens.flags[token + 2]) & (APART | BOUND):
        return False
    if traits[token + 1] & TIME_UNIT and not tokens.flags[token] & APART and tokens.tag[token - 1] == DET:
        is_object = (
            not tokens.flags[token - 1] & APART and (1 << VERB | 1 << ADP | 1 << LINK) >> tokens.tag[token - 2] & 1
        )
        if not is_object:
            return False
    return (keys.digest[tokens.word[token]], keys.digest[tokens.word[token + 1]]) in MODIFIERS


@inner
def _is_subject(tokens: Tokens, words: Words, keys: Keys, traits: Ints, token: int) -> bool:
    """Whether the first of two verbs is a noun: it has no ending, so it does not agree with the singular before it."""
    before = tokens.word[token - 1]
    if (
        not (1 << NOUN | 1 << GERUND) >> tokens.tag[token - 1] & 1
        or (tokens.flags[token] | tokens.flags[token + 1]) & APART
    ):
        return False
    if traits[token] & (COMMON_WORD | STOP | LIGHT_VERB) != COMMON_WORD or keys.digest[before] in COLLECTIVES:
        return False
    return _is_own_key(words, keys, before) and _is_own_key(words, keys, tokens.word[token])


@inner
def _is_own_key(words: Words, keys: Keys, word: int) -> bool:
    written = hash_of(words.text.chars, words.text.offsets[word], words.text.offsets[word + 1])
    return bool(extend(written, BLANK) == keys.digest[word])
