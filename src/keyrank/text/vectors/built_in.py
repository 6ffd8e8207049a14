"""Word vectors: the built-in ones, and the Protocol for others."""

from typing import NamedTuple, Protocol

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, extend, find, hash_of, prefetch_ahead, prefetch_hash, scramble
from keyrank.compiled.matrix import add_scaled
from keyrank.records import Array, Chars, Floats, Hashes, Mask, Words

SCALE = 200
"""A built-in vector has length 1, and is stored as this multiple of it in int8."""
SHORTEST_PIECE, LONGEST_PIECE = 3, 16
RANDOM_LENGTH = 0.6
"""The length of the pseudo-random part of an unknown word's vector, next to about 1 for its known pieces."""
HYPHEN_SIGN = ord("-")


class WordVectors(Protocol):
    def embed(self, words: Words, wanted: Mask) -> Floats:
        """A C-contiguous row for each word: zeros if it has no vector, and anything if it is not `wanted`."""
        ...


class LexiconVectors(NamedTuple):
    """A vector for each lexicon entry.

    A word with hyphens sums its parts. An unknown word takes the direction of the longest known words inside it
    ("nanofiltration" is near "nano" and "filtration"), plus a pseudo-random one so that it equals no other word.
    """

    table: Hashes
    """The lexicon's table."""
    rows: Array
    """int8."""

    def embed(self, words: Words, wanted: Mask) -> Floats:
        return embed_words(words, wanted, self)


@kernel
def embed_words(words: Words, wanted: Mask, vectors: LexiconVectors) -> Floats:
    out = np.zeros((len(wanted), vectors.rows.shape[1]), np.float32)
    for word in range(len(wanted)):
        prefetch_ahead(vectors.rows, words.entry, word, 0)
        if wanted[word] and words.entry[word] >= 0:
            _add_entry(out[word], vectors.rows, words.entry[word], 1.0)
        elif wanted[word]:
            _add_parts(out[word], vectors, words.text.chars[words.text.offsets[word] : words.text.offsets[word + 1]])
    return out


@inner
def _add_entry(out: Floats, rows: Array, entry: int, weight: float) -> None:
    add_scaled(out, rows[entry], weight / SCALE)


@inner
def _add_parts(out: Floats, vectors: LexiconVectors, chars: Chars) -> None:
    start = 0
    for end in range(len(chars) + 1):
        if end == len(chars) or chars[end] == HYPHEN_SIGN:
            entry = find(vectors.table, hash_of(chars, start, end))
            if entry >= 0:
                _add_entry(out, vectors.rows, entry, 1.0)
            elif end > start:
                _add_unknown(out, vectors, chars[start:end])
            start = end + 1


@inner
def _add_unknown(out: Floats, vectors: LexiconVectors, chars: Chars) -> None:
    for start in range(len(chars) - SHORTEST_PIECE + 1):
        digest = hash_of(chars, start, start + SHORTEST_PIECE - 1)
        for end in range(start + SHORTEST_PIECE, min(start + LONGEST_PIECE, len(chars)) + 1):
            digest = extend(digest, chars[end - 1])
            prefetch_hash(vectors.table, digest)
    reached = 0
    for start in range(len(chars) - SHORTEST_PIECE + 1):
        digest, piece = EMPTY, -1
        for end in range(start + 1, min(start + LONGEST_PIECE, len(chars)) + 1):
            digest = extend(digest, chars[end - 1])
            entry = find(vectors.table, digest) if end > max(reached, start + SHORTEST_PIECE - 1) else -1
            if entry >= 0:
                piece, reached = entry, end
        if piece >= 0:  # A short piece is more often an accident of spelling.
            length = reached - start
            _add_entry(out, vectors.rows, piece, length / len(chars) * min(length / 6, 1.0) ** 2)
    digest, step = hash_of(chars, 0, len(chars)), RANDOM_LENGTH / np.sqrt(len(out))
    for k in range(len(out)):
        out[k] += step if scramble(extend(digest, k)) >> 31 else -step
