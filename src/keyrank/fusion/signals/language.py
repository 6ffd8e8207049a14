"""Per-language tables that the signals read: candidate grammars, word salience, and for English tagger codes."""

import functools
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.records import Array, Floats, Ints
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
    salience_axis: Floats
    """See `Language`."""
    has_compounds: bool
    """Whether neighbouring nouns mostly make a term: in English, and where a segmenter cuts compounds apart."""
    has_short_terms: bool
    """Whether most terms are two or three short words of a longer run, as in Chinese."""


@functools.cache
def language_features(language: Language) -> LanguageFeatures:
    tight, plain, wide = (language.grammars[name] for name in ("tight", "plain", "wide"))
    if isinstance(language, BuiltIn) and language.code == "en":
        salience, axis = assets.load("en/salience")["salience"], np.zeros(0, np.float32)
        return LanguageFeatures(True, tight, plain, wide, salience, language.tagger.codes[BUCKETS:], axis, True, False)
    salience, codes, axis = np.zeros(0, np.int8), np.zeros((0, CODE), np.int8), language.salience_axis
    has_compounds = language.code in ("zh", "ja")
    return LanguageFeatures(False, tight, plain, wide, salience, codes, axis, has_compounds, language.code == "zh")
