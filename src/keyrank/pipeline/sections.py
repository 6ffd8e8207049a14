"""Rank a document of more than `SECTION_CHARACTERS` a section at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np

from keyrank.keyphrase import Keyphrase, Span
from keyrank.limits import SECTION_CHARACTERS
from keyrank.rankers.protocol import Batch
from keyrank.rankers.ranking import Ranking


def section_edges(text: str, length: int = SECTION_CHARACTERS) -> list[int]:
    """Near-equal sections, cut at a paragraph's end if one is near, else at a line's, a sentence's or a word's."""
    count = -(-len(text) // length)
    size, edges = len(text) // count, [0]
    for end in range(size, count * size, size):
        cuts = (text.rfind(mark, end - size // 10, end) for mark in ("\n\n", "\n", ". ", "。", " "))
        edges.append(next((cut + 1 for cut in cuts if cut >= 0), end))
    return [*edges, len(text)]


def rank_sections(
    text: str,
    prepare: Callable[[str], Batch],
    rank: Callable[[Batch], Ranking],
    format_results: Callable[[Batch, Ranking], list[Keyphrase]],
) -> list[Keyphrase]:
    """All sections' results, by their mean score, which is 0 in a section that does not list them.

    A second pass finds their mentions in every section.
    """
    sections = list(pairwise(section_edges(text)))
    scores, shown, digests = defaultdict[str, float](float), dict[str, Keyphrase](), set[int]()
    for start, end in sections:
        batch = prepare(text[start:end])
        ranking = rank(batch)
        digests.update(batch.candidates.digest[ranking.phrase].tolist())
        for phrase in format_results(batch, ranking):
            scores[phrase.key] += phrase.score
            shown.setdefault(phrase.key, phrase._replace(spans=()))
    best = {key: scores[key] / len(sections) for key in sorted(scores, key=lambda key: -scores[key])[: batch.top_k]}
    spans = defaultdict[str, list[Span]](list)
    for start, end in sections:
        batch = prepare(text[start:end])
        listed = np.flatnonzero(
            np.isin(batch.candidates.digest, np.array(list(digests), np.uint64)) & batch.eligible
        ).astype(np.int32)
        for phrase in format_results(
            batch, Ranking(np.array([0, len(listed)], np.int32), listed, np.ones(len(listed)))
        ):
            if phrase.key in best:
                spans[phrase.key] += [(start + first, start + last) for first, last in phrase.spans]
    return [shown[key]._replace(score=score, spans=tuple(spans[key])) for key, score in best.items()]


def merge_sections(sections: Iterable[tuple[int, list[Keyphrase]]], top_k: int) -> list[Keyphrase]:
    """The results of a long text, from those of each section with its start. A score is the mean over sections."""
    scores, spans, shown = defaultdict[str, float](float), defaultdict[str, list[Span]](list), dict[str, Keyphrase]()
    listed = list(sections)
    for start, found in listed:
        for each in found:
            scores[each.key] += each.score / len(listed)
            shown[each.key] = shown[each.key] if spans[each.key] else each
            spans[each.key] += [(start + first, start + last) for first, last in each.spans]
    best = sorted(scores, key=lambda key: -scores[key])[:top_k]
    return [shown[key]._replace(score=min(scores[key], 1), spans=tuple(spans[key])) for key in best]
