"""How surely a phrase is commoner in one group than in the others.

The measure is the square root of the log-likelihood ratio G² of the two-by-two table of documents: in the group or
not, with the phrase or not. Unlike a ratio of shares it does not favour rare phrases, and unlike a z-score of log
odds it needs no prior for a phrase that only one group has.
"""

import math
from collections.abc import Callable
from typing import Any


def distinction(here: Any, overall: Any, group: Any, everyone: Any, log: Callable[[Any], Any] = math.log) -> Any:
    """For a phrase in `here` of a group's documents and `overall` of everyone's. Spark's columns work as numbers do."""

    def term(count: Any) -> Any:
        return count * log(count + 1e-300)  # 0 log 0 is 0.

    cells = term(here) + term(overall - here) + term(group - here) + term(everyone - group - overall + here)
    margins = term(overall) + term(everyone - overall) + term(group) + term(everyone - group)
    squared = 2 * (cells - margins + term(everyone))
    return (squared * squared) ** 0.25  # Rounding can leave it just below 0.


def is_commoner(here: Any, overall: Any, group: Any, everyone: Any) -> Any:
    """Whether the phrase's share is higher in the group than elsewhere."""
    return here / group > overall / everyone
