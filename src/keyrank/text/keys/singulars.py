"""Variant keys: what "Heat Pumps", "heat pump" and "heat-pump" have in common.

A key is the folded text with each word in the singular and in its usual spelling, and a space for each hyphen.
Nothing else is stripped, so "university" and "universe" stay apart.
"""

import functools
import unicodedata
from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import BASE, EMPTY, ONE, extend, find, hash_of, new_table, put
from keyrank.compiled.lanes import AHEAD, prefetch
from keyrank.records import CLITIC, RESPELLED, Chars, Hashes, Ints, Keys, Mask, Strings, Words

BLANK, HYPHEN_SIGN, DOT = map(ord, " -.")
MAX_GROWTH = 4
"""By how many characters a singular may be longer than its plural."""
SHORTEST_STEM = 2


class Singulars(NamedTuple):
    """Keys from a lexicon that knows each entry's singular, and from rules for the endings of other words."""

    table: Hashes
    """The lexicon's table."""
    words: Strings
    """The lexicon's words, then the keys that are respellings."""
    singular: Ints
    """For each entry, its key's row in `words`, which may be itself, or -1 to leave it to the rules."""
    is_solid: Mask
    """For each entry, whether a spelling with hyphens has its key, as "e-mail" has that of "email". May be empty."""
    guesses: Strings
    """Plural and singular endings in turn, for a word whose singular may be in the lexicon though it is not."""
    endings: Strings
    """The same, for any other word."""

    def keys(self, words: Words) -> Keys:
        return singular_keys(words, self)


def composed(key: str) -> str:
    """A key as users see it. Inside keyrank its accents are separate characters."""
    return unicodedata.normalize("NFC", key)


@kernel
def index_keys(text: Strings) -> Keys:
    """Hash the key of each word, and find the words that share one."""
    size = len(text.offsets) - 1
    keys = Keys(text, np.empty(size, np.uint64), np.empty(size, np.uint64), np.empty(size, np.int32))
    table = new_table(size)
    for word in range(size):
        digest, shift = EMPTY, ONE
        for index in range(text.offsets[word], text.offsets[word + 1]):
            digest, shift = extend(digest, text.chars[index]), shift * BASE
        keys.digest[word], keys.shift[word], keys.variant[word] = digest, shift, put(table, digest, word)
    return keys


@kernel
def singular_keys(words: Words, singulars: Singulars) -> Keys:
    size = len(words.entry)
    # The worst case is a word of one-letter parts that each grow.
    out = Strings(np.empty((1 + MAX_GROWTH) * len(words.text.chars) + size, np.uint32), np.zeros(size + 1, np.int32))
    rows = np.empty(size, np.int32)
    for word in range(size):  # Each loop asks for what the next one reads, which is scattered through the lexicon.
        rows[word] = max(singulars.singular[max(words.entry[word], 0)], 0) if len(singulars.singular) else 0
        prefetch(singulars.words.offsets, rows[word])
    for word in range(size):
        prefetch(singulars.words.chars, singulars.words.offsets[rows[min(word + AHEAD, size - 1)]])
        stop = out.offsets[word]
        if not words.traits[word] & CLITIC:  # "Crohn's disease" is "Crohn disease".
            chars = words.text.chars[words.text.offsets[word] : words.text.offsets[word + 1]]
            entry = words.entry[word] if words.entry[word] >= 0 else _solid_entry(chars, singulars)
            if entry >= 0 and (entry != words.entry[word] or singulars.singular[entry] >= len(singulars.singular)):
                words.traits[word] |= RESPELLED
            if entry != words.entry[word]:
                chars = singulars.words.chars[singulars.words.offsets[entry] : singulars.words.offsets[entry + 1]]
            stop = _write_word(chars, entry, singulars, out.chars, stop)
        out.offsets[word + 1] = stop
    return index_keys(Strings(out.chars[: out.offsets[size]], out.offsets))


@inner
def _solid_entry(chars: Chars, singulars: Singulars) -> int:
    """The entry of the solid spelling whose key a word with one hyphen shares, or -1."""
    digest, hyphens = EMPTY, 0
    for index in range(len(chars)):
        hyphens += chars[index] == HYPHEN_SIGN
        digest = digest if chars[index] == HYPHEN_SIGN else extend(digest, chars[index])
    entry = find(singulars.table, digest) if hyphens == 1 and len(singulars.is_solid) else -1
    return entry if entry >= 0 and singulars.is_solid[entry] else -1


