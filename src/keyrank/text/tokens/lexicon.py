"""A language's lexicon: its common words with their frequencies and traits, such as being a stop word."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, signed
from keyrank.compiled.hashing import EMPTY, extend, find, find_all, hash_all, index_of
from keyrank.records import (
    ABBREVIATION,
    ACRONYM,
    AND,
    CALENDAR,
    CLITIC,
    CONTENTLESS,
    ELISION,
    EVALUATIVE,
    FILLER,
    HOMOGRAPH,
    HONORIFIC,
    INTENSIFIER,
    LABEL,
    LIGHT_VERB,
    NAME_HEAD,
    NAME_LINK,
    NEGATOR,
    ORDINARY,
    PARTICLE,
    PREPOSITIONAL,
    PRODUCT,
    STOP,
    TIME_UNIT,
    UNIT,
    VAGUE,
    Array,
    Chars,
    Floats,
    Hashes,
    Ints,
    Strings,
)
from keyrank.text.tokens.characters import character_table, fold, folded_range

TRAITS = {
    "stop": STOP,
    "homographs": HOMOGRAPH,
    "vague": VAGUE,
    "filler": FILLER,
    "abbreviations": ABBREVIATION,
    "clitics": CLITIC,
    "elisions": ELISION,
    "acronyms": ACRONYM,
    "negators": NEGATOR,
    "evaluative": EVALUATIVE,
    "calendar": CALENDAR,
    "time_units": TIME_UNIT,
    "labels": LABEL,
    "products": PRODUCT,
    "contentless": CONTENTLESS,
    "honorifics": HONORIFIC,
    "and": AND,
    "name_links": NAME_LINK,
    "name_heads": NAME_HEAD,
    "units": UNIT,
    "prepositional": PREPOSITIONAL,
    "intensifiers": INTENSIFIER,
    "particles": PARTICLE,
    "light_verbs": LIGHT_VERB,
}
"""The trait that each list of a `language.toml` gives its words."""

UNKNOWN_ZIPF = 1.5
"""The frequency of a word outside the lexicon: a little below the rarest inside."""


class Lexicon(NamedTuple):
    characters: Chars
    """The table of `characters.py`."""
    table: Hashes
    """From the hash of a folded word to its entry."""
    traits: Ints
    zipf: Floats

    @classmethod
    def build(cls, words: Strings, zipf: Array, ordinary: Array, lists: Mapping[str, str]) -> Self:
        """Index folded `words`, and mark those of them that `lists` name."""
        lexicon = cls(
            character_table(), index_of(hash_all(words)), ordinary.astype(np.int32) * ORDINARY, zipf.astype(np.float32)
        )
        for name, trait in TRAITS.items():
            entries = lexicon.entries(lists.get(name, "").split())
            lexicon.traits[entries[entries >= 0]] |= trait
        return lexicon

    def entries(self, words: list[str]) -> Array:
        """The entry of each word, or -1."""
        return find_all(self.table, hash_all(Strings.of([word if word.isascii() else fold(word) for word in words])))


@inner
def extend_folded(digest: np.uint64, characters: Chars, chars: Chars, start: int, end: int) -> np.uint64:
    """Add a stretch of raw text to a hash, folded."""
    for index in range(start, end):
        first, last = folded_range(characters, chars[index])
        for place in range(first, last):
            digest = extend(digest, characters[place])
    return digest


@inner
def entry_of(lexicon: Lexicon, chars: Chars, start: int, end: int) -> int:
    """Look a stretch of raw text up."""
    return find(lexicon.table, extend_folded(EMPTY, lexicon.characters, chars, start, end))


@inner
def traits_of(lexicon: Lexicon, chars: Chars, start: int, end: int) -> int:
    entry = entry_of(lexicon, chars, start, end)
    return signed(lexicon.traits[entry]) if entry >= 0 else 0
