"""Sixteen float32 numbers as one value. Numba has no vector type, so this names a few LLVM operations for it.

LLVM maps them to whatever the processor has. An index counts numbers from the start of a contiguous array's buffer.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16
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
def repeat_from(typing: Any, array: Any, index: Any) -> Any:
    """One number of an array in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _repeat(builder, builder.load(_address(context, builder, array, args[0], args[1], 1)))

    return _Lanes()(array, types.intp), emit


@intrinsic
def add_product(typing: Any, total: Any, left: Any, right: Any) -> Any:
    """`total + left * right`, fused where the processor can."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.fadd(args[0], builder.fmul(args[1], args[2], flags=["contract"]), flags=["contract"])

    return total(total, left, right), emit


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
