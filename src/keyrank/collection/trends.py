"""Which phrases are rising, falling or new."""

from collections.abc import Collection, Sequence

import numpy as np

from keyrank.collection.contrast import distinction, is_finding
from keyrank.collection.records import Trend
from keyrank.records import Array

MOST_CUTS = 60
"""How many places in a long series of periods are tried for a change."""


def find_trend(counts: Array, sizes: Array, periods: Sequence[str], phrases: int) -> tuple[float, Trend] | None:
    """The latest change in one of so many `phrases`, with its distinction, by binary segmentation.

    The series is cut where the shares before and after differ most surely. If that is a finding, the later part is cut
    in turn, so a burst that is over counts as falling.
    """
    found, first = None, 0
    while len(filled := first + np.flatnonzero(sizes[first:])) > 1:
        cuts = filled[:0:-1][:: -(-(len(filled) - 1) // MOST_CUTS)]
        having, among = (np.cumsum(each[::-1], dtype=np.int64)[::-1] for each in (counts, sizes))
        overall, everyone = int(having[first]), int(among[first])
        strengths = distinction(having[cuts], overall, among[cuts], everyone)
        cut = int(cuts[strengths.argmax()])
        later, earlier = (int(having[cut]), int(among[cut])), (overall - int(having[cut]), everyone - int(among[cut]))
        if not any(
            is_finding(here, overall, size, everyone, 2 * len(cuts) * phrases) for here, size in (later, earlier)
        ):
            break
        before, after = earlier[0] / earlier[1], later[0] / later[1]
        direction = "falling" if after < before else "rising" if counts[:cut].any() else "new"
        if found is None or (found[1].after > found[1].before) != (after > before):
            found = float(strengths.max()), Trend(direction, periods[cut], before, after)
        first = cut
    return found


def drawn_shares(counts: Sequence[int], sizes: Collection[int]) -> list[float | None]:
    """None for a period with a handful of documents beside far larger ones, whose share would only set the scale."""
    least = min(10, max(sizes, default=0) / 10)
    return [count / size if size and size >= least else None for count, size in zip(counts, sizes, strict=True)]
