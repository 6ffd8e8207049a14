"""Bennani-Smires et al. (2018), "Simple Unsupervised Keyphrase Extraction using Sentence Embeddings"."""

from dataclasses import dataclass

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.matrix import add_scaled, dot
from keyrank.graph.similarity import normalize, set_phrase_vector
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Candidates, Floats, Ints, Mentions, Scores
from keyrank.text.batch import content_words

LEAST = 1e-6


@dataclass(frozen=True, kw_only=True)
class EmbedRank(Ranker):
    """A phrase scores (1 + c) / 2, for the cosine c of its vector and the document's.

    A phrase's vector is the sum of its words', and a document's that of its nouns and adjectives. The extractor's
    `diversity` adds maximal marginal relevance, which makes this EmbedRank++.
    """

    def score(self, batch: Batch) -> Scores:
        content, word = content_words(batch).mentions, batch.tokens.word
        wanted = np.zeros(len(batch.words.entry), np.bool_)
        wanted[word[content.start]] = True
        return _score(batch.candidates, content, word, batch.vectors.embed(batch.words, wanted))


@kernel
def _score(phrases: Candidates, content: Mentions, word: Ints, vectors: Floats) -> Scores:
    scores, vector = np.empty(len(phrases.first)), np.empty(vectors.shape[1], np.float32)
    for document in range(len(phrases.offsets) - 1):
        whole = np.zeros(vectors.shape[1], np.float32)
        for mention in range(content.offsets[document], content.offsets[document + 1]):
            add_scaled(whole, vectors[word[content.start[mention]]], 1.0)
        normalize(whole)
        for phrase in range(phrases.offsets[document], phrases.offsets[document + 1]):
            set_phrase_vector(vector, phrases, word, vectors, phrase)
            scores[phrase] = max((1 + float(dot(vector, whole))) / 2, LEAST)
    return scores
