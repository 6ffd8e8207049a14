"""The base of the rankers that combine other rankers, and each member's top list."""

from collections.abc import Sequence

import numpy as np

from keyrank._util import checks
from keyrank.rankers.protocol import Batch, Ranker, Scorer, as_ranker
from keyrank.rankers.ranking import KEEP_NESTED, Ranking, best_phrases, normalized
from keyrank.rankers.registry import ranker_named
from keyrank.records import NO_MENTIONS, Mentions, Scores
from keyrank.text.languages.language import Analysis

DEPTH = 25
"""The length of Liang and Zaki's lists."""
MAX_RANKERS = 20


class Ensemble(Ranker):
    """Needs what any of its `rankers` needs. All score the candidates of the first one that proposes its own."""

    rankers: Sequence[Scorer]
    """As the user gave them, with objects for names."""

    @property
    def members(self) -> list[Ranker]:
        return [as_ranker(each, "each of rankers") for each in self.rankers]

    @property
    def needs_fit(self) -> bool:
        return any(ranker.needs_fit for ranker in self.members)

    @property
    def has_styles(self) -> bool:
        return any(ranker.has_styles for ranker in self.members)

    @property
    def strict_nesting(self) -> bool:
        return any(ranker.strict_nesting for ranker in self.members)

    @property
    def keeps(self) -> set[str]:
        return {part for ranker in self.members for part in ranker.keeps}

    def mentions(self, analysis: Analysis, max_words: int) -> Mentions | None:
        proposed = (ranker.mentions(analysis, max_words) for ranker in self.members)
        return next((mentions for mentions in proposed if mentions is not None), None)

    def _check_rankers(self) -> None:
        given = list(checks.several("rankers", self.rankers, "rankers"))
        checks.whole("the number of rankers", len(given), 1, MAX_RANKERS)
        vars(self)["rankers"] = tuple(ranker_named(each) if isinstance(each, str) else each for each in given)
        for each in self.rankers:
            as_ranker(each, "each of rankers")


def scores_of(ranker: Ranker, batch: Batch) -> Scores:
    """A ranker's scores in (0, 1] for the phrases that may be returned, else 0."""
    scores = np.ascontiguousarray(ranker.score(batch), np.float64)
    if scores.shape != batch.eligible.shape:
        raise ValueError(f"the ranker gave {scores.size} scores for {batch.eligible.size} candidates")
    return normalized(batch.candidates.offsets, scores, batch.eligible, ranker.calibrated)


def top_list(batch: Batch, scores: Scores, depth: int) -> Ranking:
    return best_phrases(batch.candidates, scores, int(depth), 0.0, KEEP_NESTED, NO_MENTIONS, 0)
