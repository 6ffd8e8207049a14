"""Document frequencies of words, which is what `fit` learns for every method."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from itertools import count
from typing import Self

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.compiled.sparse import Sparse
from keyrank.corpus.documents import DocumentIndex, Documents
from keyrank.records import Array, Hashes, Ints, Scores, Strings
from keyrank.text.batch import CandidateBatch
from keyrank.text.boilerplate.template import Template
from keyrank.text.languages.language import Analysis


class Corpus:
    """In how many of a collection's documents each word occurs, in any variant."""

    index: DocumentIndex | None = None
    """The documents themselves, if the method needs them."""
    template: Template | None = None
    """The lines that the collection repeats."""

    def __init__(self, documents: int, frequencies: Mapping[str, int]) -> None:
        """`frequencies` is by the words' keys as `Keys.text` holds them."""
        self.documents = documents
        self.words = Strings.of(list(frequencies))
        self.counts = np.array([*frequencies.values(), 0], np.int64)
        self._table = index_of(hash_all(self.words))

    @classmethod
    def of(cls, batches: Iterable[CandidateBatch], keeps: Container[str]) -> Self:
        """Count words, and keep what `keeps` names: the "documents", and the "links" between them."""
        documents, counts, parts = 0, np.zeros(0, np.int64), list[Documents]()
        numbers = defaultdict[str, int](count().__next__)
        for batch in batches:
            documents += len(batch.tokens.offsets) - 1
            number = np.fromiter(map(numbers.__getitem__, batch.keys.text.tolist()), np.int32)
            if len(numbers) > len(counts):
                counts = np.pad(counts, (0, len(numbers)))
            np.add.at(counts, number, _counts(batch).astype(np.int64))
            if "documents" in keeps:
                own = Documents.of(batch)
                parts.append(own._replace(word=number[own.word]))
        if not documents:
            raise ValueError("fit needs at least one text")
        frequencies = dict(zip(numbers, counts.tolist(), strict=False))
        corpus = cls(documents, {key: frequencies[key] for key in sorted(frequencies) if frequencies[key]})
        if parts:
            kept, rows = Documents.joined(parts), corpus.rows(hash_all(Strings.of(list(numbers))))
            collection = corpus.keep(kept._replace(word=rows[kept.word]))
            if "links" in keeps:
                collection.links()
        return corpus

    def keep(self, documents: Documents, links: Sparse | None = None) -> DocumentIndex:
        """Hold on to documents whose words are numbered as `rows` does it."""
        digests = hash_all(self.words)
        self.index = DocumentIndex(documents, digests, self.idf(digests), links)
        return self.index

    def rows(self, hashes: Hashes) -> Ints:
        """Each word's place in `words`, or -1, by the hash of its key."""
        return find_all(self._table, hashes)

    def frequency(self, hashes: Hashes) -> Array:
        """The document frequency of each word, by the hash of its key."""
        return self.counts[self.rows(hashes)]

    def idf(self, hashes: Hashes) -> Scores:
        """log((N + 1) / (df + 0.5)) for N documents, which stays above 0 for a word in all of them."""
        return np.asarray(np.log((self.documents + 1) / (self.frequency(hashes) + 0.5)))


def document_frequencies(analysis: Analysis) -> dict[str, int]:
    pairs = zip(analysis.keys.text.tolist(), _counts(analysis).tolist(), strict=True)
    return {key: documents for key, documents in pairs if documents}


def _counts(analysis: Analysis) -> Ints:
    """The number of documents with each key, at the first word that has it."""
    return _count_documents(analysis.tokens.offsets, analysis.tokens.word, analysis.keys.variant)


@kernel
def _count_documents(offsets: Ints, word: Ints, variant: Ints) -> Ints:
    counts, last_seen = np.zeros(len(variant), np.int32), np.zeros(len(variant), np.int32)
    for document in range(1, len(offsets)):
        for token in range(offsets[document - 1], offsets[document]):
            key = variant[word[token]]
            counts[key] += last_seen[key] != document
            last_seen[key] = document
    return counts
