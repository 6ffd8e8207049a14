"""Languages that have a trained tagger, and otherwise what a generic one has."""

import functools
from collections.abc import Sequence

import numpy as np

from keyrank import assets
from keyrank.compiled.hashing import hash_all, index_of
from keyrank.records import HOMOGRAPH, STOP, Array, Bytes, Hashes, Ints, Strings, Tokens, Words
from keyrank.text.languages.generic import Generic
from keyrank.text.languages.language import Analysis, Analyzer, description
from keyrank.text.tags.boundaries import Compounds, apply_classes, join_recurring_pairs, join_surnames
from keyrank.text.tags.tagger import BUCKETS, Tagger
from keyrank.text.tokens.prefixes import cut_prefixes


class Tagged(Generic):
    def __init__(
        self, code: str, arrays: dict[str, Array] | None = None, compounds: dict[str, Array] | None = None
    ) -> None:
        """`arrays` hold the tagger's words and weights, and `compounds` any words of several syllables."""
        self._arrays = assets.load(f"{code}/tagger") if arrays is None else arrays
        super().__init__(code, assets.stored_words(self._arrays))
        self._compounds = Compounds(index_of(np.zeros(0, np.uint64)), np.zeros(0, np.uint8))
        if description(code).get("has_syllables"):
            compounds = assets.load(f"{code}/compounds") if compounds is None else compounds
            self._compounds = Compounds(index_of(hash_all(assets.stored_words(compounds))), compounds["tag"])
            self.lexicon.traits[self.lexicon.traits & STOP != 0] |= HOMOGRAPH  # "không" is in "không khí".

    @functools.cached_property
    def tagger(self) -> Tagger:
        """A listed word that is not among the tagger's has a code of zeros."""
        codes = self._arrays["codes"]
        padded = np.pad(codes, ((0, BUCKETS + len(self.lexicon.zipf) - len(codes)), (0, 0)))
        return Tagger.of(self.lexicon.table, self._arrays | {"codes": padded})

    @functools.cached_property
    def _prefixes(self) -> tuple[Hashes, Bytes]:
        arrays = assets.load(f"{self.code}/prefixes")
        return index_of(hash_all(assets.stored_words(arrays))), arrays["prefix"]

    def analyze(self, texts: Sequence[str], analyzer: Analyzer | None = None) -> Analysis:
        analysis = super().analyze(texts, analyzer)
        join_recurring_pairs(analysis.tokens, analysis.keys.digest)
        return analysis

    def spans(self, text: Strings) -> tuple[Ints, Ints, Ints, Ints]:
        spans = super().spans(text)
        has_prefixes = description(self.code).get("prefixes")
        return cut_prefixes(text, *spans, self.lexicon.characters, *self._prefixes) if has_prefixes else spans

    def tagged(self, texts: Sequence[str], text: Strings) -> tuple[Tokens, Words]:
        tokens, words = self.read(text)
        self.tagger.tag(tokens, words)
        apply_classes(tokens, words, self._compounds)
        self.apply_endings(tokens, words, has_tagger=True)
        if self.endings is None or not self.endings.cut.any():  # Endings with lemmas know given names.
            join_surnames(tokens)
        return tokens, words
