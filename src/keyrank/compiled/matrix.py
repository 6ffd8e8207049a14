"""Dense arithmetic for the tagger, the similarities and the learned rankers.

The matrices are tiny and many, so a call into BLAS costs more than the arithmetic, and its rounding would depend on
the size of the batch.
"""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner
from keyrank.compiled.blocks import block_product
from keyrank.compiled.lanes import LANES, add_product, highest, load, repeat, store, total
from keyrank.compiled.targets import current_target
from keyrank.records import Array, Floats

HAS_AVX512 = "avx512f" in current_target().enabled_features
"""Whether the target has registers for twelve rows of sums rather than six. Only compiled code may depend on it, since
a process may load code that was compiled for another target."""
BLOCK_ROWS = 8 if HAS_AVX512 else 6
_one_panel, _two_panels = block_product(BLOCK_ROWS, 1), block_product(6, 2)
LARGEST = 32767.0
"""Of an int16."""
CACHE_LINE = 64


def aligned(array: Array) -> Array:
    """A copy that starts on a cache line, which is a quarter faster to multiply by."""
    buffer = np.empty(array.size + CACHE_LINE, array.dtype)
    start = -buffer.ctypes.data % CACHE_LINE // array.itemsize
    buffer[start : start + array.size] = array.ravel()
    return buffer[start : start + array.size].reshape(array.shape)


def panels(matrix: Floats) -> Floats:
    """Lay a `depth x columns` matrix out for `layer`: as `panel x depth x LANES`, padded with zeros."""
    depth, columns = matrix.shape
    padded = np.pad(matrix.astype(np.float32), ((0, 0), (0, -columns % LANES)))
    return aligned(padded.reshape(depth, -1, LANES).transpose(1, 0, 2))


class FixedLayer(NamedTuple):
    """A layer in fixed point, for inputs of int16. It multiplies twice as fast as one of float32."""

    panels: Array
    """int16: `panel x pair of inputs x LANES x 2`."""
    unit: float
    """What a weight of 1 in `panels` stands for."""
    bias: Floats

    @classmethod
    def of(cls, matrix: Floats, bias: Floats) -> Self:
        """The weights keep as many bits as they can while no input makes a sum overflow 32 bits."""
        sizes = np.abs(matrix.astype(np.float64))
        unit = max(sizes.max() / LARGEST, sizes.sum(axis=0).max() / (2**16 - len(matrix)), 1e-30)
        whole = np.pad(np.rint(matrix / unit).astype(np.int16), ((0, len(matrix) % 2), (0, -matrix.shape[1] % LANES)))
        laid_out = whole.reshape(len(whole) // 2, 2, -1, LANES).transpose(2, 0, 3, 1)
        return cls(aligned(laid_out), float(unit), np.pad(bias.astype(np.float32), (0, -len(bias) % LANES)))


@inner
def transpose(rows: Floats, out: Floats) -> None:
    """Lay the transpose of `rows` out in panels. The last row is repeated to fill the last panel."""
    size, depth = rows.shape
    for column in range(-(-size // LANES) * LANES):
        row, panel = rows[min(column, size - 1)], out[column // LANES]
        for k in range(depth):
            panel[k, column % LANES] = row[k]


@inner
def layer(
    left: Floats, stride: int, rows: int, right: Floats, bias: Floats, least: float, most: float, out: Floats
) -> None:
    """Set the first `rows` rows of `out` to `left @ right + bias`, clamped, for `right` in panels.

    Row `i` of `left` starts `i * stride` numbers into its buffer. Rows may overlap, which makes this a convolution.
    """
    _product(left, stride, rows, right, 1.0, bias, least, most, out)


@inner
def fixed_layer(left: Array, stride: int, rows: int, right: FixedLayer, least: float, most: float, out: Array) -> None:
    """`layer` for a `left` of int16. `out` may be of int16 too."""
    _product(left, stride, rows, right.panels, right.unit, right.bias, least, most, out)


@inner
def _product(
    left: Array, stride: int, rows: int, right: Array, unit: float, bias: Floats, least: float, most: float, out: Array
) -> None:
    low, high, paired = repeat(least), repeat(most), len(right) - len(right) % 2 if HAS_AVX512 else 0
    for panel in range(0, paired, 2):
        for row in range(0, rows, 6):
            _two_panels(left, stride, row, rows, right, panel, repeat(unit), bias, low, high, out)
    for panel in range(paired, len(right)):
        for row in range(0, rows, BLOCK_ROWS):
            _one_panel(left, stride, row, rows, right, panel, repeat(unit), bias, low, high, out)


@inner
def dot(left: Floats, right: Array) -> float:
    lanes, whole = repeat(0.0), len(left) - len(left) % LANES
    for k in range(0, whole, LANES):
        lanes = add_product(lanes, load(left, k), load(right, k))
    product: float = total(lanes)
    for k in range(whole, len(left)):
        product += left[k] * right[k]
    return product


@inner
def scale(out: Floats, vector: Array, factor: float) -> None:
    """Set the start of `out` to `factor` times `vector`, which may be `out`."""
    last = len(vector) - LANES
    if last < 0:
        for k in range(len(vector)):
            out[k] = np.float32(factor) * np.float32(vector[k])
        return
    ending = load(vector, last)
    for k in range(0, last, LANES):
        store(out, k, add_product(repeat(0.0), load(vector, k), repeat(factor)))
    store(out, last, add_product(repeat(0.0), ending, repeat(factor)))


@inner
def add_scaled(sums: Floats, vector: Array, factor: float) -> None:
    """Add `factor` times `vector` to the start of `sums`."""
    whole = len(vector) - len(vector) % LANES
    for k in range(0, whole, LANES):
        store(sums, k, add_product(load(sums, k), load(vector, k), repeat(factor)))
    for k in range(whole, len(vector)):
        sums[k] += np.float32(factor) * np.float32(vector[k])


@inner
def highest_lane(values: Floats) -> int:
    """Which of the first `LANES` numbers is the largest."""
    return int(highest(load(values, 0)))


def unit_rows(matrix: Floats) -> Floats:
    """A row of zeros stays so."""
    return np.asarray(matrix / np.linalg.norm(matrix, axis=1, keepdims=True).clip(1e-12))
