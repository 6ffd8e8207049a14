"""More candidates for languages without a tagger: the parts of long chunks that a document repeats."""

import numpy as np

from keyrank.records import Ints, Keys, Mentions, Tokens
from keyrank.text.phrases.candidates import group
from keyrank.text.phrases.grammar import find_runs
from keyrank.text.phrases.mentions import union


def with_repeated_parts(
    whole: Mentions, tokens: Tokens, traits: Ints, keys: Keys, grammar: Ints, max_words: int
) -> Mentions:
    """Add every run whose key occurs twice in its document, unless it is always part of the same longer run."""
    runs = find_runs(tokens, traits, grammar, max_words)
    phrases = group(runs, tokens, keys)
    count = phrases.count[phrases.phrase]
    is_part = np.zeros(len(phrases.count), np.bool_)
    # In either order, runs that share an edge follow each other from the shortest to the longest.
    for order, edge in ((np.arange(len(count)), runs.start), (np.lexsort((-runs.start, runs.end)), runs.end)):
        shorter, longer = order[:-1], order[1:]
        is_part[phrases.phrase[shorter[(edge[shorter] == edge[longer]) & (count[shorter] == count[longer])]]] = True
    kept = (count > 1) & ~is_part[phrases.phrase]
    return union(tokens.offsets, (whole.start, whole.end), (runs.start[kept], runs.end[kept]))
