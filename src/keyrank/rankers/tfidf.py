"""Term frequency times inverse document frequency (Spärck Jones 1972)."""

from dataclasses import dataclass

import numpy as np

from keyrank.graph.words import sum_over_words
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Candidates, Scores
from keyrank.text.batch import content_words

TYPICAL_LENGTH = 300


@dataclass(frozen=True, kw_only=True)
class TfIdf(Ranker):
    """A word scores its count times its inverse document frequency, and a phrase the sum of its words."""

    def score(self, batch: Batch) -> Scores:
        words = content_words(batch)
        return sum_over_words(batch.candidates, words, words.count * inverse_document_frequency(batch, words))


def inverse_document_frequency(batch: Batch, words: Candidates) -> Scores:
    """After `fit`, the corpus's.

    Without `fit`, log(1 + 1 / e), where e is how often a text of 300 words would hold the word by chance.
    """
    if batch.corpus is not None:
        return batch.corpus.idf(words.digest)
    zipf = batch.words.zipf[batch.tokens.word[words.mentions.start[words.first]]].astype(np.float64)
    return np.asarray(np.log1p(np.exp(np.log(10) * (9 - zipf)) / TYPICAL_LENGTH))
