"""64-bit hashes of text, and a table from hashes to numbers.

The hash is a polynomial, so that of a phrase follows from those of its words without reading their letters again.
Equal hashes stand for equal text: among a million phrases, the odds of any two colliding are 1 in 30 million.
"""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.lanes import AHEAD, prefetch
from keyrank.records import Array, Chars, Hashes, Ints, Strings

BASE = np.uint64(0x9E3779B97F4A7C15)
EMPTY = np.uint64(0)
ONE = np.uint64(1)
_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)


@inner
def extend(digest: np.uint64, char: int) -> np.uint64:
    return digest * BASE + np.uint64(char)


@inner
def hash_of(chars: Chars, start: int, end: int) -> np.uint64:
    digest = EMPTY
    for index in range(start, end):
        digest = extend(digest, chars[index])
    return digest


@inner
def scramble(digest: np.uint64) -> int:
    """Spread a hash evenly over 32 bits."""
    return signed(((digest ^ (digest >> np.uint64(29))) * _SCRAMBLE) >> np.uint64(32))


@inner
def slots_for(entries: int) -> int:
    """The number of rows for a table that will hold up to so many entries."""
    slots = 8
    while 2 * slots < 3 * entries:
        slots *= 2
    return slots


@kernel
def new_table(entries: int) -> Hashes:
    """An empty table. A row holds a hash and its number plus one, or zeros."""
    return np.zeros((slots_for(entries), 2), np.uint64)


@inner
def _slot(table: Hashes, digest: np.uint64) -> int:
    mask = len(table) - 1
    slot = scramble(digest) & mask
    while table[slot, 1] != EMPTY and table[slot, 0] != digest:
        slot = (slot + 1) & mask
    return slot


@inner
def find(table: Hashes, digest: np.uint64) -> int:
    """The number stored for a hash, or -1."""
    return signed(table[_slot(table, digest), 1]) - 1


@inner
def put(table: Hashes, digest: np.uint64, number: int) -> int:
    """Store a number for a hash unless it has one, and return the one that it has now."""
    slot = _slot(table, digest)
    if table[slot, 1] == EMPTY:
        table[slot, 0] = digest
        table[slot, 1] = number + 1
    return signed(table[slot, 1]) - 1


@kernel
def hash_all(strings: Strings) -> Hashes:
    hashes = np.empty(len(strings.offsets) - 1, np.uint64)
    for index in range(len(hashes)):
        hashes[index] = hash_of(strings.chars, strings.offsets[index], strings.offsets[index + 1])
    return hashes


@kernel
def index_of(hashes: Hashes) -> Hashes:
    """A table from each hash to the first position that holds it."""
    table = new_table(len(hashes))
    for index in range(len(hashes)):
        put(table, hashes[index], index)
    return table


@kernel
def find_all(table: Hashes, hashes: Hashes) -> Ints:
    numbers = np.empty(len(hashes), np.int32)
    for index in range(len(hashes)):
        prefetch_hash(table, hashes[min(index + AHEAD, len(hashes) - 1)])
        numbers[index] = find(table, hashes[index])
    return numbers


@inner
def prefetch_hash(table: Hashes, digest: np.uint64) -> None:
    prefetch(table, scramble(digest) & (len(table) - 1))


@inner
def prefetch_ahead(table: Array, rows: Ints, index: int, offset: int) -> None:
    """Prefetch what a loop that reads `table[offset + rows[index]]` will need some steps on."""
    prefetch(table, offset + rows[min(index + AHEAD, len(rows) - 1)])
