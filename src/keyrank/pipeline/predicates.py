"""What the default method gives for a short English text in which it finds nothing."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from keyrank.pipeline.filters import TermFilters
from keyrank.pipeline.results import formatted
from keyrank.rankers.ranking import KEEP_NESTED, best_phrases
from keyrank.records import NO_MENTIONS
from keyrank.text.languages.language import Language
from keyrank.text.phrases.candidates import group
from keyrank.text.phrases.predicates import find_predicates

LONGEST_TEXT = 200
SCORE = 0.1
"""No model weighs these phrases, so they have a score below that of most keyphrases."""


def add_predicates(
    results: list[Any], texts: Sequence[str], language: Language, filters: TermFilters, top_k: int
) -> None:
    """Replace the `results` that are empty."""
    bare = [index for index, text in enumerate(texts) if not results[index] and 0 < len(text) <= LONGEST_TEXT]
    if not bare:
        return
    analysis = language.analyze([texts[index] for index in bare])
    tokens, keys = analysis.tokens, analysis.keys
    candidates = group(find_predicates(tokens, analysis.words.traits, keys), tokens, keys)
    scores = np.where(filters.allowed(analysis, candidates, filters.mask_stop_words(analysis)), SCORE, 0.0)
    ranking = best_phrases(candidates, scores, top_k, filters.options.min_score, KEEP_NESTED, NO_MENTIONS, 0)
    for index, phrases in zip(bare, formatted(analysis, candidates, ranking).lists(), strict=True):
        results[index] = phrases
