"""What ExpandRank and CollabRank share: SingleRank over a text together with some fitted documents."""

from itertools import pairwise

import numpy as np

from keyrank.compiled.sparse import Sparse, ranges
from keyrank.corpus.documents import DocumentIndex
from keyrank.corpus.nearest import unit_vectors
from keyrank.graph.cooccurrence import cooccurrence
from keyrank.graph.pagerank import pagerank
from keyrank.graph.words import sum_over_words
from keyrank.rankers.protocol import Batch
from keyrank.records import Array, Mentions, Scores, owners
from keyrank.text.batch import content_words
from keyrank.text.phrases.candidates import group_by

MAX_NEIGHBOURS = 50
STEP = 50_000
"""About how many words are walked at once. Short texts may have long neighbours, so a batch is no bound."""


class JointGraph:
    """A batch beside the fitted documents."""

    def __init__(self, batch: Batch) -> None:
        if batch.corpus is None or batch.corpus.index is None:
            raise ValueError("this method needs the fitted documents, which were not kept: fit again with this method")
        self.batch, self.corpus, self.words = batch, batch.corpus, content_words(batch)
        self.index: DocumentIndex = batch.corpus.index
        self.itself = self.index.find(batch)
        """Which fitted document each text is, or -1."""

    def nearest(self, k: int) -> Sparse:
        """For each text, the `k` nearest fitted documents other than itself."""
        words, size = self.words, len(self.itself)
        owner = owners(words.offsets)
        queries = unit_vectors(size, owner, self.corpus.rows(words.digest), words.count * self.corpus.idf(words.digest))
        return self.index.nearest(queries, self.itself, k)

    def score(self, neighbours: Sparse, window: int, damping: float) -> Scores:
        """Score each text's phrases on a graph of its own counts plus the weighted counts of its `neighbours`."""
        lengths = self.index.documents.length[neighbours.column]
        before = np.concatenate([[0], np.cumsum(lengths)])[neighbours.offsets[:-1]]
        cuts = [0, *(np.flatnonzero(np.diff(before // STEP)) + 1).tolist(), len(self.itself)]
        scores = [self._walk(first, last, neighbours, window, damping) for first, last in pairwise(cuts)]
        return sum_over_words(self.batch.candidates, self.words, np.concatenate(scores))

    def _walk(self, first: int, last: int, neighbours: Sparse, window: int, damping: float) -> Scores:
        """The scores of the words of the texts from `first` up to `last`. A part is one text or one neighbour."""
        entries = slice(neighbours.offsets[first], neighbours.offsets[last])
        bounds = neighbours.offsets[first : last + 1] - entries.start
        lengths, digests, positions = self._parts(first, last, neighbours.column[entries])
        # Each text goes before its neighbours, so that its words are the first vertices of its graph.
        order = np.insert(np.arange(last - first, len(lengths)), bounds[:-1], np.arange(last - first))
        places = ranges((np.cumsum(lengths) - lengths)[order], lengths[order])
        positions, part_offsets = positions[places], np.cumsum([0, *lengths[order].tolist()], dtype=np.int32)
        first_part = bounds + np.arange(len(bounds))

        joint = group_by(Mentions(part_offsets[first_part], positions, positions), digests[places], len(places))
        graph = cooccurrence(joint._replace(mentions=Mentions(part_offsets, positions, positions)), window)
        weights = np.repeat(np.insert(neighbours.weight[entries], bounds[:-1], 1), np.diff(graph.offsets))
        graph = graph._replace(offsets=graph.offsets[first_part], weight=weights)
        scores = pagerank(joint.offsets, graph, np.ones(len(joint.first)), damping)
        return scores[ranges(joint.offsets[:-1], np.diff(self.words.offsets[first : last + 1]))]

    def _parts(self, first: int, last: int, others: Array) -> tuple[Array, Array, Array]:
        """The length of each text and then of each other document, and the hashes and positions of all their words."""
        words, fitted = self.words, self.index.documents
        offsets = words.mentions.offsets[first : last + 1]
        own, kept = slice(offsets[0], offsets[-1]), ranges(self.index.starts[others], fitted.length[others])
        return (
            np.concatenate([np.diff(offsets), fitted.length[others]]),
            np.concatenate([words.digest[words.phrase[own]], self.index.digests[fitted.word[kept]]]),
            np.concatenate([words.mentions.start[own], fitted.position[kept]]),
        )
