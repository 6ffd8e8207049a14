"""A network with two hidden layers, from a row of signals to the log-odds of being a keyphrase."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner
from keyrank.compiled.lanes import LANES
from keyrank.compiled.matrix import dot, layer, panels
from keyrank.records import Floats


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


@inner
def forward(network: Network, rows: Floats, hidden: Floats, odds: Floats) -> None:
    """Fill in the log-odds of each row. `hidden` has room for both layers: twice as many rows, as wide as the wider."""
    wide, narrow, size = len(network.first) * LANES, len(network.second) * LANES, len(rows)
    layer(rows, rows.shape[1], size, network.first, network.rest, 0.0, np.inf, hidden)
    layer(hidden, hidden.shape[1], size, network.second, network.rest[wide:], 0.0, np.inf, hidden[size:])
    for row in range(size):
        odds[row] = dot(network.rest[wide + narrow : -1], hidden[size + row]) + network.rest[-1]
