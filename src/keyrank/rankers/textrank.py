"""Mihalcea and Tarau (2004), "TextRank: Bringing Order into Texts"."""

from dataclasses import dataclass

import numpy as np

from keyrank._util import checks
from keyrank.compiled import kernel
from keyrank.compiled.heap import heapify, pop
from keyrank.graph.cooccurrence import cooccurrence, merged
from keyrank.graph.pagerank import ROUNDS, check_walk, pagerank
from keyrank.graph.words import sum_over_words
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.rankers.ranking import normalized
from keyrank.rankers.runs import runs_of
from keyrank.records import CONTENT, Candidates, Ints, Mask, Mentions, Scores
from keyrank.text.batch import content_words
from keyrank.text.languages.language import Analysis
from keyrank.text.phrases.candidates import group

MAX_ROUNDS = 10_000


@dataclass(frozen=True, kw_only=True)
class TextRank(Ranker):
    """PageRank over nouns and adjectives, with one unweighted edge between two that occur within `window` tokens.

    A phrase scores the sum of its words. The defaults are those of Liang and Zaki's baselines. The 2004 paper's are
    `window=2, rounds=30, per_vertex=True, top_third=True`.
    """

    window: int = 10
    damping: float = 0.85
    rounds: int = ROUNDS
    per_vertex: bool = False
    """Stop once no word's score changes by 1e-4, where scores average 1, and not by the change in all."""
    top_third: bool = False
    """Make the phrases from the best third of the words, rounded up, by joining those that stand together."""

    def __post_init__(self) -> None:
        check_walk(self.window, self.damping)
        checks.whole("rounds", self.rounds, 1, MAX_ROUNDS)
        checks.flag("per_vertex", self.per_vertex)
        checks.flag("top_third", self.top_third)

    def mentions(self, analysis: Analysis, max_words: int) -> Mentions | None:
        return self._runs_of_top_third(analysis, max_words) if self.top_third else None

    def score(self, batch: Batch) -> Scores:
        words = content_words(batch)
        return sum_over_words(batch.candidates, words, self._walk(words))

    def _walk(self, words: Candidates) -> Scores:
        edges, restart = merged(cooccurrence(words, self.window), False), np.ones(len(words.first))
        return pagerank(words.offsets, edges, restart, self.damping, rounds=self.rounds, per_vertex=self.per_vertex)

    def _runs_of_top_third(self, analysis: Analysis, max_words: int) -> Mentions:
        tokens = analysis.tokens
        places = np.flatnonzero(CONTENT >> tokens.tag & 1).astype(np.int32)
        offsets = np.searchsorted(places, tokens.offsets).astype(np.int32)
        words = group(Mentions(offsets, places, places + 1), tokens, analysis.keys)
        scores = normalized(words.offsets, self._walk(words), np.ones(len(words.first), np.bool_), False)
        is_chosen = np.zeros(len(tokens.tag), np.bool_)
        is_chosen[places] = _in_top_third(words.offsets, scores)[words.phrase]
        return runs_of(analysis, is_chosen, max_words)


@kernel
def _in_top_third(offsets: Ints, scores: Scores) -> Mask:
    is_kept, heap = np.zeros(len(scores), np.bool_), np.empty(len(scores), np.int32)
    for document in range(len(offsets) - 1):
        length = heapify(heap, scores, offsets[document], offsets[document + 1])
        for taken in range((length + 2) // 3):
            is_kept[pop(heap, scores, length - taken)] = True
    return is_kept
