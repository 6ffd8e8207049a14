"""Kernels built on Numba's documented interfaces alone, for any release: `njit`, `overload` and its own cache."""

import contextlib
import functools
import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import event
from numba.extending import overload

from keyrank.compiled.folders import cache_folders
from keyrank.compiled.sources import source_digest
from keyrank.compiled.waiting import explain_wait, interruptible


def kernel(function: Callable[..., Any], *, nogil: bool) -> Any:
    dispatcher, has_run = _dispatcher(function, nogil), False

    @functools.wraps(function)
    def call(*args: Any, **keywords: Any) -> Any:
        nonlocal has_run
        if has_run:
            return dispatcher(*args, **keywords)
        result = interruptible(functools.partial(dispatcher, *args, **keywords))
        has_run = True
        return result

    _overload(call, function, allocates=True)
    return call


def register(function: Callable[..., Any], *, allocates: bool) -> None:
    """Let compiled code call `function`."""
    _overload(function, function, allocates)


def direct(function: Any, args: tuple[Any, ...]) -> Any:
    return function


def _overload(called: Callable[..., Any], function: Callable[..., Any], allocates: bool) -> None:
    """As `register_jitable` does, whose documentation has the option `_nrt`."""
    widened = {name: numba.int64 for name, kind in function.__annotations__.items() if kind is int and name != "return"}
    options = {"error_model": "numpy", "locals": widened, "_nrt": allocates}
    overload(called, jit_options=options, strict=False)(lambda *args: function)


def _dispatcher(function: Callable[..., Any], nogil: bool) -> Any:
    """Numba notices an edit only to the function's own file, so its cache gets a folder for each source digest."""
    jit = functools.partial(numba.njit, nogil=nogil, error_model="numpy")
    if (folder := _writable_folder()) is None:
        return jit()(function)
    build = source_digest(function.__module__, __name__) + bytes([bool(numba.config.BOUNDSCHECK)])
    users_setting = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder / f"numba-{hashlib.sha256(build).hexdigest()[:16]}")
    try:
        return jit(cache=True)(function)
    except RuntimeError:  # Numba caches no function without a source file, outside a frozen application.
        return jit()(function)
    finally:
        numba.config.CACHE_DIR = users_setting


@functools.cache
def _writable_folder() -> Path | None:
    for folder in cache_folders():
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


class _ExplainWait(event.Listener):
    def on_start(self, compiling: Any) -> None:
        if str(compiling.data["dispatcher"].py_func.__module__).startswith("keyrank."):
            explain_wait()

    def on_end(self, _: Any) -> None:
        """Numba requires this method."""


event.register("numba:compile", _ExplainWait())
