"""Liang and Zaki's single-word filter, which their experiments apply to every method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyrank.compiled import kernel
from keyrank.rankers.ensemble import DEPTH, Ensemble, scores_of, top_list
from keyrank.rankers.protocol import Batch, Ranker, Scorer
from keyrank.rankers.ranking import Ranking
from keyrank.records import Candidates, Ints, Mask, Scores


@dataclass(frozen=True)
class _Filtered(Ensemble):
    rankers: Sequence[Scorer]

    @property
    def calibrated(self) -> bool:
        return self.members[0].calibrated

    def score(self, batch: Batch) -> Scores:
        scores = scores_of(self.members[0], batch)
        scores[words_of_longer_phrases(batch, top_list(batch, scores, DEPTH))] = 0
        return scores


def as_in_paper(ranker: Ranker) -> Ranker:
    """The same ranker, less each single word that is part of a longer phrase among its best 25."""
    return _Filtered((ranker,))


def words_of_longer_phrases(batch: Batch, listed: Ranking) -> Mask:
    """For each candidate, whether it is one word that a `listed` phrase of several words holds."""
    return _words_of_longer_phrases(batch.candidates, batch.tokens.word, batch.keys.variant, listed)


@kernel
def _words_of_longer_phrases(phrases: Candidates, word: Ints, variant: Ints, listed: Ranking) -> Mask:
    is_part, last_seen = np.zeros(len(phrases.first), np.bool_), np.zeros(len(variant), np.int32)
    starts, ends = phrases.mentions.start, phrases.mentions.end
    for document in range(1, len(listed.offsets)):
        for place in range(listed.offsets[document - 1], listed.offsets[document]):
            mention = phrases.first[listed.phrase[place]]
            if ends[mention] - starts[mention] > 1:
                for token in range(starts[mention], ends[mention]):
                    last_seen[variant[word[token]]] = document
        for phrase in range(phrases.offsets[document - 1], phrases.offsets[document]):
            start, end = starts[phrases.first[phrase]], ends[phrases.first[phrase]]
            is_part[phrase] = end - start == 1 and last_seen[variant[word[start]]] == document
    return is_part
