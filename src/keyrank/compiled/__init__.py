"""How loops are compiled. Importing this package imports Numba, so the light parts of keyrank do not.

Kernels are serial and release the interpreter lock, and threads run over batches: Numba's own thread pool is unsafe
after a fork and under callers' threads. Give each kernel one set of argument types, since every other set (a
read-only array, a strided view) is compiled again.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from keyrank.compiled.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

signed = cast(Callable[[Any], int], np.int64)
"""In compiled code `int` keeps a number unsigned, and unsigned with signed arithmetic gives a float."""

_jit: Any = numba.njit
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep its machine code on disk."""
    dispatcher = _jit(nogil=True, _nrt=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls. It cannot allocate, so it never counts references.

    An argument annotated `int` is widened to 64 bits. Numba would compile the function again for each width, and
    even for each constant.
    """
    dispatcher = _jit(no_cpython_wrapper=True, _nrt=False, **_OPTIONS)(function)
    specialize, annotations = dispatcher.get_call_template, function.__annotations__.values()

    def widen_and_specialize(args: Any, keywords: Any) -> Any:
        pairs = zip(args, annotations, strict=False)
        return specialize([numba.int64 if kind is int else numba.types.unliteral(arg) for arg, kind in pairs], keywords)

    dispatcher.get_call_template = widen_and_specialize
    return cast(Function, dispatcher)
