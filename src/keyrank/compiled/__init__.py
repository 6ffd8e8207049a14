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
from keyrank.compiled.linking import register

Function = TypeVar("Function", bound=Callable[..., Any])

signed = cast(Callable[[Any], int], np.int64)
"""In compiled code `int` keeps a number unsigned, and unsigned with signed arithmetic gives a float."""

_jit: Any = numba.njit


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep its machine code on disk."""
    dispatcher = _jit(nogil=True, _nrt=True, error_model="numpy", no_cfunc_wrapper=True, no_rewrites=True)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compile a function as part of the kernels that call it. It cannot allocate, so it never counts references.

    Arguments are positional, and one annotated `int` is widened to 64 bits.
    """
    register(function)
    return function
