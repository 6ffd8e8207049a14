"""Languages with a lexicon, a trained tagger and word vectors."""

import functools
from collections.abc import Sequence

import numpy as np

from keyrank import assets
from keyrank.records import FILLER, Keys, Strings, Tokens, Words
from keyrank.text.keys.singulars import Singulars
from keyrank.text.languages.language import Language, description, stored_words
from keyrank.text.tags.tagger import Tagger
from keyrank.text.tokens.characters import fold
from keyrank.text.vectors.built_in import LexiconVectors


class BuiltIn(Language):
    def __init__(self, code: str) -> None:
        self._arrays = arrays = assets.load(f"{code}/lexicon")
        super().__init__(code, stored_words(arrays), arrays["zipf"], arrays["ordinary"])
        traits, singular = self.lexicon.traits, arrays["singular"]
        traits |= np.where(singular >= 0, traits[singular] & FILLER, 0)

    @functools.cached_property
    def keyer(self) -> Singulars:
        plurals = description(self.code)["plurals"]
        guesses, endings = (
            Strings.of([fold(ending) for pair in plurals.get(name, []) for ending in pair])
            for name in ("guesses", "endings")
        )
        return Singulars(self.lexicon.table, self.words, self._arrays["singular"], guesses, endings)

    @functools.cached_property
    def tagger(self) -> Tagger:
        return Tagger.of(self.lexicon.table, assets.load(f"{self.code}/tagger"))

    @functools.cached_property
    def vectors(self) -> LexiconVectors:
        return LexiconVectors(self.lexicon.table, assets.load(f"{self.code}/vectors")["rows"])

    def tagged(self, texts: Sequence[str], text: Strings) -> tuple[Tokens, Words]:
        tokens, words = self.read(text)
        self.tagger.tag(tokens, words)
        return tokens, words

    def keys(self, words: Words) -> Keys:
        return self.keyer.keys(words)
