"""What dictionaries and library catalogues say about English terms and words. `training/terms.py` builds the tables."""

import functools
from typing import NamedTuple

import numpy as np

from keyrank import assets
from keyrank.assets import stored_words
from keyrank.compiled import inner
from keyrank.records import COMMON_WORD, ONLY_ADJECTIVE, Array, Hashes, Ints, Strings
from keyrank.text.languages.language import Language
from keyrank.text.terms.matching import Terms

STEP = 1 / 32
"""The tables hold int8 multiples of this."""


class PhraseFacts(NamedTuple):
    known_term: float
    """Whether WordNet or keyrank's own list has it, if it has several words."""
    known_name: float
    subject_use: float
    """How often libraries assign it as a subject heading."""
    collocation: float
    """The mutual information of its two words in books."""


class WordFacts(NamedTuple):
    generality: float
    """How many kinds of it WordNet lists."""
    senses: float
    abstract: float
    """The share of its noun senses in this category, as for the next three."""
    person: float
    place: float
    measure: float
    relational: float
    """The share of its adjective senses that classify ("neural") and do not describe ("reliable")."""
    verb_senses: float
    in_subjects: float
    """How often libraries assign a subject heading that holds it."""


RELATIONAL, SENSES = map(WordFacts._fields.index, ("relational", "senses"))
KNOWN_TERM = PhraseFacts._fields.index("known_term")


class TermKnowledge(NamedTuple):
    fixed: Terms
    """Terms that their tags alone would cut apart: "wear and tear", "least squares"."""
    digests: Hashes
    """Of the keys that `phrase_facts` describes, in ascending order."""
    phrase_facts: Array
    word_facts: Array
    """A row for each lexicon entry, or none, as `traits` has an element."""
    traits: Ints
    """COMMON_WORD and ONLY_ADJECTIVE, to add to the lexicon's."""


@functools.cache
def term_knowledge(language: Language) -> TermKnowledge:
    """Empty for a language other than English."""
    if language.code != "en":
        phrases, words = (np.zeros((0, len(facts._fields)), np.int8) for facts in (PhraseFacts, WordFacts))
        nothing = np.zeros(0, np.uint64)
        return TermKnowledge(Terms.with_keys(Strings.of([])), nothing, phrases, words, np.zeros(0, np.int32))
    arrays = assets.load("en/terms")
    fixed = Terms.with_keys(stored_words(arrays))
    common, adjectives = np.unpackbits(arrays["classes"], axis=1, count=len(arrays["word_facts"])).astype(np.int32)
    traits = common * COMMON_WORD | adjectives * ONLY_ADJECTIVE
    return TermKnowledge(fixed, arrays["digests"], arrays["phrase_facts"], arrays["word_facts"], traits)


@inner
def is_known_term(knowledge: TermKnowledge, digest: np.uint64) -> bool:
    low, high = 0, len(knowledge.digests) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if knowledge.digests[middle] < digest else (low, middle)
    return bool(knowledge.digests[low] == digest and knowledge.phrase_facts[low, KNOWN_TERM])
