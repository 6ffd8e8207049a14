"""Adapt a user's own resolver, which gives clusters of character spans."""

import operator
from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np

from keyrank.coreference.clusters import Clusters, is_pronoun
from keyrank.limits import MAX_WORDS
from keyrank.records import NOUNS, PROPN, Tokens
from keyrank.text.languages.language import Analysis

Span = tuple[int, int]


class Resolver(Protocol):
    """What the `coreference` option takes in place of a built-in resolver. Threads may call it at once."""

    def clusters(self, text: str) -> Iterable[Iterable[Span]]:
        """For each entity, the `(start, end)` of its mentions as indices into `text`."""
        ...


class OutsideResolver:
    """Widens the spans to whole tokens, and chooses each entity's main mention."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver

    def link(self, analysis: Analysis, texts: Sequence[str]) -> Clusters:
        mains: dict[Span, Span] = {}
        for document, text in enumerate(texts):
            for cluster in self.resolver.clusters(text):
                runs = {_tokens_of(analysis.tokens, document, *_checked(span, len(text))) for span in cluster}
                free = sorted(run for run in runs if run[0] < run[1] and run not in mains)
                if len(free) > 1 and (main := _main_mention(analysis, free)):
                    mains.update(dict.fromkeys(free, main))
        ordered = sorted(mains, key=lambda run: (run[1], -run[0]))
        places = {run: place for place, run in enumerate(ordered)}
        rows = [(*run, places[mains[run]]) for run in ordered]
        return Clusters(*np.array(rows, np.int32).reshape(-1, 3).T.copy())


def _checked(span: Span, length: int) -> Span:
    try:
        start, end = map(operator.index, span)
    except (TypeError, ValueError):
        raise TypeError(f"a resolver must give clusters of (start, end) pairs, and gave {span!r:.40}") from None
    if not 0 <= start < end <= length:
        raise ValueError(f"the resolver gave the span {(start, end)}, which is no part of a text of length {length:,}")
    return start, end


def _tokens_of(tokens: Tokens, document: int, start: int, end: int) -> Span:
    first, last = tokens.offsets[document : document + 2].tolist()
    starts, ends = tokens.start[first:last], tokens.end[first:last]
    return first + int(ends.searchsorted(np.int32(start), "right")), first + int(starts.searchsorted(np.int32(end)))


def _main_mention(analysis: Analysis, runs: list[Span]) -> Span | None:
    """The longest name, or else the first mention with a noun. One of more than `MAX_WORDS` tokens is no phrase."""
    tokens = analysis.tokens
    short = [
        run for run in runs if run[1] - run[0] <= MAX_WORDS and not is_pronoun(tokens, analysis.words.traits, *run)
    ]
    tags = {run: tokens.tag[slice(*run)].tolist() for run in short}
    nominal = [run for run in short if any(NOUNS >> tag & 1 for tag in tags[run])]
    names = [run for run in nominal if 2 * tags[run].count(PROPN) >= len(tags[run]) and tags[run][-1] == PROPN]
    return max(names, key=lambda run: tags[run].count(PROPN), default=nominal[0] if nominal else None)
