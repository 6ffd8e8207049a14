"""Candidates for the methods that choose words first, and make phrases of those that stand together."""

import numpy as np

from keyrank.compiled import kernel
from keyrank.records import BOUND, NOUN, OTHER, Bytes, Ints, Mask, Mentions
from keyrank.text.languages.language import Analysis
from keyrank.text.phrases.grammar import find_chunks, grammar_of

ONLY_NOUNS = grammar_of({"first": "NOUN", "last": "NOUN", "NOUN": "NOUN"})


def runs_of(analysis: Analysis, is_chosen: Mask, max_words: int) -> Mentions:
    """The longest runs of chosen tokens. One of more than `max_words` gives its last words."""
    tokens = analysis.tokens._replace(tag=_as_nouns(is_chosen, analysis.tokens.flags))
    return find_chunks(tokens, analysis.words.traits, ONLY_NOUNS, max_words, True)


@kernel
def _as_nouns(is_chosen: Mask, flags: Ints) -> Bytes:
    tags = np.empty(len(flags), np.uint8)
    for token in range(len(tags)):
        tags[token] = NOUN if is_chosen[token] or flags[token] & BOUND else OTHER
    return tags
