"""Index arrays without wrap-around, as Cython's `wraparound=False` does.

Numba tests every signed index for being negative. That takes three instructions for each access, and keeps each array's
length in a register.
"""

from typing import Any

from numba import types
from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass


@register_pass(mutates_CFG=False, analysis_only=False)
class UnsignedIndices(FunctionPass):
    """Retype each computed index as unsigned. A constant, as in `a[-1]`, and a slice keep their meaning."""

    _name = "keyrank_unsigned_indices"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for access, signature in list(state.calltypes.items()):
            is_access = isinstance(access, ir.SetItem) or getattr(access, "op", None) == "getitem"
            if is_access and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                if not isinstance(state.typemap[access.index.name], types.Literal):
                    del state.calltypes[access]
                    state.calltypes[access] = signature.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.Tuple([_unsigned(part) for part in index])
    return types.uintp if isinstance(index, types.Integer) and not isinstance(index, types.Literal) else index
