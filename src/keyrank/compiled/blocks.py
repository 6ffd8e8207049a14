"""The inner loop of a matrix product, for a block of rows and panels whose sums stay in registers.

With int16 it multiplies two neighbouring numbers of a row at once, which x86 does in one instruction (`pmaddwd`).
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from keyrank.compiled.lanes import (
    LANES,
    VECTOR,
    address,
    emit_add_product,
    emit_clamp,
    emit_repeat,
    emit_store,
    shuffle,
)
from keyrank.compiled.targets import current_target

_SHORT, _INT = ir.IntType(16), ir.IntType(32)
_SUMS, _PAIRS = ir.VectorType(_INT, LANES), ir.VectorType(_SHORT, 2 * LANES)
_PMADDWD = {
    "avx512bw": ("llvm.x86.avx512.pmaddw.d.512", 16),
    "avx2": ("llvm.x86.avx2.pmadd.wd", 8),
    "sse2": ("llvm.x86.sse2.pmadd.wd", 4),
}
"""LLVM's name for it and the number of its sums, by the feature that it needs, widest first."""
LEFT, RIGHT, BIAS, OUT = 0, 4, 7, 10


def block_product(height: int, breadth: int) -> Any:
    """The part of `matrix.layer` for `height` rows and `breadth` panels."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _, stride, first_row, row_count, _, first_panel, unit, _, low, high, _ = args
        number, add, times = stride.type, builder.add, builder.mul
        is_fixed = signature.args[RIGHT].dtype == types.int16
        taken = 2 if is_fixed else 1

        def at(array: int, index: Any, count: int) -> Any:
            return address(context, builder, signature.args[array], args[array], index, count)

        def second_size(array: int) -> Any:
            fields = context.make_array(signature.args[array])(context, builder, args[array])
            return builder.extract_value(fields.shape, 1)

        last, steps = builder.sub(row_count, number(1)), second_size(RIGHT)
        rows = [add(first_row, number(step)) for step in range(height)]
        rows = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in rows]  # The last repeats.
        columns = [times(add(first_panel, number(step)), number(LANES)) for step in range(breadth)]
        biases = [builder.load(at(BIAS, column, LANES), align=1) for column in columns]
        sums = [
            [cgutils.alloca_once_value(builder, _SUMS(None) if is_fixed else bias) for bias in biases] for _ in rows
        ]
        with cgutils.for_range(builder, steps) as loop:
            starts = [add(times(column, steps), times(loop.index, number(LANES))) for column in columns]
            weights = [builder.load(at(RIGHT, times(start, number(taken)), taken * LANES), align=1) for start in starts]
            for row, totals in zip(rows, sums, strict=True):
                factor = builder.load(
                    at(LEFT, add(times(row, stride), times(loop.index, number(taken))), taken), align=1
                )
                for lanes, slot in zip(weights, totals, strict=True):
                    accumulate = _add_pair_products if is_fixed else _add_products
                    builder.store(accumulate(builder, builder.load(slot), lanes, factor), slot)
        for row, totals in zip(rows, sums, strict=True):
            for column, bias, slot in zip(columns, biases, totals, strict=True):
                total, place = builder.load(slot), add(times(row, second_size(OUT)), column)
                if is_fixed:
                    total = emit_add_product(builder, bias, builder.sitofp(total, VECTOR), unit)
                emit_store(
                    context, builder, signature.args[OUT], args[OUT], place, emit_clamp(builder, total, low, high)
                )

    @intrinsic
    def block(
        typing: Any,
        left: Any,
        stride: Any,
        row: Any,
        rows: Any,
        right: Any,
        panel: Any,
        unit: Any,
        bias: Any,
        low: Any,
        high: Any,
        out: Any,
    ) -> Any:
        size = types.intp
        return types.void(left, size, size, size, right, size, unit, bias, low, high, out), emit

    return block


def _add_products(builder: Any, sums: Any, weights: Any, factor: Any) -> Any:
    return emit_add_product(builder, sums, weights, emit_repeat(builder, builder.extract_element(factor, _INT(0))))


def _add_pair_products(builder: Any, sums: Any, weights: Any, pair: Any) -> Any:
    features = current_target().enabled_features
    name, width = next((found for feature, found in _PMADDWD.items() if feature in features), ("", 0))
    if not name:
        for side in range(2):
            own = shuffle(builder, weights, range(side, 2 * LANES, 2)), shuffle(builder, pair, [side] * LANES)
            sums = builder.add(sums, builder.mul(*(builder.sext(each, _SUMS) for each in own)))
        return sums
    factors = builder.bitcast(emit_repeat(builder, builder.bitcast(pair, _INT)), _PAIRS)
    kind = ir.FunctionType(ir.VectorType(_INT, width), [ir.VectorType(_SHORT, 2 * width)] * 2)
    pmaddwd = cgutils.get_or_insert_function(builder.module, kind, name)
    parts = [
        builder.call(pmaddwd, [shuffle(builder, each, range(start, start + 2 * width)) for each in (weights, factors)])
        for start in range(0, 2 * LANES, 2 * width)
    ]
    while len(parts) > 1:
        parts = [shuffle(builder, a, range(2 * a.type.count), b) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return builder.add(sums, parts[0])
