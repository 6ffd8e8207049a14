"""Word vectors from tables of word pieces. A word is cut into pieces, longest first, and its vector is their sum.

The English table's sum over a text stands for its meaning, as a sentence encoder would give it, so a vector's length is
its word's weight. The table that other languages share gives vectors of length 1.
"""

import functools
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.assets import stored_words
from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, extend, find, hash_all, index_of, prefetch_hash
from keyrank.compiled.matrix import add_scaled, dot, scale
from keyrank.records import Array, Chars, Floats, Hashes, Mask, Strings, Words

LONGEST_PIECE = 24
HASH_SIGN = ord("#")


class PieceVectors(NamedTuple):
    table: Hashes
    """From the hash of a piece to its row. One that continues a word starts with "##"."""
    rows: Array
    """int8, each to be multiplied by its element of `scales`."""
    scales: Floats
    is_english: bool

    def embed(self, words: Words, wanted: Mask) -> Floats:
        return embed_pieces(words.text, wanted, self)


@functools.cache
def built_in_pieces(is_english: bool) -> PieceVectors:
    arrays = assets.load("en/pieces" if is_english else "pieces")
    return PieceVectors(index_of(hash_all(stored_words(arrays))), arrays["rows"], arrays["scales"], is_english)


@kernel
def embed_pieces(words: Strings, wanted: Mask, pieces: PieceVectors) -> Floats:
    out = np.zeros((len(wanted), pieces.rows.shape[1]), np.float32)
    for word in range(len(wanted)):
        if wanted[word]:
            coming, digest = min(word + 2, len(wanted) - 1), EMPTY
            for char in words.chars[words.offsets[coming] : words.offsets[coming + 1]][:LONGEST_PIECE]:
                digest = extend(digest, char)
                prefetch_hash(pieces.table, digest)
            _add_pieces(out[word], words.chars[words.offsets[word] : words.offsets[word + 1]], pieces)
            if not pieces.is_english:
                scale(out[word], out[word], 1 / max(np.sqrt(dot(out[word], out[word])), 1e-12))
    return out


@inner
def _add_pieces(out: Floats, chars: Chars, pieces: PieceVectors) -> None:
    start = 0
    while start < len(chars):
        row, start = next_piece(chars, start, pieces)
        if row >= 0:
            add_scaled(out, pieces.rows[row], pieces.scales[row])


@inner
def next_piece(chars: Chars, start: int, pieces: PieceVectors) -> tuple[int, int]:
    """The row of the longest piece at `start`, or -1, and where the next starts."""
    continues = start > 0 and _joins(chars[start - 1], pieces.is_english) and _joins(chars[start], pieces.is_english)
    digest, row, reached = extend(extend(EMPTY, HASH_SIGN), HASH_SIGN) if continues else EMPTY, -1, start + 1
    for index in range(start, min(start + LONGEST_PIECE, len(chars))):
        is_accent = pieces.is_english and 0x300 <= chars[index] < 0x370  # The English pieces have none.
        if not is_accent:
            digest = extend(digest, chars[index])
        found = find(pieces.table, digest)
        if found >= 0:
            row, reached = found, index + 1
    return row, reached


@inner
def _joins(char: int, is_english: bool) -> bool:
    """Any other character is a word of its own, as are those of scripts without spaces."""
    if char < 0xC0:
        return ord("a") <= char <= ord("z") or ord("0") <= char <= ord("9")
    return 0x300 <= char < 0x370 or (not is_english and char < 0x2000 and not 0xE00 <= char < 0xE80)
