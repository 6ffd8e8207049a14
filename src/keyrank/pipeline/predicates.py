"""What the default method gives for a short English text in which it finds nothing."""

from collections.abc import Sequence

import numpy as np

from keyrank.keyphrase import Keyphrase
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


def predicates(texts: Sequence[str], language: Language, filters: TermFilters, top_k: int) -> list[list[Keyphrase]]:
    analysis = language.analyze(texts)
    tokens, keys = analysis.tokens, analysis.keys
    candidates = group(find_predicates(tokens, analysis.words.traits, keys), tokens, keys)
    scores = np.where(filters.allowed(analysis, candidates, filters.mask_stop_words(analysis)), SCORE, 0.0)
    ranking = best_phrases(candidates, scores, top_k, filters.options.min_score, KEEP_NESTED, NO_MENTIONS, 0)
    return formatted(analysis, candidates, ranking).lists()
