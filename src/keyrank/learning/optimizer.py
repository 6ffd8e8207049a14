"""Fit a network's weights to labelled rows by gradient descent."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from keyrank.learning.network import layers_of
from keyrank.records import Array, Floats

BATCH = 512
RATE = 3e-3
DROPOUT = 0.2
LEAST_SPREAD = 0.1
"""A signal that hardly varies in the training data is not magnified to make up for it."""


class Examples(NamedTuple):
    rows: Floats
    labels: Array
    weights: Array
    """How often each row is drawn, next to the others."""


def random_weights(sizes: tuple[int, ...], random: np.random.Generator) -> Floats:
    layers = [random.normal(0, inputs**-0.5, (inputs + 1, outputs)) for inputs, outputs in pairwise(sizes)]
    for layer in layers:
        layer[-1] = 0
    return np.concatenate([layer.ravel() for layer in layers]).astype(np.float32)


def fit_network(
    examples: Examples, sizes: tuple[int, ...], start: Floats | None, importance: Floats, steps: int, decay: float
) -> Floats:
    """Minimize cross-entropy with AdamW, from `start` or from scratch. The same examples give the same weights.

    Columns are standardized and multiplied by their `importance`, where 0 hides one. Weight `decay` is towards
    `start`, which keeps a few documents from undoing what the model knew.
    """
    random = np.random.default_rng(0)
    centre = examples.rows.mean(axis=0)
    scale = (importance / np.maximum(examples.rows.std(axis=0), LEAST_SPREAD)).astype(np.float32)
    weights = random_weights(sizes, random) if start is None else start.copy()
    layers = layers_of(weights, sizes)
    if start is not None:
        layers[0][-1] += centre @ layers[0][:-1]
        layers[0][:-1] /= np.where(scale > 0, scale, 1)[:, None]
    anchor, held = np.zeros_like(weights) if start is None else weights.copy(), np.ones_like(weights)
    for layer in layers_of(held, sizes):
        layer[-1] = 0  # Biases are free, so that the probabilities stay calibrated.

    momentum, variance, cumulative = (
        np.zeros_like(weights),
        np.zeros_like(weights),
        np.cumsum(examples.weights, dtype=float),
    )
    for step in range(steps):
        drawn = np.searchsorted(cumulative, random.random(BATCH) * cumulative[-1])
        gradient = gradient_of(layers, (examples.rows[drawn] - centre) * scale, examples.labels[drawn], random)
        momentum += 0.1 * (gradient - momentum)
        variance += 0.01 * (gradient * gradient - variance)
        move = momentum / (np.sqrt(variance / (1 - 0.99 ** (step + 1))) + 1e-8) + decay * held * (weights - anchor)
        weights -= RATE * min((step + 1) / 50, 1 - step / steps) * move

    layers[0][:-1] *= scale[:, None]
    layers[0][-1] -= centre @ layers[0][:-1]
    return weights


def gradient_of(layers: list[Floats], rows: Floats, labels: Array, random: np.random.Generator) -> Floats:
    """The gradient of the mean cross-entropy, laid out as the weights are, with dropout after the first layer."""
    first, second, last = layers
    kept = (random.random((len(rows), first.shape[1]), np.float32) >= DROPOUT) / np.float32(1 - DROPOUT)
    hidden = np.maximum(rows @ first[:-1] + first[-1], 0) * kept
    deeper = np.maximum(hidden @ second[:-1] + second[-1], 0)
    probability = (1 + np.tanh((deeper @ last[:-1] + last[-1]) / 2)) / 2
    at_last = (probability - labels[:, None]) / np.float32(len(rows))
    at_second = at_last @ last[:-1].T * (deeper > 0)
    at_first = at_second @ second[:-1].T * (hidden > 0) * kept
    pairs = (rows, at_first), (hidden, at_second), (deeper, at_last)
    return np.concatenate(
        [part.ravel() for inputs, errors in pairs for part in (inputs.T @ errors, errors.sum(axis=0))]
    )
