"""What is known of a phrase or a word before the document is read: dictionary facts, and keyphraseness.

Keyphraseness (Medelyan et al. 2009) is how often people chose a phrase in the training documents that hold it.
"""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import find_all, index_of, prefetch_ahead
from keyrank.compiled.lanes import LANES
from keyrank.records import Array, Hashes, Ints
from keyrank.text.terms.knowledge import PhraseFacts, TermKnowledge, WordFacts


class PhraseKeyphraseness(NamedTuple):
    """Rates are smoothed log-odds, 0 for a phrase that was never seen."""

    phrase_rate: float
    """In the sets of the style "phrases"."""
    tag_rate: float
    times_seen: float
    times_chosen: float


class WordKeyphraseness(NamedTuple):
    phrase_word_rate: float
    """How often it is part of a keyphrase in the sets of the style "phrases"."""
    tag_word_rate: float
    head_rate: float
    """How often it ends one."""
    modifier_rate: float
    """How often a keyphrase that it stands in front of takes it in."""
    word_seen: float
    cue_before: float
    """How often a noun phrase that follows it is a keyphrase, as after "called" or "using"."""
    cue_after: float


PHRASE_PRIORS = (*PhraseFacts._fields, *PhraseKeyphraseness._fields)
WORD_PRIORS = (*WordFacts._fields, *WordKeyphraseness._fields)
assert len(WORD_PRIORS) == LANES, "a word's priors are read as one vector"


class Keyphraseness(NamedTuple):
    """As a model's asset holds it, in the steps of `TermKnowledge`."""

    digests: Hashes
    phrase_counts: Array
    entries: Ints
    word_counts: Array


class Priors(NamedTuple):
    """Row 0 of each table is zeros, for what is unknown."""

    table: Hashes
    """From a key's digest to its row in `phrases`, less one."""
    phrases: Array
    words: Array
    """A row for each lexicon entry, after row 0. A language without priors has only that."""

    @classmethod
    def of(cls, knowledge: TermKnowledge, counted: Keyphraseness) -> Self:
        known, facts = len(knowledge.digests), len(PhraseFacts._fields)
        table = index_of(np.concatenate([knowledge.digests, counted.digests]))
        phrases = np.zeros((1 + known + len(counted.digests), len(PHRASE_PRIORS)), np.int8)
        phrases[1 : 1 + known, :facts] = knowledge.phrase_facts
        phrases[1 + find_all(table, counted.digests), facts:] = counted.phrase_counts
        words = np.zeros((1 + len(knowledge.word_facts), len(WORD_PRIORS)), np.int8)
        words[1:, : len(WordFacts._fields)] = knowledge.word_facts
        words[1 + counted.entries, len(WordFacts._fields) :] = counted.word_counts
        return cls(table, phrases, words)

    @classmethod
    def empty(cls) -> Self:
        table = index_of(np.zeros(0, np.uint64))
        return cls(table, np.zeros((1, len(PHRASE_PRIORS)), np.int8), np.zeros((1, len(WORD_PRIORS)), np.int8))


@kernel
def look_up(table: Array, rows: Ints) -> Array:
    """Row `rows[i] + 1` of a table of `Priors` for each `i`."""
    out = np.empty((len(rows), table.shape[1]), np.int8)
    for index in range(len(rows)):
        prefetch_ahead(table, rows, index, 1)
        row = table[rows[index] + 1 if len(table) > 1 else 0]
        for column in range(len(row)):
            out[index, column] = row[column]
    return out
