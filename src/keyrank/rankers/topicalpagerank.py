"""Liu et al. (2010), "Automatic Keyphrase Extraction via Topic Decomposition"."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from keyrank._util import checks
from keyrank.graph.cooccurrence import cooccurrence
from keyrank.graph.pagerank import check_walk, pagerank
from keyrank.graph.words import sum_over_words
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores, owners
from keyrank.text.batch import content_words

MAX_TOPICS = 200


@dataclass(frozen=True, kw_only=True)
class TopicalPageRank(Ranker):
    """SingleRank once for each topic z, restarting at a word by p(z | word), and the mean of those by p(z | text).

    PageRank is linear in its restart, so one walk with the mean restart serves for all.
    The topics are those of the fitted documents.
    """

    topics: int = 20
    window: int = 10
    damping: float = 0.7

    needs_fit = True
    keeps = ("documents",)

    def __post_init__(self) -> None:
        checks.whole("topics", self.topics, 1, MAX_TOPICS)
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        from keyrank.corpus.topic_model import topic_model

        if batch.corpus is None or batch.corpus.index is None:
            raise ValueError("this method needs the fitted documents, which were not kept: fit again with this method")
        words, model = content_words(batch), topic_model(batch.corpus.index, int(self.topics))
        size, every = len(words.offsets) - 1, np.arange(len(words.first))
        owner, columns = (
            owners(words.offsets),
            model.column[batch.corpus.rows(words.digest)],
        )
        preferences = model.topics_of_words(columns)
        totals = sparse.csr_array((np.ones(len(every)), every, words.offsets), (size, len(every))) @ preferences
        shares = model.topics_of_documents(owner, columns, words.count, size) / totals.clip(1e-300)
        restart = np.einsum("ij,ij->i", preferences, shares[owner])
        scores = pagerank(words.offsets, cooccurrence(words, self.window), restart, self.damping)
        return sum_over_words(batch.candidates, words, scores)
