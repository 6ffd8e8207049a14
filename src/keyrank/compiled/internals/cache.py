"""Machine code on disk: the files that a wheel carries, and those that a process saves after compiling.

Numba's own cache raises where nothing is writable, cannot be read from a read-only image, and holds for one model of
processor only. A file here is

    the digest of the kernel's source | the digest of the content | the content, as Numba serializes it
"""

import contextlib
import hashlib
import pickle
from collections.abc import Callable, Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from keyrank._util.atomic import atomic_write
from keyrank.compiled.folders import PRECOMPILED, cache_folders
from keyrank.compiled.sources import has_source, source_digest
from keyrank.compiled.targets import Target, current_target, runnable_targets
from keyrank.compiled.waiting import explain_wait

DIGEST_SIZE = 32


class KernelCache(NullCache):
    """One file for each kernel, signature and target."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = f"{function.__module__}.{function.__qualname__}"
        self.source = source_digest(function.__module__, __package__)
        self.has_source = has_source(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        for content in self._contents(sig):
            rtsys.initialize(target_context)  # All that loading needs. `refresh` also imports the whole compiler.
            return CompileResult._rebuild(target_context, *pickle.loads(content))
        explain_wait()
        target_context.refresh()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        content = dumps(cres._reduce())
        for folder in cache_folders():
            with contextlib.suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                with atomic_write(folder / self._file_name(sig, current_target())) as file:
                    file.write(self.source + hashlib.sha256(content).digest() + content)
                return

    def _contents(self, sig: Any) -> Iterator[bytes]:
        """The content of each file that is whole and fits, best first."""
        # A frozen application has no source to compare, and nobody can have edited it.
        expected = self.source if self.has_source else None
        for target in runnable_targets():
            yield from _read(PRECOMPILED / self._file_name(sig, target), expected)
        for folder in cache_folders():
            yield from _read(folder / self._file_name(sig, current_target()), self.source)

    def _file_name(self, sig: Any, target: Target) -> str:
        """The suffix of extension modules names the Python release, the operating system and the architecture."""
        versions = numba.__version__, llvmlite.__version__, EXTENSION_SUFFIXES[0]
        build = repr((sig, target.features, versions, bool(numba.config.BOUNDSCHECK)))
        return f"{self.name}-{hashlib.sha256(build.encode()).hexdigest()[:16]}.{target.name}.kernel"


def _read(path: Path, expected_source: bytes | None) -> Iterator[bytes]:
    try:
        stored = path.read_bytes()
    except OSError:
        return
    source, digest, content = stored[:DIGEST_SIZE], stored[DIGEST_SIZE : 2 * DIGEST_SIZE], stored[2 * DIGEST_SIZE :]
    if expected_source in (source, None) and digest == hashlib.sha256(content).digest():
        yield content
