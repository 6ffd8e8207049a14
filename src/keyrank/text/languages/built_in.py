"""Languages with a lexicon, a trained tagger and word vectors."""

import functools
from collections.abc import Sequence

import numpy as np

from keyrank import assets
from keyrank.assets import stored_words
from keyrank.records import FILLER, Keys, Strings, Tokens, Words
from keyrank.text.keys.singulars import Singulars
from keyrank.text.keys.verbs import Verbs, base_form_keys
from keyrank.text.languages.accents import with_bare_spellings, with_fixed_keys
from keyrank.text.languages.language import Language, description
from keyrank.text.tags.tagger import Tagger
from keyrank.text.tokens.characters import fold
from keyrank.text.vectors.built_in import LexiconVectors


class BuiltIn(Language):
    def __init__(self, code: str) -> None:
        self._arrays = arrays = assets.load(f"{code}/lexicon")
        super().__init__(code, stored_words(arrays), arrays["zipf"], arrays["ordinary"])
        traits, singular = self.lexicon.traits, arrays["singular"]
        traits |= np.where(singular >= 0, traits[singular] & FILLER, 0)
        self._accented = np.zeros(0, np.int32)
        if description(code).get("accents_are_dropped"):
            table, self._accented = with_bare_spellings(self.lexicon, self.words)
            self.lexicon = self.lexicon._replace(table=table)

    @functools.cached_property
    def keyer(self) -> Singulars:
        literal, spellings = self.literal_keyer, description(self.code).get("spellings")
        if spellings is None:
            return with_fixed_keys(literal, self._accented) if len(self._accented) else literal
        arrays, size = assets.load(f"{self.code}/spellings"), len(literal.singular)
        singular = literal.singular.copy()
        singular[arrays["entry"]] = size + np.arange(len(arrays["entry"]))
        return literal._replace(
            words=self.words.followed_by(stored_words(arrays)),
            singular=singular,
            is_solid=np.unpackbits(arrays["solid"], count=size).astype(np.bool_),
            endings=_endings(spellings["endings"]).followed_by(literal.endings),
        )

    @functools.cached_property
    def literal_keyer(self) -> Singulars:
        guesses, endings = (
            _endings(description(self.code)["plurals"].get(name, [])) for name in ("guesses", "endings")
        )
        return Singulars(
            self.lexicon.table, self.words, self._arrays["singular"], np.zeros(0, np.bool_), guesses, endings
        )

    @functools.cached_property
    def verbs(self) -> Verbs:
        return Verbs.of(self.words, assets.load(f"{self.code}/verbs"))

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

    def lemma_keys(self, words: Words, keys: Keys) -> Keys | None:
        return base_form_keys(words, keys, self.verbs) if self.code == "en" else super().lemma_keys(words, keys)

    def literal_keys(self, words: Words) -> Keys:
        return self.literal_keyer.keys(words)


def _endings(pairs: list[list[str]]) -> Strings:
    return Strings.of([fold(ending) for pair in pairs for ending in pair])
