"""From a score for every candidate to the best few of each document."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.heap import heapify, pop
from keyrank.records import Candidates, Ints, Mask, Mentions, Scores

PRECISION = 1e12
"""Scores are rounded to this, so that phrases which tie on paper tie here, and the earlier one wins."""
KEEP_NESTED, DROP_ALWAYS_NESTED, DROP_MOSTLY_NESTED = range(3)
"""What `best_phrases` does with a phrase whose mentions lie inside those of others."""


class Ranking(NamedTuple):
    """The chosen phrases of each document, best first."""

    offsets: Ints
    phrase: Ints
    score: Scores


@kernel
def normalized(offsets: Ints, scores: Scores, eligible: Mask, is_calibrated: bool) -> Scores:
    """Scores in (0, 1] for the phrases that may be returned, else 0. A document's best is 1 unless `is_calibrated`."""
    out = np.zeros(len(scores))
    for document in range(len(offsets) - 1):
        best = 1.0 if is_calibrated else 0.0
        for phrase in range(offsets[document], offsets[document + 1]):
            if eligible[phrase] and scores[phrase] > best:
                best = scores[phrase]
        for phrase in range(offsets[document], offsets[document + 1]):
            if eligible[phrase] and scores[phrase] > 0:
                out[phrase] = max(np.rint(scores[phrase] / best * PRECISION), 1.0) / PRECISION
    return out


@kernel
def best_phrases(
    candidates: Candidates, scores: Scores, top_k: int, min_score: float, nesting: int, excluded: Mentions, size: int
) -> Ranking:
    """The `top_k` best of each document, in a batch of `size` tokens.

    DROP_ALWAYS_NESTED passes over a phrase if each of its mentions lies inside a chosen or an `excluded` one.
    DROP_MOSTLY_NESTED also does if most of them lie inside or across chosen ones, or hold most of a chosen phrase's.
    """
    offsets = candidates.offsets
    chosen = Ranking(np.zeros(len(offsets), np.int32), np.empty(len(scores), np.int32), np.empty(len(scores)))
    heap, reach = np.empty(len(scores), np.int32), np.zeros(size, np.int32)
    shown_reach = np.zeros(size if nesting == DROP_MOSTLY_NESTED else 0, np.int32)
    covered = np.zeros(len(scores) if nesting == DROP_MOSTLY_NESTED else 0, np.int32)
    for mention in range(len(excluded.start)):
        _cover(reach, excluded, mention)
    count = 0
    for document in range(len(offsets) - 1):
        for length in range(heapify(heap, scores, offsets[document], offsets[document + 1]), 0, -1):
            phrase = pop(heap, scores, length)
            if count - chosen.offsets[document] == top_k or scores[phrase] < min_score:
                break
            if nesting != KEEP_NESTED and _is_always_covered(candidates, phrase, reach):
                continue
            if nesting == DROP_MOSTLY_NESTED:
                if not _admit(candidates, phrase, shown_reach, covered):
                    continue
                _cover_all(shown_reach, candidates, phrase)
            if nesting != KEEP_NESTED:
                _cover_all(reach, candidates, phrase)
            chosen.phrase[count], chosen.score[count] = phrase, scores[phrase]
            count += 1
        chosen.offsets[document + 1] = count
    return Ranking(chosen.offsets, chosen.phrase[:count], chosen.score[:count])


@inner
def _is_always_covered(candidates: Candidates, phrase: int, reach: Ints) -> bool:
    mention = signed(candidates.first[phrase])
    while mention >= 0 and reach[candidates.mentions.start[mention]] >= candidates.mentions.end[mention]:
        mention = candidates.following[mention]
    return mention < 0


@inner
def _admit(candidates: Candidates, phrase: int, reach: Ints, covered: Ints) -> bool:
    """Whether at least half of the mentions of this phrase, and of each chosen one, would stand free with it.

    `covered` is 0 for a phrase that is not chosen, and else 1 plus how many of its mentions lie in chosen ones.
    """
    mention, own = signed(candidates.first[phrase]), 0
    while mention >= 0:
        own += _is_cut(candidates.mentions, mention, reach)
        mention = candidates.following[mention]
    if 2 * own > candidates.count[phrase]:
        return False
    if not _count_parts(candidates, phrase, reach, covered, 1):
        _count_parts(candidates, phrase, reach, covered, -1)
        return False
    covered[phrase] = 1 + own
    return True


@inner
def _is_cut(mentions: Mentions, mention: int, reach: Ints) -> bool:
    """Whether a covered mention runs across either end of this one."""
    start, end = mentions.start[mention], mentions.end[mention]
    return bool((start > 0 and reach[start - 1] > start) or reach[end - 1] > end)


@inner
def _count_parts(candidates: Candidates, phrase: int, reach: Ints, covered: Ints, step: int) -> bool:
    """Add `step` to `covered` for each free mention inside one of `phrase`, and say whether all stay within half."""
    mentions, mention, fits = candidates.mentions, signed(candidates.first[phrase]), True
    while mention >= 0:
        other = mention
        while other > 0 and mentions.start[other - 1] == mentions.start[mention]:
            other -= 1
        while other < len(mentions.start) and mentions.start[other] < mentions.end[mention]:
            part = candidates.phrase[other]
            if covered[part] and mentions.end[other] <= mentions.end[mention] and not _is_cut(mentions, other, reach):
                covered[part] += step
                fits &= 2 * (covered[part] - 1) <= candidates.count[part]
            other += 1
        mention = candidates.following[mention]
    return fits


@inner
def _cover_all(reach: Ints, candidates: Candidates, phrase: int) -> None:
    mention = signed(candidates.first[phrase])
    while mention >= 0:
        _cover(reach, candidates.mentions, mention)
        mention = candidates.following[mention]


@inner
def _cover(reach: Ints, mentions: Mentions, mention: int) -> None:
    """`reach` holds, for each token, the furthest end of a covered mention that includes it."""
    for token in range(mentions.start[mention], mentions.end[mention]):
        reach[token] = max(reach[token], mentions.end[mention])
