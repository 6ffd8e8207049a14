"""How loops are compiled. Importing this package imports Numba, so the light parts of keyrank do not.

Kernels are serial and release the interpreter lock, and threads run over batches: Numba's own thread pool is unsafe
after a fork and under callers' threads. Give each kernel one set of argument types, since every other set (a
read-only array, a strided view) is compiled again.
"""

import gc
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import typeof
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from keyrank.compiled.cache import KernelCache
from keyrank.compiled.linking import KernelCompiler, register

Function = TypeVar("Function", bound=Callable[..., Any])

signed = cast(Callable[[Any], int], np.int64)
"""In compiled code `int` keeps a number unsigned, and unsigned with signed arithmetic gives a float."""
single = cast(Callable[[Any], float], np.float32)
"""A float of 32 bits, as in `Floats`. Any other number in a sum would widen it."""

# Each batch allocates and frees a few megabytes. glibc would return them to the system every time, and faulting them in
# again costs up to a sixth of the work. Once a block this large has been freed, it keeps twice as much: see mallopt(3).
np.empty(16 << 20, np.uint8)


class _Kernel(CPUDispatcher):
    linked: Any

    @property
    def _numba_type_(self) -> Any:
        return self.linked

    def compile(self, sig: Any) -> Any:
        """Compiling makes millions of objects, and looking through them for garbage takes a sixth of its time."""
        with global_compiler_lock:
            thresholds = gc.get_threshold()
            gc.set_threshold(30_000, 1000, 1000)
            try:
                return super().compile(sig)
            finally:
                gc.set_threshold(*thresholds)


def kernel(function: Function) -> Function:
    """Compile a function when Python first calls it, and keep its machine code on disk.

    Called by another kernel, it becomes part of that one, as an `inner` function does.
    """
    options = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}
    dispatcher = _Kernel(function, targetoptions=options, pipeline_class=KernelCompiler)
    dispatcher.linked, dispatcher._cache = register(function, allocates=True), KernelCache(function)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compile a function as part of the kernels that call it. It cannot allocate, so it never counts references.

    Arguments are positional, and one annotated `int` is widened to 64 bits.
    """
    register(function, allocates=False)
    return function


def direct(function: Function, *args: Any) -> Function:
    """A kernel's machine code for arguments of exactly the types of `args`, which it then does not check."""
    return cast(Function, cast(Any, function).compile(tuple(map(typeof, args))))
