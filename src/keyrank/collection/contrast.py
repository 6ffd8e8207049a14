"""How surely a phrase is commoner in some documents than in the others, and whether that survives being one of many.

Both measures are of the two-by-two table of documents: in the group or not, with the phrase or not.
"""

import math
from typing import Any

import numpy as np

FALSE_ALARMS = 0.05
"""The most that the chance may be of any finding in a collection where there is nothing to find."""
LEAST_DOCUMENTS = 3
"""A rarer phrase is not tested, so that it does not raise the bar for the others."""


def distinction(here: Any, overall: Any, group: Any, everyone: Any) -> Any:
    """The root of the likelihood ratio G², for a phrase in `here` of a group's documents and `overall` of everyone's.

    Unlike a ratio of shares it does not favour rare phrases. Arrays work as numbers do.
    """

    def term(count: Any) -> Any:
        return count * np.log(count + 1e-300)  # 0 log 0 is 0.

    cells = term(here) + term(overall - here) + term(group - here) + term(everyone - group - overall + here)
    margins = term(overall) + term(everyone - overall) + term(group) + term(everyone - group)
    return np.sqrt(abs(2 * (cells - margins + term(everyone))))  # Rounding can leave it just below 0.


def chance(here: int, overall: int, group: int, everyone: int) -> float:
    """Fisher's exact test: the probability that a random group of this size has at least `here` of the documents."""

    def log_choices(size: int, chosen: int) -> float:
        return math.lgamma(size + 1) - math.lgamma(chosen + 1) - math.lgamma(size - chosen + 1)

    others = everyone - overall
    term = math.exp(log_choices(overall, here) + log_choices(others, group - here) - log_choices(everyone, group))
    total = term
    while term > 1e-9 * total:
        term *= (overall - here) * (group - here) / ((here + 1) * (others - group + here + 1))
        total, here = total + term, here + 1
    return total


def is_finding(here: int, overall: int, group: int, everyone: int, tests: int) -> bool:
    """Whether a phrase is commoner in a group, by Bonferroni's correction for so many `tests`."""
    return here * everyone > overall * group and chance(here, overall, group, everyone) * tests <= FALSE_ALARMS
