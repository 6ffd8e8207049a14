"""Latent Dirichlet allocation over the fitted documents' nouns and adjectives."""

import functools
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import LatentDirichletAllocation

from keyrank.corpus.documents import DocumentIndex
from keyrank.records import Array, Ints, Scores

MOST_DOCUMENTS, MOST_WORDS = 2_000, 20_000
ROUNDS = 8


class TopicModel(NamedTuple):
    column: Ints
    """For each of the corpus's words, and lastly for any other, its column in the model or -1."""
    allocation: LatentDirichletAllocation

    def topics_of_words(self, columns: Ints) -> Scores:
        """A row for each word: the probability of each topic, which is the same for all if the word is unknown."""
        weights = np.where(columns[:, None] >= 0, self.allocation.components_.T[columns], 1)
        return np.asarray(weights / weights.sum(1, keepdims=True))

    def topics_of_documents(self, owner: Array, columns: Ints, counts: Ints, documents: int) -> Scores:
        known, shape = columns >= 0, (documents, self.allocation.n_features_in_)
        return np.asarray(
            self.allocation.transform(sparse.csr_array((counts[known], (owner[known], columns[known])), shape))
        )


@functools.lru_cache(maxsize=2)
def topic_model(index: DocumentIndex, topics: int) -> TopicModel:
    """Trained with a fixed seed. The documents are in the order of their hashes, so the first are a fair sample."""
    lengths = index.documents.length[:MOST_DOCUMENTS]
    owner, word = np.repeat(np.arange(len(lengths)), lengths), index.documents.word[: lengths.sum()]
    uses = np.bincount(word, minlength=len(index.digests) + 1)
    kept = np.argsort(-uses, kind="stable")[: min(MOST_WORDS, np.count_nonzero(uses))]
    column = np.full(len(uses), -1, np.int32)
    column[kept] = np.arange(len(kept))
    known, shape = column[word] >= 0, (len(lengths), max(len(kept), 1))
    counts = sparse.csr_array((np.ones(known.sum()), (owner[known], column[word][known])), shape)
    allocation = LatentDirichletAllocation(topics, max_iter=ROUNDS, max_doc_update_iter=20, random_state=0)
    with np.errstate(all="ignore"):  # Documents without words have no perplexity.
        return TopicModel(column, allocation.fit(counts))
