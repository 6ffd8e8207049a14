"""Word classes for the resolvers: pronouns, titles and other closed lists, and each word's gender and animacy."""

import functools
import tomllib
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.compiled import inner, kernel
from keyrank.records import CAPITAL, TAGS, Array, Bytes, Ints, Tokens
from keyrank.text.languages.loading import load_language

# Bits for the lists under `[kinds]` in words.toml.
KINDS = (
    *("he", "she", "it", "they", "possessive", "reflexive", "male", "female", "title", "particle", "junior", "company"),
    *("plural", "weather", "article", "the", "of", "and", "comma", "opener", "closer", "quote", "place", "clause"),
    "connective",
)
HE, SHE, IT, THEY, POSSESSIVE, REFLEXIVE, MALE, FEMALE, TITLE, PARTICLE, JUNIOR, COMPANY = (1 << n for n in range(12))
PLURAL, WEATHER, ARTICLE, THE, OF, AND, COMMA, OPENER, CLOSER, QUOTE, PLACE, CLAUSE = (1 << n for n in range(12, 24))
CONNECTIVE = 1 << 24
PRONOUN = HE | SHE | IT | THEY

# The columns of a profile, each a percentage. With a capital, the word is a man's given name, a woman's, or
# no part of a person's name. Without one, it is a noun for a person.
MAN, WOMAN, THING, HUMAN = range(4)
UNKNOWN_PROFILE = (5, 5, 30, 10)

EDGE = 2 * len(TAGS)
"""The symbol for what lies outside a sentence. Those below it are tags, without and with a capital."""
_CAPITALS = len(TAGS)


class WordTables(NamedTuple):
    """A row for each lexicon entry. All but `vectors` have one more, for an unknown word: see `row_of`."""

    symbol: Bytes
    kinds: Ints
    profile: Bytes
    vectors: Array


class TokenClasses(NamedTuple):
    """The rows of `WordTables` for each token."""

    entry: Ints
    symbol: Bytes
    kinds: Ints


@functools.cache
def word_lists() -> tuple[Bytes, Ints]:
    """The `symbol` and `kinds`."""
    lexicon = load_language("en").lexicon
    lists = tomllib.loads((assets.FOLDER / "coreference" / "words.toml").read_text(encoding="utf-8"))
    symbol, kinds = np.zeros(len(lexicon.zipf) + 1, np.uint8), np.zeros(len(lexicon.zipf) + 1, np.int32)
    for number, words in enumerate([*lists["symbols"].split(), *lists["alike"].values()], EDGE + 1):
        symbol[lexicon.entries(words.split())] = number
    for bit, name in enumerate(KINDS):
        kinds[lexicon.entries(lists["kinds"][name].split())] |= 1 << bit
    symbol[kinds & QUOTE != 0] = symbol[lexicon.entries(['"'])]
    symbol[-1] = kinds[-1] = 0
    return symbol, kinds


@functools.cache
def load_word_tables() -> WordTables:
    profile = np.vstack([assets.load("coreference/profiles")["profile"], np.array(UNKNOWN_PROFILE, np.uint8)])
    return WordTables(*word_lists(), profile, assets.load("en/vectors")["rows"])


@inner
def row_of(table: Array, entry: int) -> int:
    return entry if entry >= 0 else len(table) - 1


@kernel
def classify_tokens(tokens: Tokens, entries: Ints, symbols: Bytes, kinds: Ints) -> TokenClasses:
    """`entries` is `Words.entry`."""
    size = len(tokens.tag)
    out = TokenClasses(np.empty(size, np.int32), np.empty(size, np.uint8), np.empty(size, np.int32))
    for token in range(size):
        entry = entries[tokens.word[token]]
        by_tag = tokens.tag[token] + (_CAPITALS if tokens.flags[token] & CAPITAL else 0)
        out.entry[token], out.kinds[token] = entry, kinds[row_of(kinds, entry)]
        out.symbol[token] = symbols[row_of(symbols, entry)] or by_tag
    return out
