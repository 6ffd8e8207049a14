"""Kernels built on Numba's private interfaces, for the releases in `KNOWN_RELEASES`.

This is only an optimization of `plain`: it loads precompiled code, compiles sooner, and makes faster calls.
"""

import functools
import gc
from collections.abc import Callable
from typing import Any

from numba import typeof
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from keyrank.compiled.internals.cache import KernelCache
from keyrank.compiled.internals.linking import KernelCompiler
from keyrank.compiled.internals.linking import register as register
from keyrank.compiled.waiting import interruptible

OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True, "no_rewrites": True}


class _Kernel(CPUDispatcher):
    def __init__(self, function: Callable[..., Any], nogil: bool) -> None:
        self._function_type = register(function, allocates=True)
        super().__init__(function, targetoptions=OPTIONS | {"nogil": nogil}, pipeline_class=KernelCompiler)
        self._cache = KernelCache(function)

    @property
    def _numba_type_(self) -> Any:
        """The type that other kernels see: a function to link in, without a wrapper for Python."""
        return self._function_type

    def compile(self, sig: Any) -> Any:
        return interruptible(functools.partial(self._compile_quickly, sig))

    def _compile_quickly(self, sig: Any) -> Any:
        """Compiling makes millions of objects, and collecting garbage as often as usual takes a tenth of its time."""
        with global_compiler_lock:
            thresholds = gc.get_threshold()
            gc.set_threshold(100_000, 50, 1000)
            try:
                return super().compile(sig)
            finally:
                gc.set_threshold(*thresholds)


def kernel(function: Callable[..., Any], *, nogil: bool) -> Any:
    return _Kernel(function, nogil)


def direct(function: Any, args: tuple[Any, ...]) -> Any:
    return function.compile(tuple(map(typeof, args)))
