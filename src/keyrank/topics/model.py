"""The model that gives a text its topic: a projection of its features, and a linear discriminant."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled.matrix import unit_rows
from keyrank.records import Array, Floats, Ints
from keyrank.topics.features import Features

UNASSIGNED = -1
WHITENING = 0.25
"""The power of its variance by which each axis of meaning is divided, twice over, so that no few axes decide alone."""
WORD_AXES, WORD_WEIGHT = 128, 0.55
SHRINKAGE = 1.0
STRAY_SHARE, SURE_FIT = 0.03, 0.3
"""At most this share of a collection fits no topic, and never a text with this cosine to its topic's centre."""


class Projection(NamedTuple):
    """From features to one unit vector: the whitened meaning beside the latent semantic analysis of the words."""

    meaning: Floats
    words: Floats

    @classmethod
    def of(cls, features: Features, seed: int) -> Self:
        from sklearn.utils.extmath import randomized_svd

        variances, axes = np.linalg.eigh(features.meaning.T @ features.meaning)
        whitened = axes / (variances.clip(0) + variances.sum() / 1000 + 1e-9) ** (WHITENING / 2)
        size = min(WORD_AXES, features.words.shape[1], max(features.words.shape[0] // 4, 2))
        latent = randomized_svd(features.words, size, n_iter=2, random_state=seed)[2].T if size else np.zeros((0, 0))
        return cls(*(np.ascontiguousarray(each, np.float32) for each in (whitened, latent)))

    def __call__(self, features: Features) -> Floats:
        parts = unit_rows(features.meaning @ self.meaning), WORD_WEIGHT * unit_rows(features.words @ self.words)
        return unit_rows(np.hstack(parts))


class Discriminant(NamedTuple):
    """Fisher's linear discriminant, with a column for each topic."""

    weights: Floats
    bias: Floats
    centres: Floats
    """Unit rows."""
    least_fit: Floats
    """One number: the least cosine of a text to the centre of its topic."""

    @classmethod
    def of(cls, vectors: Floats, labels: Ints) -> Self:
        """`labels` run from 0, and none is missing."""
        means = group_means(vectors, labels)
        residuals = vectors - means[labels]
        covariance = residuals.T @ residuals / len(vectors)
        ridge = SHRINKAGE * np.trace(covariance) / len(covariance) + 1e-4
        weights = np.linalg.solve(covariance + ridge * np.eye(len(covariance), dtype=np.float32), means.T)
        model = cls(weights, -(means * weights.T).sum(1) / 2, unit_rows(means), np.zeros(1, np.float32))
        least = min(np.quantile(model.nearest(vectors)[1], STRAY_SHARE, method="lower") - 1e-4, SURE_FIT)
        return model._replace(least_fit=np.array([least], np.float32))

    def nearest(self, vectors: Floats) -> tuple[Ints, Floats]:
        """Each text's topic or `UNASSIGNED`, and its cosine to that topic's centre."""
        labels = (vectors @ self.weights + self.bias).argmax(1).astype(np.int32)
        fits = (vectors * self.centres[labels]).sum(1)
        return np.where((fits >= self.least_fit[0]) & vectors.any(1), labels, np.int32(UNASSIGNED)), fits

    def reordered(self, order: Array) -> Self:
        return self._replace(weights=self.weights[:, order].copy(), bias=self.bias[order], centres=self.centres[order])


def group_means(vectors: Floats, labels: Ints) -> Floats:
    from scipy import sparse

    members = sparse.csr_array((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))
    return np.asarray(members @ vectors / members.sum(1)[:, None].clip(1))
