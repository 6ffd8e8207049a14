"""Count pronouns, shortened names and acronyms as mentions of what they stand for."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from keyrank.coreference.acronyms import find_acronyms
from keyrank.coreference.standins import StandIns, substitute
from keyrank.text.language import Analysis
from keyrank.text.terms import Terms


def resolver_for(option: object) -> Any:
    """The resolver that an extractor's `coreference` option asks for, or None."""
    if option is not False:
        raise ValueError("coreference is not available yet")
    return None


def link_mentions(
    analysis: Analysis, texts: Sequence[str], resolver: Any, merge_acronyms: bool, kept: Sequence[Terms] = ()
) -> Analysis:
    """Rewrite the tokens, with a copy of the main mention for each mention that stands for one.

    Whatever is part of a term in `kept` stays as written, so that the user's own lists still find it.
    """
    acronyms = find_acronyms(analysis) if merge_acronyms else None
    return analysis if acronyms is None else _rewritten(analysis, acronyms, kept)


def _rewritten(analysis: Analysis, stand_ins: StandIns, kept: Sequence[Terms]) -> Analysis:
    for terms in kept:
        found = terms.find(analysis)
        reached = np.maximum.accumulate(np.concatenate([[0], found.end]))
        is_free = reached[np.searchsorted(found.start, stand_ins.end)] <= stand_ins.start
        stand_ins = StandIns(*(column[is_free] for column in stand_ins))
    return dataclasses.replace(analysis, tokens=substitute(analysis.tokens, stand_ins))
