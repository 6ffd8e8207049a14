"""SIMD vectors of sixteen float32 numbers. Numba has no vector type, so this adds one through its extension API.

LLVM lowers them to what the processor has. An index counts numbers from the start of a contiguous array's buffer.
"""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16
AHEAD = 32
"""How many steps ahead a loop over scattered rows of a large table prefetches."""
VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INDEX = ir.IntType(32)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, VECTOR)


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """From an array of float32, int16 or int8."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        numbers = builder.load(address(context, builder, array, args[0], args[1], LANES), align=1)
        return numbers if array.dtype == types.float32 else builder.sitofp(numbers, VECTOR)

    return _Lanes()(array, types.intp), emit


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """In an array of float32, or rounded in one of int16, whose range the numbers must be within."""
    return types.void(array, types.intp, lanes), lambda context, builder, _, args: emit_store(
        context, builder, array, *args
    )


@intrinsic
def repeat(typing: Any, number: Any) -> Any:
    """One number in every lane."""
    return _Lanes()(types.float32), lambda context, builder, signature, args: emit_repeat(builder, args[0])


@intrinsic
def add_product(typing: Any, total: Any, left: Any, right: Any) -> Any:
    """`total + left * right`, fused where the processor can."""
    return total(total, left, right), lambda context, builder, signature, args: emit_add_product(builder, *args)


@intrinsic
def smaller(typing: Any, left: Any, right: Any) -> Any:
    return left(left, right), lambda context, builder, signature, args: _pick(builder, "<", *args)


@intrinsic
def larger(typing: Any, left: Any, right: Any) -> Any:
    return left(left, right), lambda context, builder, signature, args: _pick(builder, ">", *args)


@intrinsic
def clamp(typing: Any, lanes: Any, least: Any, most: Any) -> Any:
    return lanes(lanes, least, most), lambda context, builder, signature, args: emit_clamp(builder, *args)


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


def emit_store(context: Any, builder: Any, kind: Any, array: Any, index: Any, lanes: Any) -> None:
    place = address(context, builder, kind, array, index, LANES)
    if kind.dtype != types.float32:
        rint = cgutils.get_or_insert_function(builder.module, ir.FunctionType(VECTOR, [VECTOR]), "llvm.rint.v16f32")
        whole = builder.fptosi(builder.call(rint, [lanes]), ir.VectorType(_INDEX, LANES))
        lanes = builder.trunc(whole, ir.VectorType(context.get_data_type(kind.dtype), LANES))
    builder.store(lanes, place, align=1)


def emit_clamp(builder: Any, lanes: Any, least: Any, most: Any) -> Any:
    """NaN becomes `least`."""
    return _pick(builder, "<", _pick(builder, ">", lanes, least), most)


def emit_add_product(builder: Any, total: Any, left: Any, right: Any) -> Any:
    return builder.fadd(total, builder.fmul(left, right, flags=["contract"]), flags=["contract"])


def address(context: Any, builder: Any, kind: Any, array: Any, index: Any, count: int) -> Any:
    """Point at `count` numbers in an array's buffer, with a check under NUMBA_BOUNDSCHECK."""
    if kind.dtype not in (types.float32, types.int16, types.int8, types.uint32) or kind.layout != "C":
        raise TypeError(f"lanes need a contiguous array of float32, int16, int8 or code points, not {kind}")
    fields = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, builder.add(index, index.type(count - 1)), fields.nitems)
    pointer = builder.gep(fields.data, [index])
    return builder.bitcast(pointer, ir.VectorType(context.get_data_type(kind.dtype), count).as_pointer())


def emit_repeat(builder: Any, number: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(number.type, LANES)(None), number, _INDEX(0))
    return shuffle(builder, vector, [0] * LANES)


def _pick(builder: Any, comparison: str, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(comparison, left, right), left, right)


def _fold(builder: Any, lanes: Any, combine: Any) -> Any:
    """Combine all lanes, leaving the result in each."""
    for step in (8, 4, 2, 1):
        lanes = combine(lanes, shuffle(builder, lanes, [lane ^ step for lane in range(LANES)]))
    return lanes


def shuffle(builder: Any, lanes: Any, order: Sequence[int], more: Any = None) -> Any:
    """The lanes of one vector, or of two end to end, in this order."""
    return builder.shuffle_vector(lanes, more or lanes, ir.VectorType(_INDEX, len(order))(list(order)))
