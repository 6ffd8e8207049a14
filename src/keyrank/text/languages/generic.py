"""Languages without a trained tagger: word lists, rules for endings, Snowball stems and frequencies of stems."""

import functools
from collections.abc import Sequence

import numpy as np

from keyrank import assets
from keyrank.assets import stored_words
from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.records import (
    CONTENTLESS,
    FILLER,
    NO_JOIN,
    STOP,
    Floats,
    Hashes,
    Ints,
    Keys,
    Mentions,
    Strings,
    Tokens,
    Words,
)
from keyrank.text.keys.stems import Stems
from keyrank.text.languages.endings import built_in_endings, lemmas_of, rows_of
from keyrank.text.languages.language import Analysis, Language, description
from keyrank.text.languages.segmenters import read_segmented, segmenter_for
from keyrank.text.languages.segmenters.protocol import Segmenter
from keyrank.text.languages.word_classes import apply_endings
from keyrank.text.phrases.repeats import with_repeated_parts
from keyrank.text.tags.rules import TagRules
from keyrank.text.tokens.characters import fold
from keyrank.text.tokens.lexicon import UNKNOWN_ZIPF
from keyrank.text.vectors.built_in import WordVectors
from keyrank.text.vectors.pieces import built_in_pieces

STOP_ZIPF = 6.0
TYPICAL_ZIPF = 4.0
"""Stand for the frequencies of function words and of all others, in a language for which none are known."""
STEM_SURPLUS, SYLLABLE_SURPLUS = 0.4, 0.9
"""About how much commoner a stem or a syllable is than a word, which is what the rankers know, in powers of ten."""
SHARED_TRAITS = FILLER | CONTENTLESS
ZIPF_STEP = 0.04
"""Frequencies are stored in bytes, as multiples of this."""


class Generic(Language):
    def __init__(self, code: str, known: Strings | None = None) -> None:
        """The lexicon holds the `known` words, and then those of the language's lists."""
        self._description = described = description(code)
        listed = dict.fromkeys(fold(word) for words in described["words"].values() for word in words.split())
        words = Strings.of(list(listed)) if known is None else known.followed_by(Strings.of(list(listed)))
        size = len(words.offsets) - 1
        super().__init__(code, words, np.full(size, TYPICAL_ZIPF), np.zeros(size))
        self.lexicon.zipf[self.lexicon.entries(described["words"]["stop"].split())] = STOP_ZIPF
        self.has_frequencies = (assets.FOLDER / code / "frequencies.safetensors").exists()
        self._light = self.lexicon.entries(described["words"].get("light", "").split())
        self.endings = built_in_endings(described.get("endings", code))
        self.stems = Stems(**described.get("keys", {}))
        has_stems = bool(self.stems.stemmer or self.stems.endings)
        self.surplus = SYLLABLE_SURPLUS if described.get("has_syllables") else STEM_SURPLUS * has_stems
        self._rules = TagRules.of(described.get("tags", {}), described.get("shortest_word", 0))

    @functools.cached_property
    def _segmenter(self) -> Segmenter | None:
        return segmenter_for(self._description)

    @functools.cached_property
    def _frequencies(self) -> tuple[Hashes, Floats]:
        """A table of keys, and the frequency of each. The last is that of any other key."""
        arrays = assets.load(f"{self.code}/frequencies")
        zipf = np.append(arrays["zipf"] * ZIPF_STEP - self.surplus, UNKNOWN_ZIPF).astype(np.float32)
        return index_of(hash_all(stored_words(arrays))), zipf

    @functools.cached_property
    def vectors(self) -> WordVectors | None:
        return built_in_pieces(False) if self.has_frequencies else None

    def tagged(self, texts: Sequence[str], text: Strings) -> tuple[Tokens, Words]:
        if self._segmenter is not None:
            tokens, words = read_segmented(texts, text, self._segmenter, self.lexicon, self._rules)
            tokens.flags[np.isin(words.entry, self._light)[tokens.word]] |= NO_JOIN
            return tokens, words
        tokens, words = self.read(text)
        self._rules.tag(tokens, words)
        self.apply_endings(tokens, words, has_tagger=False)
        return tokens, words

    def apply_endings(self, tokens: Tokens, words: Words, has_tagger: bool) -> None:
        if self.endings is not None:
            apply_endings(tokens, words.traits, rows_of(words.text, self.endings), self.endings, has_tagger)

    def literal_keys(self, words: Words) -> Keys:
        return self.stems.keys(words.text, words.traits)

    def stem_keys(self, words: Strings, traits: Ints) -> Keys:
        """Where lemmas are known, those are stemmed: Snowball alone gives "система" and "систем" different stems."""
        if (endings := self.endings) is not None and endings.cut.any():
            words = lemmas_of(words, np.where(traits & STOP, endings.row[0], rows_of(words, endings)), endings)
        return self.stems.keys(words, traits)

    @functools.cached_property
    def _listed_keys(self) -> tuple[Hashes, Ints]:
        """A table of keys, and the traits that all forms of a listed word share. The last are those of other keys."""
        entries = np.flatnonzero(self.lexicon.traits & SHARED_TRAITS)
        listed, traits = self.words.tolist(), self.lexicon.traits[entries]
        keys = self.stem_keys(Strings.of([listed[entry] for entry in entries]), traits)
        return index_of(keys.digest), np.append(traits & SHARED_TRAITS, np.int32(0))

    def keys(self, words: Words) -> Keys:
        """Also fills in `words.zipf` and adds to its `traits`: all the forms of a word share those of their key."""
        keys = self.stem_keys(words.text, words.traits)
        listed, traits = self._listed_keys
        words.traits[:] |= traits[find_all(listed, keys.digest)]
        if not self.has_frequencies:
            words.zipf[words.entry < 0] = TYPICAL_ZIPF
        else:
            table, zipf = self._frequencies
            words.zipf[:] = zipf[find_all(table, keys.digest)]
        return keys

    def chunks(self, analysis: Analysis, max_words: int, is_verbatim: bool) -> Mentions:
        """A run between stop words often holds more than one phrase, and its parts that recur say where they are."""
        whole = super().chunks(analysis, max_words, is_verbatim)
        if is_verbatim:
            return whole
        tokens, traits = analysis.tokens, analysis.words.traits
        return with_repeated_parts(whole, tokens, traits, analysis.keys, self.grammars["wide"], max_words)
