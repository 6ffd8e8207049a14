"""Retag a verb as a noun where the document uses the same two words as a compound noun elsewhere."""

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import BASE, EMPTY, find, put, slots_for
from keyrank.records import APART, CASELESS, NOUN, NOUNS, VERB, Hashes, Ints, Tokens

ENOUGH = 2


@kernel
def keep_compounds(tokens: Tokens, digests: Hashes) -> None:
    """Where two words make a compound noun twice, neither is a verb next to the other: "Heat pumps outsell boilers".

    Once is enough for a headline, where the tagger has less to go on. `digests` is `Keys.digest`.
    """
    pairs = 0
    for token in range(1, len(tokens.tag)):
        pairs += NOUNS >> tokens.tag[token - 1] & NOUNS >> tokens.tag[token] & 1
    space, counts = np.empty((slots_for(pairs), 2), np.uint64), np.empty(pairs + 1, np.int32)
    for document in range(len(tokens.offsets) - 1):
        _keep(tokens, digests, tokens.offsets[document], tokens.offsets[document + 1], space, counts)


@inner
def _keep(tokens: Tokens, digests: Hashes, first: int, last: int, space: Hashes, counts: Ints) -> None:
    tags, table = tokens.tag, space[: slots_for(last - first)]
    for slot in range(len(table)):
        table[slot, 1] = EMPTY
    compounds = 0
    for token in range(first + 1, last):
        if NOUNS >> tags[token - 1] & NOUNS >> tags[token] & 1 and not tokens.flags[token] & APART:
            counts[compounds] = 0
            compound = put(table, _pair(tokens.word, digests, token), compounds)
            counts[compound], compounds = counts[compound] + 1, compounds + (compound == compounds)
    for token in range(first + 1, last):
        pair = 1 << tags[token - 1] | 1 << tags[token]
        if pair >> VERB & 1 and pair & NOUNS and not tokens.flags[token] & APART:
            compound = find(table, _pair(tokens.word, digests, token))
            if compound >= 0 and counts[compound] >= (1 if tokens.flags[token] & CASELESS else ENOUGH):
                tags[token - (tags[token] != VERB)] = NOUN


@inner
def _pair(word: Ints, digests: Hashes, token: int) -> np.uint64:
    return np.uint64(digests[word[token - 1]] * BASE * BASE ^ digests[word[token]])
