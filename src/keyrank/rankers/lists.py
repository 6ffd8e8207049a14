"""What the rankers that are made of other rankers share."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from keyrank import checks
from keyrank.batch import Batch
from keyrank.controls import NO_MENTIONS
from keyrank.methods import ranker_named
from keyrank.rankers import Ranker
from keyrank.records import Mentions, Scores
from keyrank.select import Ranking, best_phrases, normalized
from keyrank.text.language import Analysis

DEPTH = 25
"""The length of Liang and Zaki's lists."""
MAX_RANKERS = 20


class Combination:
    """Needs what any of its `rankers` needs. All score the candidates of the first one that proposes its own."""

    rankers: Sequence[Ranker]

    @property
    def needs_fit(self) -> bool:
        return any(getattr(ranker, "needs_fit", False) for ranker in self.rankers)

    @property
    def keeps(self) -> set[str]:
        return {part for ranker in self.rankers for part in getattr(ranker, "keeps", ())}

    @property
    def mentions(self) -> Callable[[Analysis, int], Mentions]:
        for ranker in self.rankers:
            if hasattr(ranker, "mentions"):
                return ranker.mentions  # type: ignore[no-any-return]
        raise AttributeError("none of the rankers proposes candidates of its own")

    def _settle_rankers(self) -> None:
        """Check the rankers, and hold them as a tuple of objects."""
        given: list[Any] = list(checks.several("rankers", self.rankers, "rankers"))
        checks.whole("the number of rankers", len(given), 1, MAX_RANKERS)
        rankers = tuple(ranker_named(each) if isinstance(each, str) else each for each in given)
        for ranker in rankers:
            if isinstance(ranker, type) or not hasattr(ranker, "score"):
                raise TypeError(f"each of rankers must be a name or a ranker object, not {checks.shown(ranker)}")
        vars(self)["rankers"] = rankers


def scores_of(ranker: Ranker, batch: Batch) -> Scores:
    """A ranker's scores in (0, 1] for the phrases that may be returned, else 0."""
    scores = np.ascontiguousarray(ranker.score(batch), np.float64)
    if scores.shape != batch.eligible.shape:
        raise ValueError(f"the ranker gave {scores.size} scores for {batch.eligible.size} candidates")
    return normalized(batch.candidates.offsets, scores, batch.eligible, getattr(ranker, "calibrated", False))


def top_list(batch: Batch, scores: Scores, depth: int) -> Ranking:
    return best_phrases(batch.candidates, scores, int(depth), 0.0, False, NO_MENTIONS, 0)
