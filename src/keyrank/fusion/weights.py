"""The weights of a model, with the names of the signals that they weigh, so that they outlive a change of signals."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from keyrank._util import checks
from keyrank.compiled.lanes import LANES
from keyrank.fusion.signals.finalists import FIRST_WIDTH, NAMES
from keyrank.learning.network import MOST_UNITS, layers_of, weight_count
from keyrank.records import Floats

KINDS = ("english", "other")
"""There is a model for English, and one for all other languages."""
MEDIUM, LONG, LENGTHS = 350, 2500, 3
"""Each has a version for short, medium and long documents. These are the numbers of tokens between them."""
LARGEST_WEIGHT = 1e6


@dataclass(frozen=True, kw_only=True, eq=False)
class Weights:
    values: Floats = field(repr=False)
    """For each of the `KINDS` and `LENGTHS`, the first round's network and then the second's."""
    signals: tuple[str, ...] = field(repr=False)
    """The second round's inputs. The first round reads as many of them as `first` says, from the start."""
    first: tuple[int, ...]
    """The sizes of a network's layers, from its inputs to its one output, as is `second`."""
    second: tuple[int, ...]
    whole_share: float = 0.6
    """The share of a word's score that the noun phrase around its one mention needs, to be listed in its place."""
    discount: float = 1 / 3
    """Outside English, what the score of a phrase of several words is multiplied by if it occurs once."""
    strict_nesting: bool = True
    """See `Ranker`. A model from version 1 of the file was trained and measured without it."""
    assets: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The SHA-256 of each asset that its signals were read from in training."""

    def __post_init__(self) -> None:
        """Compiled code does not check bounds, and these may come from a file."""
        for sizes in (self.first, self.second):
            is_whole = len(sizes) == 4 and all(type(size) is int and size > 0 for size in sizes)
            if not is_whole or sizes[3] != 1 or any(size % LANES or size > MOST_UNITS for size in sizes[1:3]):
                raise ValueError("weights must have two hidden layers of sizes that keyrank.train uses")
        checks.flag("strict_nesting", self.strict_nesting)
        checks.number("whole_share", self.whole_share)
        checks.number("discount", self.discount)
        shape = (len(KINDS), LENGTHS, weight_count(self.first) + weight_count(self.second))
        is_array = isinstance(self.values, np.ndarray) and (self.values.dtype, self.values.shape) == (np.float32, shape)
        if not (is_array and np.abs(self.values).max() < LARGEST_WEIGHT and len(set(self.signals)) == self.second[0]):
            raise ValueError("weights must be those of a model that keyrank.train made")
        unknown = {*self.signals[: self.first[0]]} - {*NAMES[:FIRST_WIDTH]} | {*self.signals} - {*NAMES}
        if unknown or not self.first[0] <= len(self.signals) == self.second[0]:
            raise ValueError(f"weights are for signals that this keyrank lacks: {sorted(map(str, unknown))[:3]}")

    def for_current_signals(self) -> Self:
        """The same model over today's signals. One that it was not trained with has weights of 0."""
        if self.signals == NAMES and self.first[0] == FIRST_WIDTH:
            return self
        first, second = (FIRST_WIDTH, *self.first[1:]), (len(NAMES), *self.second[1:])
        columns, split = np.array([NAMES.index(name) for name in self.signals]), weight_count(self.first)
        rows = [
            np.concatenate(
                [_widened(row[:split], self.first, first, columns), _widened(row[split:], self.second, second, columns)]
            )
            for row in self.values.reshape(len(KINDS) * LENGTHS, -1)
        ]
        values = np.stack(rows).reshape(len(KINDS), LENGTHS, -1)
        return replace(self, values=values, signals=NAMES, first=first, second=second)


def _widened(weights: Floats, old: tuple[int, ...], new: tuple[int, ...], columns: np.ndarray) -> Floats:
    inputs, *rest = layers_of(weights, old)
    wider = np.zeros((new[0] + 1, new[1]), np.float32)
    wider[columns[: old[0]]], wider[-1] = inputs[:-1], inputs[-1]
    return np.concatenate([layer.ravel() for layer in (wider, *rest)])
