"""The fitted documents themselves, for the methods that compare a text with them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import find_all, index_of
from keyrank.compiled.sparse import Sparse, ranges
from keyrank.corpus.nearest import inverted, nearest, unit_vectors
from keyrank.records import Array, Hashes, Ints, Mentions, Scores
from keyrank.text.batch import CandidateBatch, content_words
from keyrank.text.phrases.candidates import mention_hashes

KEPT_WORDS = 5000
"""How many nouns and adjectives are kept of a document, from its start. A long article has fewer."""
LINKS = 5
"""To how many of the nearest others each document is linked, for clustering."""


class Documents(NamedTuple):
    """The nouns and adjectives of documents, in the order of the text."""

    fingerprint: Hashes
    """Of each document, to recognize it."""
    length: Ints
    """Of each document, in the elements of `word` and `position`."""
    word: Ints
    position: Ints
    """In tokens from the document's start."""

    @classmethod
    def of(cls, batch: CandidateBatch) -> Self:
        """With the batch's own numbers for words."""
        mentions, tokens = content_words(batch).mentions, batch.tokens
        length = np.minimum(np.diff(mentions.offsets), KEPT_WORDS)
        token = mentions.start[ranges(mentions.offsets[:-1], length)]
        word, position = tokens.word[token], token - np.repeat(tokens.offsets[:-1], length)
        return cls(fingerprints(batch), length, word, position)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Each distinct document once, in an order that does not depend on the input's."""
        every = cls(*map(np.concatenate, zip(*parts, strict=True)))
        # Copies that differ in case may be tagged differently, so which one is kept must follow from their words.
        owner = np.repeat(np.arange(len(every.length)), every.length)
        order = np.argsort(-np.bincount(owner, np.sqrt(every.position + 1), len(every.length)))
        fingerprint, earliest = np.unique(every.fingerprint[order], return_index=True)
        chosen = order[earliest]
        places = ranges((np.cumsum(every.length) - every.length)[chosen], every.length[chosen])
        return cls(fingerprint, every.length[chosen], every.word[places], every.position[places])


class DocumentIndex:
    """Documents with an index to find the nearest. `digests` and `idf` are those of the words that they number."""

    def __init__(self, documents: Documents, digests: Hashes, idf: Scores, links: Sparse | None) -> None:
        self.documents, self.digests, self.known_links = documents, digests, links
        self.size = len(documents.length)
        self.starts = np.cumsum(documents.length) - documents.length
        owner = np.repeat(np.arange(self.size, dtype=np.int64), documents.length)
        pairs, counts = np.unique(owner << 32 | documents.word, return_counts=True)
        word = pairs & 0xFFFFFFFF
        self._vectors = unit_vectors(self.size, pairs >> 32, word, counts * idf[word])
        self._index = inverted(self._vectors, len(digests))
        self._known = index_of(documents.fingerprint)
        self._clusters: dict[tuple[int, float], tuple[Ints, Sparse]] = {}

    def find(self, batch: CandidateBatch) -> Ints:
        """Which fitted document each of the batch is, or -1."""
        return find_all(self._known, fingerprints(batch))

    def nearest(self, queries: Sparse, itself: Ints, k: int) -> Sparse:
        return nearest(queries, itself, self._vectors, self._index, int(k))

    def links(self) -> Sparse:
        """Each document's nearest others, found once."""
        if self.known_links is None:
            self.known_links = self.nearest(self._vectors, np.arange(self.size, dtype=np.int32), LINKS)
        return self.known_links

    def clusters(self, largest: int, least: float) -> tuple[Ints, Sparse]:
        """Each document's cluster, and each cluster's documents.

        Links with a cosine of at least `least` join clusters, the strongest first, unless that would make one of more
        than `largest` documents.
        """
        if (largest, least) not in self._clusters:
            links = self.links()
            order = np.argsort(-links.weight, kind="stable")[: np.count_nonzero(links.weight >= least)]
            cluster = _join(self.size, links.row[order], links.column[order], int(largest))
            members = np.argsort(cluster, kind="stable")
            self._clusters[largest, least] = (
                cluster,
                Sparse.of(self.size, cluster[members], members, np.ones(self.size)),
            )
        return self._clusters[largest, least]


def fingerprints(batch: CandidateBatch) -> Hashes:
    """A hash of the keys of each document's tokens, so that neither case nor spacing changes it."""
    offsets = batch.tokens.offsets
    keys = batch.language.literal_keys(batch.words)  # Saved corpora hold these hashes.
    return mention_hashes(Mentions(offsets, offsets[:-1], offsets[1:]), batch.tokens.word, keys)


@kernel
def _join(size: int, sources: Array, targets: Ints, largest: int) -> Ints:
    cluster, sizes, following = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.int32)
    for document in range(size):
        cluster[document], sizes[document], following[document] = document, 1, document
    for link in range(len(sources)):
        kept, gone = cluster[sources[link]], cluster[targets[link]]
        if kept != gone and sizes[kept] + sizes[gone] <= largest:
            member = gone
            for _ in range(sizes[gone]):
                cluster[member], member = kept, following[member]
            sizes[kept] += sizes[gone]
            following[kept], following[gone] = (
                following[gone],
                following[kept],
            )  # Joins the two circular lists of members.
    return cluster
