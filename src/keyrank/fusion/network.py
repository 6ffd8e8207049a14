"""A network with two hidden layers, from a row of signals to the log-odds of being a keyphrase."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.matrix import dot, layer, panels
from keyrank.records import Floats, Scores

ROWS = 48


def weight_count(sizes: tuple[int, ...]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))


def layers_of(weights: Floats, sizes: tuple[int, ...]) -> list[Floats]:
    """Views of flat `weights` as one matrix a layer, whose last row is the bias."""
    starts = [weight_count(sizes[:index]) for index in range(1, len(sizes) + 1)]
    return [
        weights[start:end].reshape(-1, size) for (start, end), size in zip(pairwise(starts), sizes[1:], strict=True)
    ]


class Network(NamedTuple):
    first: Floats
    second: Floats
    rest: Floats
    """The biases of the hidden layers, then the last layer's weights and bias."""

    @classmethod
    def of(cls, weights: Floats, sizes: tuple[int, ...]) -> Self:
        first, second, last = layers_of(weights, sizes)
        return cls(panels(first[:-1]), panels(second[:-1]), np.concatenate([first[-1], second[-1], last[:, 0]]))


@kernel
def log_odds(network: Network, rows: Floats) -> Scores:
    wide, narrow = len(network.first) * network.first.shape[2], len(network.second) * network.second.shape[2]
    out, hidden, deeper = np.empty(len(rows)), np.empty((ROWS, wide), np.float32), np.empty((ROWS, narrow), np.float32)
    last = network.rest[wide + narrow : -1]
    for start in range(0, len(rows), ROWS):
        size = min(ROWS, len(rows) - start)
        layer(rows[start:], rows.shape[1], size, network.first, network.rest, 0.0, np.inf, hidden)
        layer(hidden, wide, size, network.second, network.rest[wide:], 0.0, np.inf, deeper)
        for row in range(size):
            out[start + row] = dot(deeper[row], last) + network.rest[-1]
    return out
