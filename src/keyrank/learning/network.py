"""A network with two hidden layers, from a row of signals to the log-odds of being a keyphrase."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.lanes import LANES, add_product, clamp, load, repeat, store
from keyrank.compiled.matrix import LARGEST, FixedLayer, aligned, dot, fixed_layer, layer, panels
from keyrank.records import Array, Floats

MOST_UNITS = 128
INPUT_SCALE = 512
"""The first layer reads this multiple of each signal, as int16. Signals are logarithms and shares, far below 64."""


def weight_count(sizes: tuple[int, ...]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))


def layers_of(weights: Floats, sizes: tuple[int, ...]) -> list[Floats]:
    """Views of flat `weights` as one matrix a layer, whose last row is the bias."""
    starts = [weight_count(sizes[:index]) for index in range(1, len(sizes) + 1)]
    return [
        weights[start:end].reshape(-1, size) for (start, end), size in zip(pairwise(starts), sizes[1:], strict=True)
    ]


class Network(NamedTuple):
    """Several versions of one network. `first` has their columns side by side, and the others one for each."""

    first: FixedLayer
    second: Floats
    rest: Floats
    """The second layer's bias, then the last layer's weights and bias."""

    @classmethod
    def of(cls, weights: Floats, sizes: tuple[int, ...]) -> Self:
        """`weights` has a row for each version."""
        firsts, seconds, lasts = zip(*(layers_of(row, sizes) for row in weights), strict=True)
        first = np.hstack(firsts)
        return cls(
            FixedLayer.of(first[:-1] / INPUT_SCALE, first[-1]),
            aligned(np.stack([panels(second[:-1]) for second in seconds])),
            np.stack([np.append(second[-1], last) for second, last in zip(seconds, lasts, strict=True)]),
        )


class Scratch(NamedTuple):
    inputs: Array
    """int16: the rows end to end."""
    hidden: Floats
    """Both hidden layers, one above the other."""


@kernel
def new_scratch(rows: int, width: int) -> Scratch:
    """For up to so many rows of so many signals."""
    return Scratch(np.empty(rows * width + 1, np.int16), np.empty((2 * rows, MOST_UNITS), np.float32))


@inner
def forward(network: Network, version: int, rows: Floats, scratch: Scratch, odds: Floats) -> None:
    """Fill in the log-odds of each row."""
    second, rest, hidden, size = network.second[version], network.rest[version], scratch.hidden, len(rows)
    narrow, wide = len(second) * LANES, second.shape[1]
    own = network.first.panels[version * wide // LANES : (version + 1) * wide // LANES]
    for start in range(0, rows.size, LANES):
        at = min(start, rows.size - LANES)
        scaled = add_product(repeat(0.0), load(rows, at), repeat(INPUT_SCALE))
        store(scratch.inputs, at, clamp(scaled, repeat(-LARGEST), repeat(LARGEST)))
    first = FixedLayer(own, network.first.unit, network.first.bias[version * wide :])
    fixed_layer(scratch.inputs, rows.shape[1], size, first, 0.0, np.inf, hidden)
    layer(hidden, hidden.shape[1], size, second, rest, 0.0, np.inf, hidden[size:])
    for row in range(size):
        odds[row] = dot(rest[narrow:-1], hidden[size + row]) + rest[-1]
