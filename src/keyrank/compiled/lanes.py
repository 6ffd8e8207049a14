"""SIMD vectors of sixteen float32 numbers. Numba has no vector type, so this adds one through its extension API.

LLVM lowers them to what the processor has. An index counts numbers from the start of a contiguous array's buffer.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16
AHEAD = 12
"""How many steps ahead a loop over scattered rows of a large table prefetches."""
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args[0], args[1], LANES), align=4)

    return _Lanes()(array, types.intp), emit


@intrinsic
def load_bytes(typing: Any, array: Any, index: Any) -> Any:
    """From an array of int8."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sitofp(
            builder.load(_address(context, builder, array, args[0], args[1], LANES), align=1), _VECTOR
        )

    return _Lanes()(array, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args[0], args[1], LANES), align=4)

    return types.void(array, types.intp, lanes), emit


@intrinsic
def repeat(typing: Any, number: Any) -> Any:
    """One number in every lane."""
    return _Lanes()(types.float32), lambda context, builder, signature, args: _repeat(builder, args[0])


@intrinsic
def add_product(typing: Any, total: Any, left: Any, right: Any) -> Any:
    """`total + left * right`, fused where the processor can."""
    return total(total, left, right), lambda context, builder, signature, args: _add_product(builder, *args)


@intrinsic
def smaller(typing: Any, left: Any, right: Any) -> Any:
    return left(left, right), lambda context, builder, signature, args: _pick(builder, "<", *args)


@intrinsic
def larger(typing: Any, left: Any, right: Any) -> Any:
    return left(left, right), lambda context, builder, signature, args: _pick(builder, ">", *args)


@intrinsic
def clamp(typing: Any, lanes: Any, least: Any, most: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _pick(builder, "<", _pick(builder, ">", args[0], args[1]), args[2])

    return lanes(lanes, least, most), emit


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(_fold(builder, args[0], builder.fadd), _INDEX(0))

    return types.float32(lanes), emit


@intrinsic
def highest(typing: Any, lanes: Any) -> Any:
    """The first lane that holds the largest number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        largest = _fold(builder, args[0], lambda left, right: _pick(builder, ">", left, right))
        bits = builder.bitcast(builder.fcmp_unordered(">=", args[0], largest), ir.IntType(LANES))
        return builder.zext(builder.cttz(bits, ir.IntType(1)(0)), ir.IntType(64))

    return types.int64(lanes), emit


@intrinsic
def prefetch(typing: Any, array: Any, row: Any) -> Any:
    """Ask for `array[row]` to be brought into the cache. Any `row` is safe, since nothing is read."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        fields, bytes_type = context.make_array(array)(context, builder, args[0]), ir.IntType(8).as_pointer()
        offset = builder.mul(args[1], builder.extract_value(fields.strides, 0))
        kind = ir.FunctionType(ir.VoidType(), [bytes_type, _INDEX, _INDEX, _INDEX])
        address = builder.gep(builder.bitcast(fields.data, bytes_type), [offset])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0i8")
        builder.call(function, [address, _INDEX(0), _INDEX(3), _INDEX(1)])  # To read, to keep, and as data.

    return types.void(array, types.intp), emit


def block_product(height: int, breadth: int) -> Any:
    """The part of `matrix.layer` for `height` rows and `breadth` panels, whose sums stay in registers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _, stride, first_row, row_count, _, first_panel, _, low, high, _ = args
        left, right, bias, out = 0, 4, 6, 9
        number, add, times = stride.type, builder.add, builder.mul

        def at(array: int, index: Any, count: int = LANES) -> Any:
            return _address(context, builder, signature.args[array], args[array], index, count)

        def second_size(array: int) -> Any:
            return builder.extract_value(
                context.make_array(signature.args[array])(context, builder, args[array]).shape, 1
            )

        last, depth = builder.sub(row_count, number(1)), second_size(right)
        rows = [add(first_row, number(step)) for step in range(height)]
        rows = [builder.select(builder.icmp_signed("<", row, last), row, last) for row in rows]  # The last repeats.
        columns = [times(add(first_panel, number(step)), number(LANES)) for step in range(breadth)]
        sums = [[cgutils.alloca_once_value(builder, builder.load(at(bias, c), align=4)) for c in columns] for _ in rows]
        with cgutils.for_range(builder, depth) as loop:
            starts = [add(times(column, depth), times(loop.index, number(LANES))) for column in columns]
            weights = [builder.load(at(right, start), align=4) for start in starts]
            for row, totals in zip(rows, sums, strict=True):
                factor = _repeat(builder, builder.load(at(left, add(times(row, stride), loop.index), 1)))
                for lanes, slot in zip(weights, totals, strict=True):
                    builder.store(_add_product(builder, builder.load(slot), lanes, factor), slot)
        for row, totals in zip(rows, sums, strict=True):
            for column, slot in zip(columns, totals, strict=True):
                clamped = _pick(builder, "<", _pick(builder, ">", builder.load(slot), low), high)
                builder.store(clamped, at(out, add(times(row, second_size(out)), column)), align=4)

    @intrinsic
    def block(
        typing: Any,
        left: Any,
        stride: Any,
        row: Any,
        rows: Any,
        right: Any,
        panel: Any,
        bias: Any,
        low: Any,
        high: Any,
        out: Any,
    ) -> Any:
        return types.void(left, types.intp, types.intp, types.intp, right, types.intp, bias, low, high, out), emit

    return block


def _add_product(builder: Any, total: Any, left: Any, right: Any) -> Any:
    return builder.fadd(total, builder.fmul(left, right, flags=["contract"]), flags=["contract"])


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, count: int) -> Any:
    """Point at `count` numbers in an array's buffer, with a check under NUMBA_BOUNDSCHECK."""
    if kind.dtype not in (types.float32, types.int8) or kind.layout != "C":
        raise TypeError(f"lanes need a contiguous array of float32 or int8, not {kind}")
    fields = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, builder.add(index, index.type(count - 1)), fields.nitems)
    pointer = builder.gep(fields.data, [index])
    return (
        builder.bitcast(pointer, ir.VectorType(context.get_data_type(kind.dtype), LANES).as_pointer())
        if count == LANES
        else pointer
    )


def _repeat(builder: Any, number: Any) -> Any:
    return _shuffle(builder, builder.insert_element(_VECTOR(None), number, _INDEX(0)), [0] * LANES)


def _pick(builder: Any, comparison: str, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(comparison, left, right), left, right)


def _fold(builder: Any, lanes: Any, combine: Any) -> Any:
    """Combine all lanes, leaving the result in each."""
    for step in (8, 4, 2, 1):
        lanes = combine(lanes, _shuffle(builder, lanes, [lane ^ step for lane in range(LANES)]))
    return lanes


def _shuffle(builder: Any, lanes: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(lanes, lanes, ir.VectorType(_INDEX, LANES)(order))
