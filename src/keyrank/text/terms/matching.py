"""Find listed terms in text, in any variant and whatever their tags."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, extend, find, hash_all, index_of, new_table, put
from keyrank.records import APART, BOUND, NOUNS, SKIPPED, STOP, Hashes, Ints, Keys, Mentions, Strings, Tokens
from keyrank.text.languages.language import Analysis


class Terms(NamedTuple):
    keys: Strings
    """Each term's key, with its last space."""
    table: Hashes
    """From the hash of a key to the first term that has it."""
    prefixes: Hashes
    """The hashes of all beginnings of keys, so that a search gives up at once where no term starts."""

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        """Each document of `analysis` is a term."""
        word_keys, word = analysis.keys.text.tolist(), analysis.tokens.word.tolist()
        offsets = analysis.tokens.offsets.tolist()
        rows: Sequence[int] = range(len(offsets) - 1)
        keys = Strings.of(["".join(word_keys[each] for each in word[offsets[row] : offsets[row + 1]]) for row in rows])
        return cls.with_keys(keys)

    @classmethod
    def with_keys(cls, keys: Strings) -> Self:
        return cls(keys, index_of(hash_all(keys)), _prefixes(keys))

    def find(self, analysis: Analysis, *, any_use: bool = False) -> Mentions:
        """Every mention of a term. Unless `any_use`, a term "IT" or "US" is not found in a pronoun."""
        return _find(analysis.tokens, analysis.words.traits, analysis.keys, self, any_use)


@kernel
def _prefixes(keys: Strings) -> Hashes:
    table = new_table(len(keys.chars))
    for term in range(len(keys.offsets) - 1):
        digest = EMPTY
        for index in range(keys.offsets[term], keys.offsets[term + 1]):
            digest = extend(digest, keys.chars[index])
            put(table, digest, term)
    return table


@kernel
def _find(tokens: Tokens, traits: Ints, keys: Keys, terms: Terms, any_use: bool) -> Mentions:
    found = Mentions(np.zeros(len(tokens.offsets), np.int32), np.empty(0, np.int32), np.empty(0, np.int32))
    for _ in range(2):  # Count, then fill.
        size = found.offsets[-1]
        found = Mentions(found.offsets, np.empty(size, np.int32), np.empty(size, np.int32))
        count = 0
        for document in range(len(tokens.offsets) - 1):
            for start in range(tokens.offsets[document], tokens.offsets[document + 1]):
                count = _match(tokens, traits, keys, terms, any_use, start, tokens.offsets[document + 1], found, count)
            found.offsets[document + 1] = count
    return found


@inner
def _match(
    tokens: Tokens,
    traits: Ints,
    keys: Keys,
    terms: Terms,
    any_use: bool,
    start: int,
    last: int,
    found: Mentions,
    count: int,
) -> int:
    """Add the terms that begin at `start` to `found`, if it has room, and return their number plus `count`."""
    digest = EMPTY
    for token in range(start, last):
        word, flags = tokens.word[token], tokens.flags[token]
        digest = digest * keys.shift[word] + keys.digest[word]
        if flags & (SKIPPED | (APART if token > start else BOUND)) or find(terms.prefixes, digest) < 0:
            break
        if keys.digest[word] == EMPTY:  # A possessive ending has no key. It may stand inside a term, once.
            if keys.digest[tokens.word[token - 1]] == EMPTY:
                break
            continue
        is_function_word = token == start and traits[word] & STOP and not NOUNS >> tokens.tag[token] & 1
        is_cut = token + 1 < last and tokens.flags[token + 1] & BOUND
        if find(terms.table, digest) >= 0 and not is_cut and (any_use or not is_function_word):
            if len(found.start):
                found.start[count], found.end[count] = start, token + 1
            count += 1
    return count
