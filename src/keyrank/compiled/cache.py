"""Machine code on disk.

Numba's own cache raises where nothing is writable, cannot be read from a read-only image, and misses a change to a
function that a kernel calls from another file. This one stands in for it.
"""

import contextlib
import functools
import hashlib
import logging
import os
import pickle
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from keyrank._util.atomic import atomic_write

PACKAGE = Path(__file__).parent.parent
SEAL = 32
IMPORT = re.compile(rb"^from (keyrank[\w.]*) import", re.MULTILINE)


class KernelCache(NullCache):
    """One file for each kernel, argument types and processor, in the first folder that can be written."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.module = function.__module__
        self.name = f"{function.__module__}.{function.__qualname__}"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        for path in self._paths(sig, target_context.codegen()):
            with contextlib.suppress(OSError):
                content = path.read_bytes()
                if content[:SEAL] == _seal(self.module, content[SEAL:]):
                    return CompileResult._rebuild(target_context, *pickle.loads(content[SEAL:]))
        _explain_wait()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        content = dumps(cres._reduce())
        for path in self._paths(sig, cres.codegen):
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with atomic_write(path) as file:
                    file.write(_seal(self.module, content) + content)
                return

    def _paths(self, sig: Any, codegen: Any) -> list[Path]:
        build = (sig, codegen.magic_tuple(), numba.__version__, sys.version, os.environ.get("NUMBA_BOUNDSCHECK"))
        name = f"{self.name}-{hashlib.sha256(repr(build).encode()).hexdigest()[:16]}.kernel"
        if chosen := os.environ.get("KEYRANK_CACHE_DIR"):
            return [Path(chosen, name)]
        return [PACKAGE / "__pycache__" / name, platformdirs.user_cache_path("keyrank") / name]


def _seal(module: str, content: bytes) -> bytes:
    """What a file starts with, if it is whole and was made from this source."""
    return hashlib.sha256(_source_stamp(module) + content).digest()


@functools.cache
def _source_stamp(module: str) -> bytes:
    """Digest a module's source and that of every keyrank module that it imports at its top."""
    source = Path(str(sys.modules[module].__file__)).read_bytes()
    imported = [name.decode() for name in IMPORT.findall(source)]
    return hashlib.sha256(source + b"".join(map(_source_stamp, imported))).digest()


@functools.cache
def _explain_wait() -> None:
    logging.getLogger("keyrank").warning("keyrank is compiling its loops for this machine; later runs start at once.")
