"""Dense arithmetic for the tagger, the similarities and the learned rankers.

The matrices are tiny and many, so a call into BLAS costs more than the arithmetic, and its rounding would depend on
the size of the batch.
"""

import numpy as np

from keyrank.compiled import inner
from keyrank.compiled.lanes import (
    LANES,
    add_product,
    block_product,
    highest,
    load,
    load_bytes,
    repeat,
    store,
    total,
)
from keyrank.compiled.targets import current_target
from keyrank.records import Array, Floats

HAS_AVX512 = "avx512f" in current_target().enabled_features
"""Whether the target has registers for twelve rows of sums rather than six. Only compiled code may depend on it, since
a process may load code that was compiled for another target."""
BLOCK_ROWS = 8 if HAS_AVX512 else 6
_one_panel, _two_panels = block_product(BLOCK_ROWS, 1), block_product(6, 2)


def aligned(array: Floats) -> Floats:
    """A copy that starts on a cache line, which is a quarter faster to multiply by."""
    buffer = np.empty(array.size + LANES, np.float32)
    start = -(buffer.ctypes.data // 4) % LANES
    buffer[start : start + array.size] = array.ravel()
    return buffer[start : start + array.size].reshape(array.shape)


def panels(matrix: Floats) -> Floats:
    """Lay a `depth x columns` matrix out for `layer`: as `panel x depth x LANES`, padded with zeros."""
    depth, columns = matrix.shape
    padded = np.pad(matrix.astype(np.float32), ((0, 0), (0, -columns % LANES)))
    return aligned(padded.reshape(depth, -1, LANES).transpose(1, 0, 2))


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
    low, high, paired = repeat(least), repeat(most), len(right) - len(right) % 2 if HAS_AVX512 else 0
    for panel in range(0, paired, 2):
        for row in range(0, rows, 6):
            _two_panels(left, stride, row, rows, right, panel, bias, low, high, out)
    for panel in range(paired, len(right)):
        for row in range(0, rows, BLOCK_ROWS):
            _one_panel(left, stride, row, rows, right, panel, bias, low, high, out)


@inner
def dot(left: Floats, right: Floats) -> float:
    lanes, whole = repeat(0.0), len(left) - len(left) % LANES
    for k in range(0, whole, LANES):
        lanes = add_product(lanes, load(left, k), load(right, k))
    product: float = total(lanes)
    for k in range(whole, len(left)):
        product += left[k] * right[k]
    return product


@inner
def dot_bytes(left: Floats, right: Array) -> float:
    """`dot` with a vector of int8, whose length is a multiple of `LANES`."""
    lanes = repeat(0.0)
    for k in range(0, len(right), LANES):
        lanes = add_product(lanes, load(left, k), load_bytes(right, k))
    return float(total(lanes))


@inner
def scale(out: Floats, vector: Floats, factor: float) -> None:
    """Set the start of `out` to `factor` times `vector`."""
    whole = len(vector) - len(vector) % LANES
    for k in range(0, whole, LANES):
        store(out, k, add_product(repeat(0.0), load(vector, k), repeat(factor)))
    for k in range(whole, len(vector)):
        out[k] = np.float32(factor) * vector[k]


@inner
def add_scaled(sums: Floats, vector: Floats, factor: float) -> None:
    whole = len(sums) - len(sums) % LANES
    for k in range(0, whole, LANES):
        store(sums, k, add_product(load(sums, k), load(vector, k), repeat(factor)))
    for k in range(whole, len(sums)):
        sums[k] += np.float32(factor) * vector[k]


@inner
def add_scaled_bytes(sums: Floats, vector: Array, factor: float) -> None:
    """`add_scaled` for a vector of int8."""
    whole = len(vector) - len(vector) % LANES
    for k in range(0, whole, LANES):
        store(sums, k, add_product(load(sums, k), load_bytes(vector, k), repeat(factor)))
    for k in range(whole, len(vector)):
        sums[k] += np.float32(factor) * np.float32(vector[k])


@inner
def blend(old: Floats, new: Floats, share: Floats, out: Floats) -> None:
    """`old + share * (new - old)`, over the first `LANES` numbers of each."""
    step = add_product(load(new, 0), load(old, 0), repeat(-1.0))
    store(out, 0, add_product(load(old, 0), load(share, 0), step))


@inner
def highest_lane(values: Floats) -> int:
    """Which of the first `LANES` numbers is the largest."""
    return int(highest(load(values, 0)))


def unit_rows(matrix: Floats) -> Floats:
    """A row of zeros stays so."""
    return np.asarray(matrix / np.linalg.norm(matrix, axis=1, keepdims=True).clip(1e-12))
