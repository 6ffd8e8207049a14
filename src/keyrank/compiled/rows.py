"""Helpers for filling a network's input rows: store a tuple of features, and a fast logarithm."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from keyrank.compiled import inner


@intrinsic
def write(typing: Any, row: Any, start: Any, signals: Any) -> Any:
    """Store each field of a tuple in `row` as float32, from `start` on, and return where the next ones go.

    Numba cannot loop over a tuple of mixed types.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(row)(context, builder, args[0]).data
        for index, kind in enumerate(signals):
            value = context.cast(builder, builder.extract_value(args[2], index), kind, types.float32)
            builder.store(value, builder.gep(data, [builder.add(args[1], args[1].type(index))]))
        return builder.add(args[1], args[1].type(len(signals)))

    return types.intp(row, types.intp, signals), emit


@inner
def log(value: float) -> float:
    """The binary logarithm to within 0.09, read off the number's bits. It is exact at powers of two."""
    return float(np.float32(value).view(np.int32)) / (1 << 23) - 127
