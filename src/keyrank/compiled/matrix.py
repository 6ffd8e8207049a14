"""Dense arithmetic for the tagger, the similarities and the learned rankers.

The matrices are tiny and many, so a call into BLAS costs more than the arithmetic, and its rounding would depend on
the size of the batch.
"""

import numpy as np

from keyrank.compiled import inner
from keyrank.compiled.lanes import (
    LANES,
    add_product,
    clamp,
    highest,
    load,
    load_bytes,
    repeat,
    repeat_from,
    store,
    total,
)
from keyrank.records import Array, Floats


def aligned(array: Floats) -> Floats:
    """A copy that starts on a cache line, which is a quarter faster to multiply by."""
    room = np.empty(array.size + LANES, np.float32)
    start = -(room.ctypes.data // 4) % LANES
    room[start : start + array.size] = array.ravel()
    return room[start : start + array.size].reshape(array.shape)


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
    Six rows of sums at a time stay in the processor's registers.
    """
    depth, width, last = right.shape[1], out.shape[1], rows - 1
    low, high = repeat(least), repeat(most)
    for panel in range(len(right)):
        for a in range(0, rows, 6):  # Rows past the end repeat the last one.
            b, c, d, e, f = min(a + 1, last), min(a + 2, last), min(a + 3, last), min(a + 4, last), min(a + 5, last)
            sum_a = sum_b = sum_c = sum_d = sum_e = sum_f = load(bias, panel * LANES)
            for k in range(depth):
                lanes = load(right, (panel * depth + k) * LANES)
                sum_a = add_product(sum_a, lanes, repeat_from(left, a * stride + k))
                sum_b = add_product(sum_b, lanes, repeat_from(left, b * stride + k))
                sum_c = add_product(sum_c, lanes, repeat_from(left, c * stride + k))
                sum_d = add_product(sum_d, lanes, repeat_from(left, d * stride + k))
                sum_e = add_product(sum_e, lanes, repeat_from(left, e * stride + k))
                sum_f = add_product(sum_f, lanes, repeat_from(left, f * stride + k))
            store(out, a * width + panel * LANES, clamp(sum_a, low, high))
            store(out, b * width + panel * LANES, clamp(sum_b, low, high))
            store(out, c * width + panel * LANES, clamp(sum_c, low, high))
            store(out, d * width + panel * LANES, clamp(sum_d, low, high))
            store(out, e * width + panel * LANES, clamp(sum_e, low, high))
            store(out, f * width + panel * LANES, clamp(sum_f, low, high))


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
