"""Read a word that was typed without its accents, as "optimizacion", as the word that has them."""

import numpy as np

from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.records import STOP, Hashes, Ints, Strings, Words
from keyrank.text.keys.singulars import Singulars
from keyrank.text.tokens.lexicon import Lexicon

ACCENTS = [0x300, 0x301, 0x302, 0x308, 0x327]
"""A tilde makes another letter: "año" is not "ano"."""
SHORTEST_WORD = 4
LEAD, FIRST_LETTER_LEAD = 1.2, 0.4
"""By how many powers of ten the word with accents must be commoner than one that is spelled without. A capital often
loses its accent, as in "Etat", which makes that spelling common."""


def with_bare_spellings(lexicon: Lexicon, words: Strings) -> tuple[Hashes, Ints]:
    """The lexicon's table with each such spelling leading to its word's entry, and those entries."""
    is_kept = ~np.isin(words.chars, ACCENTS)
    bare = Strings(words.chars[is_kept], np.append(0, np.cumsum(is_kept))[words.offsets].astype(np.int32))
    digests, sizes = hash_all(bare), np.diff(bare.offsets)
    rivals = find_all(lexicon.table, digests)
    only_first = ~is_kept.take(words.offsets[:-1] + 1, mode="clip") & (np.diff(words.offsets) == sizes + 1)
    is_commoner = (rivals < 0) | (lexicon.zipf > lexicon.zipf[rivals] + np.where(only_first, FIRST_LETTER_LEAD, LEAD))
    entries = np.flatnonzero(is_commoner & (sizes >= SHORTEST_WORD) & (lexicon.traits & STOP == 0))
    table = index_of(np.concatenate([digests[entries], hash_all(words)]))
    table[:, 1] = np.concatenate([[0], entries + 1, np.arange(len(sizes)) + 1]).astype(np.uint64)[table[:, 1]]
    return table, entries.astype(np.int32)


def with_fixed_keys(keyer: Singulars, entries: Ints) -> Singulars:
    """A keyer that takes the keys of these entries from a list, and so not from the letters that a text has."""
    listed, blank = keyer.words.tolist(), np.zeros(len(entries), np.int32)
    words = Words(Strings.of([listed[entry] for entry in entries]), entries, blank, blank.astype(np.float32))
    singular = keyer.singular.copy()
    singular[entries] = len(listed) + np.arange(len(entries))
    keys = Strings.of([key[:-1] for key in keyer.keys(words).text.tolist()])
    return keyer._replace(words=keyer.words.followed_by(keys), singular=singular)
