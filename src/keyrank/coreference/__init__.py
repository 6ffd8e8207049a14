"""Count pronouns, shortened names and acronyms as mentions of what they stand for.

The tokens are rewritten before any phrase is found, so every method gains without knowing. Acronyms are merged by
default; the resolvers are imported only when one is asked for.
"""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from keyrank import checks
from keyrank.coreference.acronyms import find_acronyms
from keyrank.coreference.clusters import Linker, stand_ins_of
from keyrank.coreference.standins import StandIns, substitute, substitute_all
from keyrank.errors import unknown
from keyrank.text.language import Analysis
from keyrank.text.terms import Terms

RESOLVERS = ("fast", "contextual")
NO_STAND_INS = StandIns(*np.empty((4, 0), np.int32))


def resolver_for(option: Any, name: str = "coreference") -> Linker | None:
    """The resolver that an option of this `name` asks for, or None."""
    if option is False:
        return None
    if option is True or isinstance(option, str | os.PathLike):
        return _built_in("fast" if option is True else option)
    if isinstance(option, type) or not callable(getattr(option, "clusters", None)):
        raise TypeError(
            f"{name} must be True, 'fast', 'contextual', a model's folder or an object with a clusters(text) method, "
            f"not {checks.shown(option)}"
        )
    from keyrank.coreference.outside import OutsideResolver

    return OutsideResolver(option)


def _built_in(name: str | os.PathLike[str]) -> Linker:
    from keyrank.coreference.contextual import ContextualResolver
    from keyrank.coreference.ranking import FastResolver

    if isinstance(name, str) and name.lower() in RESOLVERS:
        return FastResolver() if name.lower() == "fast" else ContextualResolver(None)
    folder = Path(name).expanduser()
    if name and folder.is_dir():
        return ContextualResolver(folder.absolute())
    if isinstance(name, str) and len(folder.parts) <= 1:
        raise ValueError(unknown("resolver", name, RESOLVERS))
    raise FileNotFoundError(f"there is no folder {name} to read the contextual resolver's model from")


def link_mentions(
    analysis: Analysis, texts: Sequence[str], resolver: Linker | None, merge_acronyms: bool, kept: Sequence[Terms] = ()
) -> Analysis:
    """Rewrite the tokens, with a copy of the main mention for each mention that stands for one.

    Whatever is part of a term in `kept` stays as written, so that the user's own lists still find it.
    """
    clusters = None if resolver is None else resolver.link(analysis, texts)
    acronyms, tokens = find_acronyms(analysis) if merge_acronyms else None, analysis.tokens
    if clusters is not None and len(clusters.main):
        grammar = analysis.language.grammars["plain"]
        names, pronouns = stand_ins_of(tokens, analysis.words.traits, analysis.keys.variant, grammar, clusters)
        rounds = (_outside_terms(analysis, each, kept) for each in (acronyms or NO_STAND_INS, names, pronouns))
        return dataclasses.replace(analysis, tokens=substitute_all(tokens, *rounds))
    if acronyms is None:
        return analysis
    return dataclasses.replace(analysis, tokens=substitute(tokens, _outside_terms(analysis, acronyms, kept), True))


def _outside_terms(analysis: Analysis, stand_ins: StandIns, kept: Sequence[Terms]) -> StandIns:
    for terms in kept:
        found = terms.find(analysis)
        reached = np.maximum.accumulate(np.concatenate([[0], found.end]))
        is_free = reached[np.searchsorted(found.start, stand_ins.end)] <= stand_ins.start
        stand_ins = StandIns(*(column[is_free] for column in stand_ins))
    return stand_ins
