"""From a score for every candidate to the best few of each document."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.heap import heapify, pop
from keyrank.records import Candidates, Ints, Mask, Mentions, Scores

PRECISION = 1e12
"""Scores are rounded to this, so that phrases which tie on paper tie here, and the earlier one wins."""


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
    candidates: Candidates,
    scores: Scores,
    top_k: int,
    min_score: float,
    drop_nested: bool,
    excluded_spans: Mentions,
    size: int,
) -> Ranking:
    """The `top_k` best of each document, in a batch of `size` tokens.

    With `drop_nested`, a phrase is passed over if each of its mentions lies inside a chosen or an excluded one.
    """
    offsets = candidates.offsets
    chosen = Ranking(np.zeros(len(offsets), np.int32), np.empty(len(scores), np.int32), np.empty(len(scores)))
    heap, reach = np.empty(len(scores), np.int32), np.zeros(size, np.int32)
    for mention in range(len(excluded_spans.start)):
        _cover(reach, excluded_spans, mention)
    count = 0
    for document in range(len(offsets) - 1):
        for length in range(heapify(heap, scores, offsets[document], offsets[document + 1]), 0, -1):
            phrase = pop(heap, scores, length)
            if count - chosen.offsets[document] == top_k or scores[phrase] < min_score:
                break
            if not drop_nested or _cover_mentions(candidates, phrase, reach):
                chosen.phrase[count], chosen.score[count] = phrase, scores[phrase]
                count += 1
        chosen.offsets[document + 1] = count
    return Ranking(chosen.offsets, chosen.phrase[:count], chosen.score[:count])


@inner
def _cover_mentions(candidates: Candidates, phrase: int, reach: Ints) -> bool:
    """Cover a phrase's mentions, and say whether any of them was not covered before."""
    is_new, mention = False, signed(candidates.first[phrase])
    while mention >= 0:
        is_new |= reach[candidates.mentions.start[mention]] < candidates.mentions.end[mention]
        _cover(reach, candidates.mentions, mention)
        mention = candidates.following[mention]
    return is_new


@inner
def _cover(reach: Ints, mentions: Mentions, mention: int) -> None:
    """`reach` holds, for each token, the furthest end of a covered mention that includes it."""
    for token in range(mentions.start[mention], mentions.end[mention]):
        reach[token] = max(reach[token], mentions.end[mention])
