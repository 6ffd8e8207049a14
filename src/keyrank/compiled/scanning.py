"""Look at `LANES` code points at once. A loop over a word ends at a branch that the processor cannot predict."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from keyrank.compiled.lanes import LANES, address, emit_repeat

_LONG = ir.IntType(64)


@intrinsic
def between(typing: Any, chars: Any, start: Any, lowest: Any, highest: Any) -> Any:
    """A bit for each of the `LANES` code points from `start` on, which is set if it is within the bounds."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        found = builder.load(address(context, builder, chars, args[0], args[1], LANES), align=4)
        low, span = emit_repeat(builder, args[2]), emit_repeat(builder, builder.sub(args[3], args[2]))
        is_within = builder.icmp_unsigned("<=", builder.sub(found, low), span)
        return builder.zext(builder.bitcast(is_within, ir.IntType(LANES)), _LONG)

    return types.int64(chars, types.intp, types.uint32, types.uint32), emit


@intrinsic
def trailing_ones(typing: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(builder.not_(args[0]), ir.IntType(1)(0))

    return types.int64(types.int64), emit
