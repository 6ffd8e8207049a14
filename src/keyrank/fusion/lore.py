"""What is known of a language's words beyond their frequency and their vectors. So far that is only so of English."""

import functools
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.records import Array, Ints
from keyrank.text.language import BuiltIn, Language
from keyrank.text.tagger import BUCKETS, CODE

SALIENCE_STEP = 1 / 16
UNKNOWN_SALIENCE = 0.3


class Lore(NamedTuple):
    grammar: Ints
    """A part of one of its phrases is a fragment."""
    salience: Array
    """int8 steps for each lexicon entry: how far the word decides what a text is about, from about -3 to 3."""
    codes: Array
    """The tagger's code for each entry, which tells such things as verbs' nouns from things' names."""


@functools.cache
def lore_of(language: Language) -> Lore:
    if isinstance(language, BuiltIn) and language.code == "en":
        return Lore(language.grammars["tight"], assets.load("en/salience")["salience"], language.tagger.codes[BUCKETS:])
    return Lore(language.grammars["tight"], np.zeros(0, np.int8), np.zeros((0, CODE), np.int8))
