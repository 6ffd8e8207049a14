"""Whether one method's lead over another is more than the luck of the documents."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank.evaluation.metrics import Evaluation, Figures
from keyrank.records import Array

MEASURES = (*(f"{average}.{name}" for average in ("micro", "macro") for name in Figures._fields), "map")


class Difference(NamedTuple):
    """The first method's figure less the second's, and an interval around that."""

    value: float
    low: float
    high: float


def compare(
    first: Evaluation,
    second: Evaluation,
    *,
    measure: str = "micro.f1",
    confidence: float = 0.95,
    samples: int = 2000,
    seed: int = 0,
) -> Difference:
    """A paired bootstrap: draw documents with replacement, the same for both methods, and take the percentiles."""
    if checks.string("measure", measure) not in MEASURES:
        raise ValueError(unknown("measure", measure, MEASURES))
    if not (np.array_equal(first.ids, second.ids) and np.array_equal(first.gold, second.gold)):
        raise ValueError("the two evaluations must be of the same documents and gold, in the same order")
    tail = (1 - checks.number("confidence", confidence)) / 2
    figure, random, size = attrgetter(measure), np.random.default_rng(seed), len(first.ids)
    draws = (random.integers(size, size=size) for _ in range(checks.whole("samples", samples, 1)))
    differences = [figure(_drawn(first, draw)) - figure(_drawn(second, draw)) for draw in draws]
    low, high = np.quantile(differences, [tail, 1 - tail]).tolist()
    return Difference(figure(first) - figure(second), low, high)


def _drawn(evaluation: Evaluation, draw: Array) -> Evaluation:
    return Evaluation(**{name: values[draw] for name, values in vars(evaluation).items()})
