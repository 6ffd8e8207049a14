"""Documents as an assigner reads them: their terms, their meaning, and the concepts that they name."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, ONE, hash_of, put, slots_for
from keyrank.compiled.sparse import Sparse
from keyrank.records import DIGIT, LETTER, SKIPPED, STOP, Array, Floats, Hashes, Ints, Keys, Tokens

MOST_TOKENS = 3000
"""Terms are taken from the start of a long document. Names are found in all of it."""
STEM, STEM_COUNT = 5, 0.6
"""A word's first letters are a term too, which joins "educate" and "education", and this is what a use of it counts."""
FIRST_SENTENCE_COUNT = 3.0
NAME_SIGNALS = ("is_named", "score", "log_score", "mentions", "first_place", "in_first_sentence", "other_sense")


class Bags(NamedTuple):
    """The distinct terms of each document."""

    offsets: Ints
    digest: Hashes
    uses: Floats


class Texts(NamedTuple):
    bags: Bags
    meaning: Floats
    named: Sparse
    """The concepts that each document names."""
    signals: Floats
    """A row of `NAME_SIGNALS` for each element of `named`."""

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        def join(records: Sequence[Sequence[Array]]) -> list[Array]:
            offsets = np.cumsum(np.concatenate([[0], *(np.diff(each[0]) for each in records)]), dtype=np.int32)
            return [offsets, *(np.concatenate([each[field] for each in records]) for field in (1, 2))]

        bags, meanings, named, signals = zip(*parts, strict=True)
        return cls(Bags(*join(bags)), np.vstack(meanings), Sparse(*join(named)), np.vstack(signals))

    def take(self, rows: Array) -> Self:
        terms = Sparse(self.bags.offsets, np.arange(len(self.bags.uses)), self.bags.uses).take(rows)
        bags = Bags(terms.offsets, self.bags.digest[terms.column], terms.weight)
        return type(self)(bags, self.meaning[rows], self.named.take(rows), self.signals[self.named.places(rows)[0]])


@kernel
def bags_of(tokens: Tokens, traits: Ints, keys: Keys) -> Bags:
    room, stems = 2 * len(tokens.tag), np.empty(len(traits), np.uint64)
    for word in range(len(stems)):
        start = keys.text.offsets[word]
        stems[word] = hash_of(keys.text.chars, start, min(start + STEM, keys.text.offsets[word + 1])) + ONE
    bags = Bags(np.zeros(len(tokens.offsets), np.int32), np.empty(room, np.uint64), np.zeros(room, np.float32))
    space, count = np.empty((slots_for(2 * MOST_TOKENS), 2), np.uint64), 0
    for document in range(len(tokens.offsets) - 1):
        first = tokens.offsets[document]
        last = min(tokens.offsets[document + 1], first + MOST_TOKENS)
        table = space[: slots_for(2 * (last - first))]
        for slot in range(len(table)):
            table[slot, 1] = EMPTY
        for token in range(first, last):
            word, flags = tokens.word[token], tokens.flags[token]
            if flags & (LETTER | DIGIT) and not flags & SKIPPED and not traits[word] & STOP:
                uses = FIRST_SENTENCE_COUNT if tokens.sentence[token] == 0 else 1.0
                count = _add(bags, table, keys.digest[word], uses, count)
                count = _add(bags, table, stems[word], STEM_COUNT * uses, count)
        bags.offsets[document + 1] = count
    return Bags(bags.offsets, bags.digest[:count], bags.uses[:count])


@inner
def _add(bags: Bags, table: Hashes, digest: np.uint64, uses: float, count: int) -> int:
    term = put(table, digest, count)
    bags.digest[term] = digest
    bags.uses[term] += uses
    return count + (term == count)
