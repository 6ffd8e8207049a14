"""Find listed terms in text, in any variant and whatever their tags."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, extend, find, find_all, hash_all, index_of, new_table, put
from keyrank.records import APART, BOUND, NOUNS, SKIPPED, STOP, Hashes, Ints, Keys, Mask, Mentions, Strings, Tokens
from keyrank.text.keys.singulars import BLANK, copy_row
from keyrank.text.languages.language import Analysis
from keyrank.text.terms.matches import Matches, filled_matches, new_matches, set_match


class Terms(NamedTuple):
    keys: Strings
    """Each term's key, with its last space."""
    table: Hashes
    """From the hash of a key to the first term that has it."""
    prefixes: Hashes
    """From each beginning of a key to its term plus one if it is whole, else 0, so that a search gives up at once."""
    longest: int
    """No term has more words."""

    @classmethod
    def of(cls, analysis: Analysis) -> Self:
        """Each document of `analysis` is a term."""
        return cls.with_keys(phrase_strings(analysis.tokens, analysis.keys))

    @classmethod
    def with_keys(cls, keys: Strings) -> Self:
        return cls(keys, index_of(hash_all(keys)), *_prefixes(keys))

    def find(self, analysis: Analysis, *, any_use: bool = False, near: Mask | None = None) -> Mentions:
        """Every mention of a term. Unless `any_use`, a term "IT" or "US" is not found in a pronoun."""
        return self.matches(analysis, analysis.keys, any_use=any_use, near=near).mentions

    def matches(self, analysis: Analysis, keys: Keys, *, any_use: bool = False, near: Mask | None = None) -> Matches:
        """`find` by other `keys`. Given the tokens that matter as `near`, it may skip mentions that hold none."""
        tokens = analysis.tokens
        if near is None:
            places = np.arange(len(tokens.tag), dtype=np.int32)
        else:
            places = _within_reach(tokens.word, keys.digest, near, self.longest)
        return _find(tokens, analysis.words.traits, keys, self, any_use, places)


@kernel
def phrase_strings(tokens: Tokens, keys: Keys) -> Strings:
    """For each document, its words' keys end to end."""
    room = 0
    for word in tokens.word:
        room += keys.text.offsets[word + 1] - keys.text.offsets[word]
    out, stop = Strings(np.empty(room, np.uint32), np.zeros(len(tokens.offsets), np.int32)), 0
    for row in range(len(tokens.offsets) - 1):
        for token in range(tokens.offsets[row], tokens.offsets[row + 1]):
            stop = copy_row(keys.text, tokens.word[token], out.chars, stop)
        out.offsets[row + 1] = stop
    return out


@kernel
def _prefixes(keys: Strings) -> tuple[Hashes, int]:
    """In a script with spaces, a beginning ends with one."""
    digests, count, longest = np.empty(len(keys.chars), np.uint64), 0, 0
    for term in range(len(keys.offsets) - 1):
        digest, last, before = EMPTY, keys.offsets[term + 1] - 1, count
        for index in range(keys.offsets[term], last):
            digests[count] = digest = extend(digest, keys.chars[index])
            count += keys.chars[index] == BLANK or keys.chars[last] != BLANK
        longest = max(longest, count - before + 1)
    table = new_table(count + len(keys.offsets))
    for term, digest in enumerate(hash_all(keys)):
        if digest != EMPTY:
            put(table, digest, term + 1)
    for digest in digests[:count]:
        put(table, digest, 0)
    return table, longest


@kernel
def _within_reach(words: Ints, digests: Hashes, is_target: Mask, longest: int) -> Ints:
    """The tokens from which a term may reach a target. A token without a key is no word of it."""
    places, first, reach = np.empty(len(words) + 1, np.int32), len(words) + 1, 0
    for token in range(len(words) - 1, -1, -1):
        reach = longest if is_target[token] else reach
        places[first - 1], first = token, first - (reach > 0)
        reach -= digests[words[token]] != EMPTY
    return places[first:]


@kernel
def _find(tokens: Tokens, traits: Ints, keys: Keys, terms: Terms, any_use: bool, places: Ints) -> Matches:
    starts = possible_starts(tokens.word, keys, terms.prefixes, places)
    count = 2 * len(starts)
    while True:  # A second round is for more than two mentions a start.
        found, count, place = new_matches(len(tokens.offsets), count), 0, 0
        for document in range(len(tokens.offsets) - 1):
            last = tokens.offsets[document + 1]
            while place < len(starts) and starts[place] < last:
                count = _match(tokens, traits, keys, terms, any_use, starts[place], last, found, count)
                place += 1
            found.mentions.offsets[document + 1] = count
        if count <= len(found.name):
            return filled_matches(found)


@kernel
def possible_starts(words: Ints, keys: Keys, prefixes: Hashes, places: Ints) -> Ints:
    """The `places` that are a term, or begin one with the next token. Pairs are looked up together, which is faster."""
    opening, count, kept = find_all(prefixes, keys.digest), 0, 0
    starts, pairs = np.empty(len(places), np.int32), np.empty(len(places), np.uint64)
    for token in places:
        first, second = words[token], words[min(token + 1, len(words) - 1)]
        pair = keys.digest[first] * keys.shift[second] + keys.digest[second]
        starts[count], pairs[count] = token, keys.digest[first] if opening[first] > 0 else pair
        count += opening[first] >= 0
    for place, known in enumerate(find_all(prefixes, pairs[:count])):
        starts[kept] = starts[place]
        kept += known >= 0
    return starts[:kept]


@inner
def _match(
    tokens: Tokens,
    traits: Ints,
    keys: Keys,
    terms: Terms,
    any_use: bool,
    start: int,
    last: int,
    found: Matches,
    count: int,
) -> int:
    """Add the terms that begin at `start` to `found`, if it has room, and return their number plus `count`."""
    digest = EMPTY
    for token in range(start, last):
        word, flags = tokens.word[token], tokens.flags[token]
        digest = digest * keys.shift[word] + keys.digest[word]
        term = find(terms.prefixes, digest) - 1
        if flags & (SKIPPED | (APART if token > start else BOUND)) or term < -1:
            break
        if keys.digest[word] == EMPTY:  # A possessive ending has no key. It may stand inside a term, once.
            if token == start or keys.digest[tokens.word[token - 1]] == EMPTY:
                break
            continue
        is_function_word = token == start and traits[word] & STOP and not NOUNS >> tokens.tag[token] & 1
        is_cut = token + 1 < last and tokens.flags[token + 1] & BOUND
        if term >= 0 and not is_cut and (any_use or not is_function_word):
            if count < len(found.name):
                set_match(found, count, start, token + 1, term)
            count += 1
    return count


@kernel
def covered(start: Ints, end: Ints, size: int) -> Mask:
    """Which of so many tokens lie in one of the runs."""
    is_covered = np.zeros(size, np.bool_)
    for run in range(len(start)):
        for token in range(start[run], end[run]):
            is_covered[token] = True
    return is_covered
