"""What a word's ending says of it: its class, whether it joins a neighbour, and in Russian and Polish its lemma.

A table lists endings, some of them whole words, and the longest that fits decides. So it is exact for common words and
guesses others by analogy. `training/endings` makes the tables.
"""

import functools
from typing import NamedTuple, Self

import numpy as np

from keyrank import assets
from keyrank.compiled import kernel
from keyrank.compiled.hashing import EMPTY, extend, find, hash_all, index_of
from keyrank.records import Array, Bytes, Chars, Hashes, Ints, Strings

# A row's traits: the classes that the word may have ...
MAY_BE_NOUN, MAY_BE_ADJECTIVE, MAY_BE_OTHER = 1, 2, 4
ANY_CLASS = MAY_BE_NOUN | MAY_BE_ADJECTIVE | MAY_BE_OTHER
# ... its case: no phrase runs from a word that closes one into a word that opens one ...
CLOSES, OPENS = 8, 16
# ... and what it is as a name.
GIVEN_NAME, PERSON, PLACE = 32, 64, 128
WHOLE_WORD = ord(" ")
"""Follows the letters of a rule that holds for one word only."""
LONGEST_ADDITION = 24


class Endings(NamedTuple):
    table: Hashes
    """From the hash of an ending, read from its last letter, to its rule. The first rule is the empty ending."""
    row: Array
    """For each rule, its place in the other arrays."""
    tag: Bytes
    """The word's usual tag: NOUN, ADJ or VERB, which stands for any other."""
    traits: Bytes
    gender: Bytes
    cut: Bytes
    """How many characters come off the folded word, before `added` makes its lemma."""
    added: Strings
    reads_prefixes: bool
    """Whether the table lists beginnings in place of endings, for a language that inflects there."""

    @classmethod
    def of(cls, arrays: dict[str, Array]) -> Self:
        added = assets.stored_words({"words": arrays["added"], "lengths": arrays["added_lengths"]})
        columns = {name: arrays[name] for name in ("row", "tag", "traits", "gender", "cut")}
        table = index_of(hash_all(assets.stored_words(arrays)))
        return cls(table=table, added=added, reads_prefixes=bool(arrays["reads_prefixes"][0]), **columns)


@functools.cache
def built_in_endings(code: str, name: str = "endings") -> Endings | None:
    exists = (assets.FOLDER / code / f"{name}.safetensors").exists()
    return Endings.of(assets.load(f"{code}/{name}")) if exists else None


@kernel
def rule_of(word: Chars, table: Hashes, reads_prefixes: bool) -> int:
    """The rule for a folded word."""
    digest, rule = EMPTY, 0
    for step in range(len(word)):
        digest = extend(digest, word[step if reads_prefixes else len(word) - 1 - step])
        found = find(table, digest)
        rule = found if found >= 0 else rule
    found = find(table, extend(digest, WHOLE_WORD))
    return found if found >= 0 else rule


@kernel
def rows_of(words: Strings, endings: Endings) -> Ints:
    """The row of each folded word."""
    rows = np.empty(len(words.offsets) - 1, np.int32)
    for word in range(len(rows)):
        chars = words.chars[words.offsets[word] : words.offsets[word + 1]]
        rows[word] = endings.row[rule_of(chars, endings.table, endings.reads_prefixes)]
    return rows


@kernel
def lemmas_of(words: Strings, rows: Ints, endings: Endings) -> Strings:
    """The folded lemma of each folded word, by its row."""
    out = Strings(np.empty(len(words.chars) + LONGEST_ADDITION * len(rows), np.uint32), np.zeros_like(words.offsets))
    stop, added = 0, endings.added
    for word in range(len(rows)):
        for at in range(words.offsets[word], words.offsets[word + 1] - np.int32(endings.cut[rows[word]])):
            out.chars[stop], stop = words.chars[at], stop + 1
        for at in range(added.offsets[rows[word]], added.offsets[rows[word] + 1]):
            out.chars[stop], stop = added.chars[at], stop + 1
        out.offsets[word + 1] = stop
    return Strings(out.chars[:stop], out.offsets)
