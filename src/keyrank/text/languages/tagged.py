"""Languages that have a trained tagger, and otherwise what a generic one has."""

import functools
from collections.abc import Sequence

import numpy as np

from keyrank import assets
from keyrank.compiled.hashing import hash_all, index_of
from keyrank.records import Array, Bytes, Hashes, Ints, Mask, Strings, Tokens, Words
from keyrank.text.languages.generic import Generic
from keyrank.text.languages.language import description
from keyrank.text.tags.boundaries import apply_classes, join_surnames
from keyrank.text.tags.tagger import BUCKETS, Tagger
from keyrank.text.tokens.prefixes import cut_prefixes


class Tagged(Generic):
    def __init__(self, code: str, arrays: dict[str, Array] | None = None) -> None:
        """`arrays` hold the tagger's words and weights, and a recipe passes its own."""
        self._arrays = assets.load(f"{code}/tagger") if arrays is None else arrays
        super().__init__(code, assets.stored_words(self._arrays))

    @functools.cached_property
    def tagger(self) -> Tagger:
        """A listed word that is not among the tagger's has a code of zeros."""
        codes = self._arrays["codes"]
        padded = np.pad(codes, ((0, BUCKETS + len(self.lexicon.zipf) - len(codes)), (0, 0)))
        return Tagger.of(self.lexicon.table, self._arrays | {"codes": padded})

    @functools.cached_property
    def _pairs(self) -> tuple[Hashes, Mask]:
        return index_of(self._arrays["pairs"]), self._arrays["pair_is_word"]

    @functools.cached_property
    def _prefixes(self) -> tuple[Hashes, Bytes]:
        arrays = assets.load(f"{self.code}/prefixes")
        return index_of(hash_all(assets.stored_words(arrays))), arrays["prefix"]

    def spans(self, text: Strings) -> tuple[Ints, Ints, Ints, Ints]:
        spans = super().spans(text)
        has_prefixes = description(self.code).get("prefixes")
        return cut_prefixes(text, *spans, self.lexicon.characters, *self._prefixes) if has_prefixes else spans

    def tagged(self, texts: Sequence[str], text: Strings) -> tuple[Tokens, Words]:
        tokens, words = self.read(text)
        self.tagger.tag(tokens, words)
        apply_classes(tokens, hash_all(words.text), *self._pairs)
        join_surnames(tokens)
        return tokens, words
