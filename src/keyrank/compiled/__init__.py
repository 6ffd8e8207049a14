"""The decorators that turn loops into machine code. Importing this package imports Numba.

Kernels are serial and release the interpreter lock, and threads run over batches: Numba's own thread pool is unsafe
after a fork and under callers' threads. Give each kernel one set of argument types, since every other set (a
read-only array, a strided view) is compiled again.
"""

import importlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

KNOWN_RELEASES = ("0.68",)
"""The releases of Numba that `internals` has been tested with. Any other gets `plain`."""
USES_INTERNALS = ".".join(numba.__version__.split(".")[:2]) in KNOWN_RELEASES
_backend = importlib.import_module(f"{__name__}.{'internals' if USES_INTERNALS else 'plain'}")

signed = cast(Callable[[Any], int], np.int64)
"""Convert to int64. In compiled code `int` keeps a number unsigned, and unsigned plus signed gives a float."""
single = cast(Callable[[Any], float], np.float32)
"""Convert to float32, as in `Floats`. Any other number in a sum would widen it."""

# Each batch allocates and frees a few megabytes. glibc would return them to the system every time, and faulting them in
# again costs up to a sixth of the work. Once a block this large has been freed, it keeps twice as much: see mallopt(3).
np.empty(16 << 20, np.uint8)


def kernel(function: Function) -> Function:
    """Make a function that Python calls as machine code: from the wheel, from the cache, or compiled at first use.

    Called by another kernel, it becomes part of that one, as an `inner` function does.
    """
    return cast(Function, _backend.kernel(function, nogil=True))


def holding_gil(function: Function) -> Function:
    """A `kernel` that keeps the interpreter lock, so that it may call `python_api`."""
    return cast(Function, _backend.kernel(function, nogil=False))


def inner(function: Function) -> Function:
    """Compile a function as part of the kernels that call it. It cannot allocate, so it never counts references.

    Arguments are positional, and one annotated `int` is widened to 64 bits.
    """
    _backend.register(function, allocates=False)
    return function


def direct(function: Function, *args: Any) -> Function:
    """A kernel for arguments of exactly the types of `args`. It may skip the check of their types, which is slow."""
    return cast(Function, _backend.direct(function, args))
