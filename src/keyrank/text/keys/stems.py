"""Variant keys from a Snowball stemmer."""

import functools
import re
from dataclasses import dataclass
from typing import cast

import Stemmer

from keyrank.records import CLITIC, STOP, Keys, Strings, Words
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
        return re.compile(f"(.{{3,}}?)(?:{'|'.join(self.endings.split())})?$|", re.DOTALL)

    def _without_ending(self, word: str) -> str:
        return cast(re.Match[str], self._stem.match(word))[1]

    @functools.cached_property
    def translation(self) -> dict[int, str]:
        return {ord(pair[0]): pair[1] for pair in self.letters.split()}

    def keys(self, words: Words) -> Keys:
        return index_keys(Strings.of(self.word_keys(words.text.tolist(), words.traits.tolist())))

    def word_keys(self, words: list[str], traits: list[int]) -> list[str]:
        """The key of each folded word. A function word is not stemmed, lest it meet a noun, and a clitic has none."""
        # A stemmer must not be shared between threads, and costs a microsecond to make.
        stem = (
            Stemmer.Stemmer(self.stemmer, 0).stemWord if self.stemmer else self._without_ending if self.endings else str
        )
        keys = []
        for word, trait in zip(map(composed, words), traits, strict=True):
            if not word or trait & CLITIC:
                keys.append("")
            elif trait & STOP:
                keys.append(word + self.space)
            elif "-" in word and word[0] != "-":
                keys.append("".join((stem(part) or part) + self.space for part in word.split("-") if part))
            else:
                keys.append((stem(word) or word) + self.space)
        return [key.translate(self.translation) for key in keys] if self.letters else keys
