"""The base forms of English verbs: "crash" for "crashed", and "break" for "broken"."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.records import Array, Chars, Ints, Keys, Strings, Words
from keyrank.text.keys.singulars import BLANK, MAX_GROWTH, copy_row, index_keys


class Verbs(NamedTuple):
    words: Strings
    """The lexicon's."""
    base: Ints
    """For each entry, that of its base form, or -1."""

    @classmethod
    def of(cls, words: Strings, arrays: dict[str, Array]) -> Self:
        base = np.full(len(words.offsets) - 1, -1, np.int32)
        base[arrays["entry"]] = arrays["base"]
        return cls(words, base)


@kernel
def base_form_keys(words: Words, keys: Keys, verbs: Verbs) -> Keys:
    size = len(words.entry)
    out = Strings(np.empty(len(keys.text.chars) + MAX_GROWTH * size, np.uint32), np.zeros(size + 1, np.int32))
    for word in range(size):
        out.offsets[word + 1] = write_base_form(words, keys, verbs, word, out.chars, out.offsets[word])
    return index_keys(Strings(out.chars[: out.offsets[size]], out.offsets))


@inner
def write_base_form(words: Words, keys: Keys, verbs: Verbs, word: int, out: Chars, stop: int) -> int:
    """Append the base form of a word that may be a verb, or else its key. Either ends with a space."""
    if words.entry[word] < 0 or verbs.base[words.entry[word]] < 0:
        return copy_row(keys.text, word, out, stop)
    stop = copy_row(verbs.words, verbs.base[words.entry[word]], out, stop)
    out[stop] = BLANK
    return stop + 1
