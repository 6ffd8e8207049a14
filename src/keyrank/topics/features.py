"""A text as two vectors: one of its meaning, and a sparse one of its words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from keyrank._util.streams import batched, in_order
from keyrank.compiled.hashing import find_all, index_of
from keyrank.compiled.matrix import unit_rows
from keyrank.pipeline.steps import Pipeline
from keyrank.records import LETTER, STOP, Array, Floats, Hashes, owners
from keyrank.text.detection.routing import route
from keyrank.text.languages.language import Analysis
from keyrank.text.meaning import meanings_of, word_tokens

LONGEST_TEXT = 20_000
"""So many characters of a text say what its topic is."""
MOST_WORDS, FEW_TEXTS = 30_000, 10


class Bag(NamedTuple):
    """Some texts of one language."""

    rows: Array
    """Their indices among all the texts."""
    language: str
    meaning: Floats | None
    counts: sparse.coo_array
    """Of each text's words that are no stop words, with a column for each of `digests`."""
    digests: Hashes


def bags_of(pipeline: Pipeline, texts: Sequence[str], workers: int = 1) -> Iterator[Bag]:
    def read(group: list[int]) -> list[Bag]:
        messages = pipeline.messages([texts[index][:LONGEST_TEXT] for index in group], None)
        return [
            _bag(pipeline, language.analyze([messages[i] for i in indices]), np.array(group)[list(indices)])
            for language, indices in route(messages, pipeline.language)
        ]

    groups = batched(range(len(texts)), lambda index: min(len(texts[index]), LONGEST_TEXT))
    return (bag for bags in in_order(read, groups, workers) for bag in bags)


def _bag(pipeline: Pipeline, analysis: Analysis, rows: Array) -> Bag:
    tokens, words, keys = analysis.tokens, analysis.words, analysis.keys
    is_word = word_tokens(tokens)
    is_content = is_word & (words.traits[tokens.word] & STOP == 0) & (tokens.flags & LETTER != 0)
    if (stop_words := pipeline.filters(analysis.language).mask_stop_words(analysis)) is not None:
        is_word, is_content = is_word & ~stop_words, is_content & ~stop_words
    document, shape = owners(tokens.offsets), (len(rows), len(words.entry))

    column = keys.variant[tokens.word[is_content]]
    counts = sparse.csr_array((np.ones(len(column), np.float32), (document[is_content], column)), shape)
    return Bag(rows, analysis.language.code, meanings_of(analysis, is_word), counts.tocoo(), keys.digest)


class Features(NamedTuple):
    meaning: Floats
    """Unit rows, or zeros for a text that is not in the collection's main language."""
    words: sparse.csr_array
    """TF-IDF, in unit rows."""


class Space(NamedTuple):
    """What a collection's features are relative to."""

    language: str
    mean: Floats
    """Of the meanings, which is taken from each. It is empty if the language has no vectors."""
    digests: Hashes
    """Of the keys of the words that are in at least two texts, or among `FEW_TEXTS` in any."""
    idf: Floats

    @classmethod
    def of(cls, bags: Sequence[Bag]) -> Self:
        sizes = Counter[str]()
        for bag in bags:
            sizes[bag.language] += len(np.unique(bag.counts.row))
        language = max(sizes, key=sizes.__getitem__)
        meanings = [bag.meaning for bag in bags if bag.language == language and bag.meaning is not None]
        total = sum(each.sum(0) for each in meanings) if meanings else np.zeros(0, np.float32)
        digests, counts = np.unique(np.concatenate([bag.digests[bag.counts.col] for bag in bags]), return_counts=True)
        kept = np.argsort(-counts, kind="stable")[
            : min(MOST_WORDS, np.count_nonzero(counts > (sizes.total() > FEW_TEXTS)))
        ]
        idf = np.log((sizes.total() + 1) / counts[kept]).astype(np.float32)
        return cls(language, np.asarray(total / np.float32(sizes[language] + 1)), digests[kept], idf)

    def features(self, bags: Sequence[Bag], size: int) -> Features:
        meaning, table = np.zeros((size, len(self.mean)), np.float32), index_of(self.digests)
        rows, columns, counts = [np.zeros(0, np.int64)], [np.zeros(0, np.int32)], [np.zeros(0, np.float32)]
        for bag in bags:
            if bag.language == self.language and bag.meaning is not None:
                meaning[bag.rows] = unit_rows(bag.meaning - self.mean) * bag.meaning.any(1, keepdims=True)
            column = find_all(table, bag.digests)[bag.counts.col]
            rows.append(bag.rows[bag.counts.row[column >= 0]])
            columns.append(column[column >= 0])
            counts.append(bag.counts.data[column >= 0])
        row, column, count = np.concatenate(rows), np.concatenate(columns), np.concatenate(counts)
        weights = (1 + np.log(count)) * self.idf[column]
        weights /= np.sqrt(np.bincount(row, weights**2, size)).clip(1e-12).astype(np.float32)[row]
        return Features(meaning, sparse.csr_array((weights, (row, column)), (size, len(self.digests))))
