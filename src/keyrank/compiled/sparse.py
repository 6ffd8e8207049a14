"""Sparse matrices as compiled code takes them."""

from typing import NamedTuple, Self

import numpy as np

from keyrank.records import Array, Floats, Ints, owners


class Sparse(NamedTuple):
    """Row `r` has the `column` and `weight` entries from `offsets[r]` up to `offsets[r + 1]`."""

    offsets: Ints
    column: Ints
    weight: Floats

    @classmethod
    def of(cls, rows: int, row: Array, column: Array, weight: Array | float) -> Self:
        """The entries of a row keep their order."""
        order, offsets = np.argsort(row, kind="stable"), np.append(0, np.cumsum(np.bincount(row, minlength=rows)))
        weights = np.broadcast_to(weight, len(row))[order]
        return cls(offsets.astype(np.int32), column[order].astype(np.int32), weights.astype(np.float32))

    @property
    def row(self) -> Array:
        """The row of each entry."""
        return owners(self.offsets)

    def places(self, rows: Array) -> tuple[Array, Array]:
        """The entries of some rows end to end, and for each the position of its row among `rows`."""
        lengths = self.offsets[rows + 1] - self.offsets[rows]
        return ranges(self.offsets[rows], lengths), np.repeat(np.arange(len(rows)), lengths)

    def take(self, rows: Array) -> Self:
        places, owner = self.places(rows)
        return self.of(len(rows), owner, self.column[places], self.weight[places])


def ranges(starts: Array, lengths: Array) -> Array:
    """The numbers of several ranges, end to end."""
    return np.asarray(np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum()))