@inner
def _write_word(chars: Chars, entry: int, singulars: Singulars, out: Chars, stop: int) -> int:
    """Write the key of each part between hyphens, with a space after it."""
    start = 0
    for end in range(len(chars) if entry >= 0 else 0, len(chars) + 1):  # A word of the lexicon is one part.
        if end < len(chars) and (chars[end] != HYPHEN_SIGN or chars[0] == HYPHEN_SIGN):
            continue
        if end > start:
            is_whole = end - start == len(chars)
            part = entry if is_whole else find(singulars.table, hash_of(chars, start, end))
            stop = _write_part(chars[start:end], part, singulars, out, stop)
            out[stop] = BLANK
            stop += 1
        start = end + 1
    return stop


@inner
def _write_part(chars: Chars, entry: int, singulars: Singulars, out: Chars, stop: int) -> int:
    if len(chars) >= 3 and chars[1] == DOT and chars[-2] == DOT and chars[0] > ord("9"):  # "U.S." is "US".
        for char in chars:
            if char != DOT:
                out[stop] = char
                stop += 1
        return stop
    singular = signed(singulars.singular[entry]) if entry >= 0 else -1
    if singular < 0:
        singular = _guess(chars, singulars)
    if singular >= 0:
        return _copy(chars, out, stop) if singular == entry else copy_row(singulars.words, singular, out, stop)
    endings = singulars.endings
    for rule in range(0, len(endings.offsets) - 1, 2):
        ending = endings.chars[endings.offsets[rule] : endings.offsets[rule + 1]]
        stem = len(chars) - len(ending)
        if stem >= SHORTEST_STEM and _ends_with(chars, ending):
            return copy_row(endings, rule + 1, out, _copy(chars[:stem], out, stop))
    return _copy(chars, out, stop)


@inner
def _guess(chars: Chars, singulars: Singulars) -> int:
    """The singular of the first lexicon word that another ending makes of this one, or -1."""
    guesses = singulars.guesses
    for rule in range(0, len(guesses.offsets) - 1, 2):
        ending = guesses.chars[guesses.offsets[rule] : guesses.offsets[rule + 1]]
        stem = len(chars) - len(ending)
        if stem >= SHORTEST_STEM and _ends_with(chars, ending):
            digest = hash_of(chars, 0, stem)
            for index in range(guesses.offsets[rule + 1], guesses.offsets[rule + 2]):
                digest = extend(digest, guesses.chars[index])
            entry = find(singulars.table, digest)
            if entry >= 0 and singulars.singular[entry] >= 0:
                return signed(singulars.singular[entry])
    return -1


@inner
def _ends_with(chars: Chars, ending: Chars) -> bool:
    matched = 0
    while matched < len(ending) and chars[len(chars) - 1 - matched] == ending[len(ending) - 1 - matched]:
        matched += 1
    return matched == len(ending)


@inner
def copy_row(strings: Strings, row: int, out: Chars, stop: int) -> int:
    """Append one of `strings` to `out`, which is filled up to `stop`, and return where it is filled to then."""
    return _copy(strings.chars[strings.offsets[row] : strings.offsets[row + 1]], out, stop)


@inner
def _copy(chars: Chars, out: Chars, stop: int) -> int:
    for index in range(len(chars)):
        out[stop + index] = chars[index]
    return stop + len(chars)


@inner
def is_inflected(words: Words, word: int, differs: bool) -> bool:
    """Whether a word is a plural, given that its key `differs` from it. A respelled word's key always does."""
    if words.traits[word] & RESPELLED:
        return ends_in_s(words, word)
    return differs


def word_digest(key: str) -> np.uint64:
    """The `Keys.digest` of a word with this key, for compiled code to compare with."""
    return np.uint64(functools.reduce(lambda digest, char: (digest * int(BASE) + ord(char)) % 2**64, key + " ", 0))


@inner
def ends_in_s(words: Words, word: int) -> bool:
    return bool(words.text.chars[words.text.offsets[word + 1] - 1] == ord("s"))
