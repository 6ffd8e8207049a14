"""Apply acronym definitions and a resolver's clusters to the tokens."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from keyrank.coreference.acronyms.uses import find_acronyms
from keyrank.coreference.clusters import Linker, stand_ins_of
from keyrank.coreference.substitution import StandIns, substitute, substitute_all
from keyrank.text.languages.language import Analysis
from keyrank.text.terms.matching import Terms, covered

NO_STAND_INS = StandIns(*np.empty((4, 0), np.int32))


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
        found = terms.find(analysis, near=covered(stand_ins.start, stand_ins.end, len(analysis.tokens.tag)))
        reached = np.maximum.accumulate(np.concatenate([[0], found.end]))
        is_free = reached[np.searchsorted(found.start, stand_ins.end)] <= stand_ins.start
        stand_ins = StandIns(*(column[is_free] for column in stand_ins))
    return stand_ins
