"""A scikit-learn vectorizer."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank._util.nulls import filled
from keyrank.extractor import Extractor
from keyrank.integrations import extractor_or_default

WEIGHTS = ("score", "count", "binary")
_OPTIONS = ("method", "style", "top_k", "language", "diversity", "min_score", "min_words", "max_words")

Row = dict[str, float]


class KeyphraseVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns texts into a sparse matrix with a column for each keyphrase's `key`.

    The options from `method` to `max_words` replace those of `extractor` unless they are None. A keyphrase becomes a
    column if `min_df` training texts have it, and it is among the `max_features` commonest. `weight` is its "score",
    its "count" of mentions, or "binary".
    """

    def __init__(
        self,
        extractor: Extractor | None = None,
        *,
        method: Any = None,
        style: str | None = None,
        top_k: int | None = None,
        language: str | None = None,
        diversity: float | None = None,
        min_score: float | None = None,
        min_words: int | None = None,
        max_words: int | None = None,
        min_df: int = 1,
        max_features: int | None = None,
        weight: str = "score",
        workers: int = 1,
    ) -> None:
        self.extractor = extractor
        self.method = method
        self.style = style
        self.top_k = top_k
        self.language = language
        self.diversity = diversity
        self.min_score = min_score
        self.min_words = min_words
        self.max_words = max_words
        self.min_df = min_df
        self.max_features = max_features
        self.weight = weight
        self.workers = workers

    def fit(self, X: Iterable[str | None], y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str | None], y: object = None) -> Any:
        """Learn the columns. A method that needs a corpus, and has none, is fitted on these texts."""
        least = checks.whole("min_df", self.min_df, 1)
        most = None if self.max_features is None else checks.whole("max_features", self.max_features, 1)
        if self.weight not in WEIGHTS:
            raise ValueError(unknown("weight", str(self.weight), WEIGHTS))
        texts, extractor = list(filled("X", X)), self._configured()
        if extractor.needs_fit:
            extractor.fit(texts, workers=self.workers)
        rows = list(self._rows(extractor, texts))
        counts = Counter(key for row in rows for key in row)
        keys = [key for key, count in counts.items() if count >= least]
        if not keys:
            raise ValueError(f"no keyphrase is in at least {least} of the {len(texts):,} texts")
        if most is not None:
            keys = heapq.nsmallest(most, keys, key=lambda key: (-counts[key], key))
        self.extractor_ = extractor
        self.vocabulary_ = {key: column for column, key in enumerate(sorted(keys))}
        return self._matrix(rows)

    def transform(self, X: Iterable[str | None]) -> Any:
        check_is_fitted(self)
        return self._matrix(self._rows(self.extractor_, filled("X", X)))

    def get_feature_names_out(self, input_features: object = None) -> Any:
        check_is_fitted(self)
        return np.array(list(self.vocabulary_), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _configured(self) -> Extractor:
        base = extractor_or_default(self.extractor)
        changed = {name: getattr(self, name) for name in _OPTIONS if getattr(self, name) is not None}
        return base.with_options(**changed)

    def _rows(self, extractor: Extractor, texts: Iterable[str]) -> Iterator[Row]:
        for found in extractor.extract_many(texts, workers=self.workers):
            if self.weight == "score":
                yield {phrase.key: phrase.score for phrase in found}
            else:
                yield {phrase.key: len(phrase.spans) if self.weight == "count" else 1 for phrase in found}

    def _matrix(self, rows: Iterable[Row]) -> Any:
        values, columns, ends, vocabulary = [], [], [0], self.vocabulary_
        for row in rows:
            for key, value in row.items():
                if (column := vocabulary.get(key)) is not None:
                    columns.append(column)
                    values.append(value)
            ends.append(len(columns))
        return csr_matrix((values, columns, ends), (len(ends) - 1, len(vocabulary)), np.float64).sorted_indices()
