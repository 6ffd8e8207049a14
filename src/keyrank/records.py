"""The records that pass between the steps.

Each holds a whole batch of documents as flat arrays. Its `offsets` has one more element than there are documents,
and document `d` owns the elements from `offsets[d]` up to `offsets[d + 1]`. One document is a batch of one.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

# The element type in each name is the one that the kernels are compiled for.
Array: TypeAlias = np.ndarray[Any, Any]
Ints: TypeAlias = Array  # int32
Bytes: TypeAlias = Array  # uint8
Chars: TypeAlias = Array  # uint32 code points
Hashes: TypeAlias = Array  # uint64
Floats: TypeAlias = Array  # float32
Scores: TypeAlias = Array  # float64
Mask: TypeAlias = Array  # bool


class Strings(NamedTuple):
    """Strings end to end, as code points, so that a position in one is an index into the Python string."""

    chars: Chars
    offsets: Ints

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        joined = "".join(strings)
        chars = np.array([joined]).view(np.uint32)[: len(joined)]  # Twenty times as fast as encoding to UTF-32.
        offsets = (0, len(chars)) if len(strings) == 1 else [0, *accumulate(map(len, strings))]
        return tuple.__new__(cls, (chars, np.array(offsets, np.int32)))

    def followed_by(self, other: Self) -> Self:
        offsets = np.concatenate([self.offsets, other.offsets[1:] + self.offsets[-1]])
        return type(self)(np.concatenate([self.chars, other.chars]), offsets)

    def tolist(self) -> list[str]:
        text = decode(self.chars)
        return [text[start:end] for start, end in pairwise(self.offsets.tolist())]


def owners(offsets: Array) -> Array:
    """For each element, the document or the row that owns it."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def decode(chars: Chars) -> str:
    return str(chars.data, "utf-32-le", "surrogatepass")


# Tokens.tag. A LINK is a word that joins nouns into one phrase ("of"), a PART is "to", "not" or a possessive "'s",
# a possessive pronoun is a DET, and a subordinating conjunction is an ADP.
TAGS = (
    *("OTHER", "NOUN", "PROPN", "ADJ", "NUM", "GERUND", "PARTICIPLE", "LINK"),
    *("VERB", "AUX", "ADV", "ADP", "DET", "PRON", "CONJ", "PART"),
)
OTHER, NOUN, PROPN, ADJ, NUM, GERUND, PARTICIPLE, LINK, VERB, AUX, ADV, ADP, DET, PRON, CONJ, PART = range(len(TAGS))
# Sets of tags, as bits.
NOUNS = 1 << NOUN | 1 << PROPN
CONTENT = NOUNS | 1 << ADJ
WORDLIKE = CONTENT | 1 << GERUND | 1 << PARTICIPLE

# Tokens.flags: how the token is written ...
LETTER = 1 << 0  # holds a letter
DIGIT = 1 << 1  # holds a digit
CAPITAL = 1 << 2  # starts with a capital
INNER_CAPITAL = 1 << 3  # has a capital after its first character
SMALL = 1 << 4  # holds a letter that is no capital
HYPHEN = 1 << 5  # holds a hyphen
SKIPPED = 1 << 6  # a web or mail address, an emoji or an overlong run: never part of a phrase
BROKEN = 1 << 7  # continues on the next line
MENDED = 1 << 8  # ... and the hyphen at the break is not part of the word
# ... where it stands ...
LINE = 1 << 9  # first on its line
PARAGRAPH = 1 << 10  # first in its paragraph
APART = 1 << 11  # no phrase runs on from the token before into this one
CASELESS = 1 << 12  # in a sentence that is all lower case, all capitals or Title Case
# ... and whether it replaces a pronoun or an acronym, whose `start` and `end` it then has.
STAND_IN = 1 << 13
BOUND = 1 << 14  # continues a stand-in or a fixed term, so that no phrase may take one token without the other
# What else is known of it:
CASED = 1 << 15  # a word whose capitals make it another word: "AIDS", "Windows", "mW"
NUMBERED = 1 << 16  # a name made of a number and bracketed parts: "401(k)"
NO_START = 1 << 17  # no phrase starts with it
NO_JOIN = 1 << 18  # like APART, but inside a sentence's run of words

# Words.traits: the lists of a language's `language.toml`, and what its lexicon knows.
STOP = 1 << 0
VAGUE = 1 << 1
FILLER = 1 << 2
ABBREVIATION = 1 << 3
CLITIC = 1 << 4
ELISION = 1 << 5
ACRONYM = 1 << 6
HOMOGRAPH = 1 << 7
ORDINARY = 1 << 8  # mostly written in lower case, so no name
RESPELLED = 1 << 9  # its key has another spelling: "colour", "e-mail"
NEGATOR = 1 << 10
EVALUATIVE = 1 << 11
CALENDAR = 1 << 12
TIME_UNIT = 1 << 13
LABEL = 1 << 14
PRODUCT = 1 << 15
CONTENTLESS = 1 << 16
AND = 1 << 17
NAME_LINK = 1 << 18
NAME_HEAD = 1 << 19
UNIT = 1 << 20
PREPOSITIONAL = 1 << 21
COMMON_WORD = 1 << 22  # WordNet's commonest sense of it is no name
ONLY_ADJECTIVE = 1 << 23
HONORIFIC = 1 << 24
INTENSIFIER = 1 << 25
PARTICLE = 1 << 26
LIGHT_VERB = 1 << 27


class Tokens(NamedTuple):
    offsets: Ints
    start: Ints
    """An index into the token's own document, as is `end`."""
    end: Ints
    word: Ints
    """The token's row in `Words`."""
    flags: Ints
    sentence: Ints
    """From 0 in each document."""
    tag: Bytes


class Words(NamedTuple):
    """The distinct words of a batch, with case and Unicode forms folded. Work is done once for each."""

    text: Strings
    entry: Ints
    """The word's row in the lexicon, or -1."""
    traits: Ints
    zipf: Floats
    """Background frequency: the decimal logarithm of occurrences in a billion words."""


class Keys(NamedTuple):
    """The variant key of each word. A phrase's key is those of its words end to end, less the last space."""

    text: Strings
    """With a space at the end, in a script that has spaces."""
    digest: Hashes
    shift: Hashes
    """What the hash of a phrase is multiplied by before this word's is added."""
    variant: Ints
    """The first word of the batch with the same key."""


class Mentions(NamedTuple):
    """Runs of tokens, in order of `start`, then `end`. They may overlap."""

    offsets: Ints
    start: Ints
    """An index into the batch's `Tokens`, as is `end`, which is one past the last."""
    end: Ints


NO_MENTIONS = Mentions(*np.zeros((3, 0), np.int32))


class Candidates(NamedTuple):
    """The distinct phrases of each document, in order of first mention."""

    offsets: Ints
    digest: Hashes
    """The hash of the phrase's key, folded and with its last space."""
    first: Ints
    """The phrase's first mention."""
    count: Ints  # type: ignore[assignment]
    """How many mentions it has."""
    mentions: Mentions
    phrase: Ints
    """For each mention, its phrase."""
    following: Ints
    """For each mention, the next one of the same phrase, or -1."""


class Graph(NamedTuple):
    """Weighted edges between the vertices of each document. An edge listed twice has the sum of its weights."""

    offsets: Ints
    source: Array
    """uint32, as is `target`: vertices numbered through the batch."""
    target: Array
    weight: Floats
