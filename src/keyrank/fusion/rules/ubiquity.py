"""After `fit`: lower the phrases that are in most documents of the collection, such as the product's own name."""

import numpy as np

from keyrank.compiled import kernel
from keyrank.corpus.frequencies import Corpus
from keyrank.records import Candidates, Ints, Scores
from keyrank.text.batch import CandidateBatch

USUAL, UBIQUITOUS = 0.35, 0.95
"""The shares of documents from which a word is lowered, and at which it keeps only `LEAST` of its score."""
LEAST = 0.01
PRIOR_DOCUMENTS = 3
"""Added to the size of the collection, so that a word in both of two documents is not ubiquitous."""


def ubiquity_factors(batch: CandidateBatch, corpus: Corpus) -> Scores:
    """What each phrase's score is multiplied by. A phrase is in at most as many documents as its rarest word."""
    share = corpus.frequency(batch.keys.digest) / (corpus.documents + PRIOR_DOCUMENTS)
    factors = np.maximum(np.clip((UBIQUITOUS - share) / (UBIQUITOUS - USUAL), 0, 1) ** 2, LEAST)
    return _largest_of_words(batch.candidates, batch.tokens.word, factors)


@kernel
def _largest_of_words(phrases: Candidates, word: Ints, values: Scores) -> Scores:
    largest = np.zeros(len(phrases.first))
    for phrase in range(len(largest)):
        for token in range(phrases.mentions.start[phrases.first[phrase]], phrases.mentions.end[phrases.first[phrase]]):
            largest[phrase] = max(largest[phrase], values[word[token]])
    return largest
