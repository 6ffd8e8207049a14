"""The taggers of languages without a lexicon also say where phrases and words end, with tags that they do not need."""

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import BASE, find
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
    PART,
    PARTICIPLE,
    PROPN,
    SKIPPED,
    TAGS,
    Hashes,
    Mask,
    Tokens,
)

STARTING = {NOUN: PART, PROPN: AUX, ADJ: GERUND}
"""The class of a word that does not belong with the noun or adjective before it, as an object after its subject."""
CONTINUES = PARTICIPLE
"""The class of a Vietnamese syllable that is not its word's first."""
TAG_OF_CLASS = np.arange(len(TAGS), dtype=np.uint8)
TAG_OF_CLASS[list(STARTING.values())] = list(STARTING)


@kernel
def apply_classes(tokens: Tokens, digests: Hashes, pairs: Hashes, is_word: Mask) -> None:
    """Turn classes into tags and flags. `pairs` gives two syllables their place in `is_word`, which overrules."""
    for token in range(len(tokens.tag)):
        own, flags = tokens.tag[token], tokens.flags[token]
        tag, is_bound = TAG_OF_CLASS[own], own == CONTINUES
        if token == 0 or flags & APART or not len(is_word):
            is_bound = False
        else:
            known = find(pairs, digests[tokens.word[token - 1]] * BASE * BASE ^ digests[tokens.word[token]])
            is_bound = is_word[known] if known >= 0 else is_bound
        if is_bound and flags & tokens.flags[token - 1] & LETTER and not (flags | tokens.flags[token - 1]) & SKIPPED:
            tokens.tag[token], tokens.flags[token] = tokens.tag[token - 1], flags | BOUND
        else:
            tokens.tag[token], tokens.flags[token] = NOUN if own == CONTINUES else tag, flags | NO_JOIN * (tag != own)


@kernel
def join_surnames(tokens: Tokens) -> None:
    """Many Slavic surnames have an adjective's endings. With a capital, after a name and before no noun, it is one."""
    for token in range(1, len(tokens.tag)):
        has_capital = tokens.flags[token] & (CAPITAL | APART | CASELESS) == CAPITAL
        has_noun = token + 1 < len(tokens.tag) and CONTENT >> tokens.tag[token + 1] & 1
        if tokens.tag[token] == ADJ and tokens.tag[token - 1] == PROPN and has_capital and not has_noun:
            tokens.tag[token] = PROPN
            tokens.flags[token] &= ~NO_JOIN


def pair_digests(first: Hashes, second: Hashes) -> Hashes:
    return np.asarray(first * BASE * BASE ^ second)
