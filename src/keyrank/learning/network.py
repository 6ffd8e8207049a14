"""A network with two hidden layers, from a row of signals to the log-odds of being a keyphrase."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner
from keyrank.compiled.lanes import LANES
from keyrank.compiled.matrix import aligned, dot, layer, panels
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
    """Several versions of one network, along the first axis of each array."""

    first: Floats
    second: Floats
    rest: Floats
    """The biases of the hidden layers, then the last layer's weights and bias."""

    @classmethod
    def of(cls, weights: Floats, sizes: tuple[int, ...]) -> Self:
        """`weights` has a row for each version."""
        versions = [
            (panels(first[:-1]), panels(second[:-1]), np.concatenate([first[-1], second[-1], last[:, 0]]))
            for first, second, last in (layers_of(row, sizes) for row in weights)
        ]
        return cls(*(aligned(np.stack(arrays)) for arrays in zip(*versions, strict=True)))


@inner
def forward(network: Network, version: int, rows: Floats, hidden: Floats, odds: Floats) -> None:
    """Fill in the log-odds of each row. `hidden` has room for both layers: twice as many rows, as wide as the wider."""
    first, second, rest = network.first[version], network.second[version], network.rest[version]
    wide, narrow, size = len(first) * LANES, len(second) * LANES, len(rows)
    layer(rows, rows.shape[1], size, first, rest, 0.0, np.inf, hidden)
    layer(hidden, hidden.shape[1], size, second, rest[wide:], 0.0, np.inf, hidden[size:])
    for row in range(size):
        odds[row] = dot(rest[wide + narrow : -1], hidden[size + row]) + rest[-1]
