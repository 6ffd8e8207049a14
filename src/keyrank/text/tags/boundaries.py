"""The taggers of languages without a lexicon also say where phrases and words end, with tags that they do not need."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import EMPTY, extend, find, new_table, put
from keyrank.records import (
    ADJ,
    APART,
    AUX,
    BOUND,
    CAPITAL,
    CASELESS,
    CONTENT,
    GERUND,
    LETTER,
    NO_JOIN,
    NOUN,
    OTHER,
    PART,
    PARTICIPLE,
    PROPN,
    SKIPPED,
    STOP,
    TAGS,
    Bytes,
    Hashes,
    Tokens,
    Words,
)

STARTING = {NOUN: PART, PROPN: AUX, ADJ: GERUND}
"""The class of a word that does not belong with the noun or adjective before it, as an object after its subject."""
CONTINUES = PARTICIPLE
"""The class of a Vietnamese syllable that is not its word's first."""
TAG_OF_CLASS = np.arange(len(TAGS), dtype=np.uint8)
TAG_OF_CLASS[list(STARTING.values())] = list(STARTING)


NO_WORD, LONGEST_WORD, BLANK = 255, 4, ord(" ")


class Compounds(NamedTuple):
    """Words of up to `LONGEST_WORD` syllables. Empty for a language that writes a word without spaces."""

    table: Hashes
    tag: Bytes
    """NO_WORD for two syllables that the tagger must not join."""


@kernel
def apply_classes(tokens: Tokens, words: Words, compounds: Compounds) -> None:
    """Turn classes into tags and flags. A listed compound overrules them, and is the only place for a stop word."""
    listed_end, listed_tag, has_compounds = 0, OTHER, len(compounds.tag) > 0
    for token in range(len(tokens.tag)):
        own, flags = tokens.tag[token], tokens.flags[token]
        tag = NOUN if own == CONTINUES else signed(TAG_OF_CLASS[own])
        is_bound = token < listed_end
        if has_compounds and not is_bound:
            is_free = token > listed_end and own == CONTINUES and _may_bind(tokens, token)
            end, listed_tag = _longest_compound(tokens, words, compounds, token)
            if end > token + 1 and listed_tag != NO_WORD and not (tag == PROPN and tokens.flags[token + 1] & CAPITAL):
                listed_end, tag = end, listed_tag
            elif words.traits[tokens.word[token]] & STOP and tag != PROPN:
                tag = OTHER if CONTENT >> tag & 1 else tag
            elif is_free:
                is_bound = _longest_compound(tokens, words, compounds, token - 1)[1] != NO_WORD
        if is_bound:
            tokens.tag[token], tokens.flags[token] = tokens.tag[token - 1], flags | BOUND
        else:
            tokens.tag[token], tokens.flags[token] = tag, flags | NO_JOIN * (TAG_OF_CLASS[own] != own)


@inner
def _may_bind(tokens: Tokens, token: int) -> bool:
    flags, before = tokens.flags[token], tokens.flags[token - 1]
    return bool(flags & before & LETTER and not flags & APART and not (flags | before) & SKIPPED)


@inner
def _longest_compound(tokens: Tokens, words: Words, compounds: Compounds, start: int) -> tuple[int, int]:
    """Its end and its tag. Where none starts, the end is `start`."""
    digest, end, tag = EMPTY, start, OTHER
    for token in range(start, min(start + LONGEST_WORD, len(tokens.tag))):
        if token > start and not _may_bind(tokens, token):
            break
        for at in range(words.text.offsets[tokens.word[token]], words.text.offsets[tokens.word[token] + 1]):
            digest = extend(digest, words.text.chars[at])
        found = find(compounds.table, digest) if token > start else -1
        if found >= 0:
            end, tag = token + 1, signed(compounds.tag[found])
        digest = extend(digest, BLANK)
    return end, tag


@kernel
def join_surnames(tokens: Tokens) -> None:
    """Many Slavic names have an adjective's endings. With a capital it is one, after a name or before no noun."""
    for token in range(1, len(tokens.tag)):
        has_capital = tokens.flags[token] & (CAPITAL | APART | CASELESS) == CAPITAL
        has_noun = token + 1 < len(tokens.tag) and CONTENT >> tokens.tag[token + 1] & 1 != 0
        is_surname = tokens.tag[token - 1] == PROPN and not (has_noun and tokens.flags[token + 1] & CAPITAL)
        if tokens.tag[token] == ADJ and has_capital and (is_surname or not has_noun):
            tokens.tag[token] = PROPN
            tokens.flags[token] &= ~(NO_JOIN * is_surname)


@kernel
def join_recurring_pairs(tokens: Tokens, digests: Hashes) -> None:
    """Two words that a document has side by side more than once belong together, whatever the tagger thought."""
    table, counts = new_table(len(tokens.tag)), np.zeros(len(tokens.tag), np.int32)
    firsts = np.zeros(len(tokens.tag), np.int32)
    for document in range(len(tokens.offsets) - 1):
        for token in range(tokens.offsets[document] + 1, tokens.offsets[document + 1]):
            tag, before = tokens.tag[token], tokens.tag[token - 1]
            if CONTENT >> tag & CONTENT >> before & 1 and not tokens.flags[token] & APART:
                pair = extend(extend(digests[tokens.word[token - 1]], document), 0) ^ digests[tokens.word[token]]
                firsts[token] = put(table, pair, token)
                counts[firsts[token]] += tag != PROPN or tokens.flags[token] & NO_JOIN == 0  # A title stays apart.
    for token in range(len(tokens.tag)):
        if counts[firsts[token]] > 1:
            tokens.flags[token] &= ~NO_JOIN
