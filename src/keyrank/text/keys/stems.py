"""Variant keys from a Snowball stemmer."""

import functools
import re
from dataclasses import dataclass

import numpy as np
import Stemmer

from keyrank.records import CLITIC, STOP, Chars, Ints, Keys, Strings, decode
from keyrank.text.keys.singulars import composed, index_keys


@dataclass(frozen=True)
class Stems:
    """The `keys` table of a `language.toml`."""

    stemmer: str | None = None
    space: str = " "
    """What follows each word of a key."""
    letters: str = ""
    """Pairs of a letter and the one that it counts as, such as "ёе"."""
    endings: str = ""
    """For a language that Snowball lacks: the longest of these comes off, if three letters stay."""

    @functools.cached_property
    def _stem(self) -> re.Pattern[str]:
        return re.compile(f"(.{{3,}}?|.*)(?:{'|'.join(self.endings.split())})?$", re.DOTALL)

    @functools.cached_property
    def translation(self) -> dict[int, str]:
        return {ord(pair[0]): pair[1] for pair in self.letters.split()}

    def keys(self, words: Strings, traits: Ints) -> Keys:
        """The key of each folded word. A function word is not stemmed, lest it meet a noun, and a clitic has none."""
        listed = composed(decode(np.insert(words.chars, words.offsets[1:], ord("\n")))).split("\n")[:-1]
        stems = self._stems(listed)
        dashes = np.flatnonzero(words.chars == ord("-"))
        for word in set((np.searchsorted(words.offsets, dashes, "right") - 1).tolist()):
            if listed[word][0] != "-":
                stems[word] = self.space.join(self._stems([part for part in listed[word].split("-") if part]))
        for word in np.flatnonzero(traits & (STOP | CLITIC)).tolist():
            stems[word] = "" if traits[word] & CLITIC else listed[word]
        keys = Strings.of([stem and stem + self.space for stem in stems])
        return index_keys(Strings(self._translated(keys.chars), keys.offsets))

    def _stems(self, words: list[str]) -> list[str]:
        if self.stemmer is None:
            return [match[1] for match in map(self._stem.match, words) if match] if self.endings else words.copy()
        # A stemmer must not be shared between threads, and costs a microsecond to make.
        return [
            stem or word for stem, word in zip(Stemmer.Stemmer(self.stemmer, 0).stemWords(words), words, strict=True)
        ]

    def _translated(self, chars: Chars) -> Chars:
        if not self.letters:
            return chars
        return np.where(chars < len(self._letter_table), self._letter_table.take(chars, mode="clip"), chars)

    @functools.cached_property
    def _letter_table(self) -> Chars:
        table = np.arange(max(self.translation) + 1, dtype=np.uint32)
        table[list(self.translation)] = list(map(ord, self.translation.values()))
        return table
