"""What `fit` learns from a collection."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Self

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.records import Array, Hashes, Ints, Strings
from keyrank.text.language import Analysis

if TYPE_CHECKING:
    from keyrank.batch import Batch
    from keyrank.rankers import Ranker


class Corpus:
    """In how many of a collection's documents each word occurs, in any variant."""

    def __init__(self, documents: int, frequencies: Mapping[str, int]) -> None:
        """`frequencies` is by the words' keys as `Keys.text` holds them."""
        self.documents = documents
        self.words = Strings.of(list(frequencies))
        self.counts = np.array([*frequencies.values(), 0], np.int64)
        self._table = index_of(hash_all(self.words))

    @classmethod
    def of(cls, batches: Iterable["Batch"], ranker: "Ranker") -> Self:
        documents, frequencies = 0, Counter[str]()
        for batch in batches:
            documents += len(batch.tokens.offsets) - 1
            frequencies.update(document_frequencies(batch))
        if not documents:
            raise ValueError("fit needs at least one text")
        return cls(documents, frequencies)

    def frequency(self, hashes: Hashes) -> Array:
        """The document frequency of each word, by the hash of its key."""
        return self.counts[find_all(self._table, hashes)]


def document_frequencies(analysis: Analysis) -> dict[str, int]:
    counts = _count_documents(analysis.tokens.offsets, analysis.tokens.word, analysis.keys.variant)
    return {key: count for key, count in zip(analysis.keys.text.tolist(), counts.tolist(), strict=True) if count}


@kernel
def _count_documents(offsets: Ints, word: Ints, variant: Ints) -> Ints:
    counts, last_seen = np.zeros(len(variant), np.int32), np.zeros(len(variant), np.int32)
    for document in range(1, len(offsets)):
        for token in range(offsets[document - 1], offsets[document]):
            key = variant[word[token]]
            counts[key] += last_seen[key] != document
            last_seen[key] = document
    return counts
