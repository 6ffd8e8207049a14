"""The processors that machine code is compiled for."""

import functools
from typing import NamedTuple

from llvmlite import binding as llvm
from numba import config


class Target(NamedTuple):
    """A processor, as `NUMBA_CPU_NAME` and `NUMBA_CPU_FEATURES` name it."""

    name: str
    features: str = ""

    @property
    def enabled_features(self) -> set[str]:
        listed = self.features.split(",")
        added, removed = ({feature[1:] for feature in listed if feature.startswith(sign)} for sign in "+-")
        return (LEVELS.get(self.name, set()) | added) - removed


_V2 = {"64bit", "cmov", "cx8", "cx16", "fxsr", "mmx", "popcnt", "sahf", "sse", "sse2", "sse3", "sse4.1", "sse4.2"}
_V3 = _V2 | {"ssse3", "avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
LEVELS = {"x86-64-v4": _V3 | {"avx512bw", "avx512cd", "avx512dq", "avx512f", "avx512vl"}, "x86-64-v3": _V3}
"""The levels of the x86-64 psABI that a wheel has code for, best first, with LLVM's names for what each requires."""


@functools.cache
def current_target() -> Target:
    """What Numba compiles for in this process: this machine, unless its environment variables say otherwise."""
    features = _host_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
    return Target(config.CPU_NAME or llvm.get_host_cpu_name(), features)


@functools.cache
def runnable_targets() -> list[Target]:
    """The targets whose precompiled code this process may use, best first. `NUMBA_CPU_NAME` rules out all others."""
    current = current_target()
    fitting = [name for name, required in LEVELS.items() if required <= current.enabled_features]
    levels = [Target(name) for name in fitting if config.CPU_NAME in (name, None, "")]
    return list(dict.fromkeys([*levels, current]))


def _host_features() -> str:
    try:
        features = llvm.get_host_cpu_features()
    except RuntimeError:  # LLVM cannot tell on this platform.
        return ""
    if not config.ENABLE_AVX:
        features.update({name: False for name in features if name.startswith("avx")})
    return str(features.flatten())
