"""Per-language tables that the signals read: candidate grammars, and for English word salience and tagger codes."""

import functools
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.records import Array, Ints
from keyrank.text.languages.built_in import BuiltIn
from keyrank.text.languages.language import Language
from keyrank.text.tags.tagger import BUCKETS, CODE

SALIENCE_STEP = 1 / 16
UNKNOWN_SALIENCE = 0.3


class LanguageFeatures(NamedTuple):
    is_english: bool
    tight: Ints
    """A grammar. A part of one of its phrases is a fragment."""
    plain: Ints
    wide: Ints
    salience: Array
    """int8 steps for each lexicon entry: how far the word decides what a text is about, from about -3 to 3."""
    codes: Array
    """The tagger's code for each entry, which tells such things as verbs' nouns from things' names."""


@functools.cache
def language_features(language: Language) -> LanguageFeatures:
    tight, plain, wide = (language.grammars[name] for name in ("tight", "plain", "wide"))
    if isinstance(language, BuiltIn) and language.code == "en":
        return LanguageFeatures(
            True, tight, plain, wide, assets.load("en/salience")["salience"], language.tagger.codes[BUCKETS:]
        )
    return LanguageFeatures(False, tight, plain, wide, np.zeros(0, np.int8), np.zeros((0, CODE), np.int8))
