"""Compile every kernel for every target of a wheel.

Numba compiles for one target in a process. The first process runs `usage`, on a target that this machine can run, and
sends each kernel and signature that it meets to the others. Those only compile, so they may have any target.
"""

import importlib
import logging
import multiprocessing
import os
import pickle
import sys
from typing import Any, NoReturn

USERS_SETTINGS = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")
"""Any other setting of Numba's, such as bounds checks, stays out of the wheel."""


def wheel_targets() -> list[tuple[str, str]]:
    """The name and features of each target. The first runs on this machine."""
    from llvmlite import binding as llvm

    from keyrank.compiled.targets import LEVELS, Target, runnable_targets

    levels = [Target(name) for name in LEVELS] if llvm.get_process_triple().startswith("x86_64") else []
    # Plain tuples, since unpickling a Target would import Numba before the process has chosen its target.
    return [tuple(target) for target in dict.fromkeys([runnable_targets()[0], *levels])]


def set_up_process(target: tuple[str, str]) -> None:
    os.environ.update(zip(USERS_SETTINGS, target, strict=True))
    logging.getLogger("keyrank").setLevel(logging.ERROR)


def run_usage(target: tuple[str, str], queues: list[Any]) -> None:
    set_up_process(target)
    from numba.core import event

    from wheelbuild import usage

    class Forward(event.Listener):
        def on_start(self, compiling: Any) -> None:
            function = compiling.data["dispatcher"].py_func
            if function.__module__.startswith("keyrank."):
                for queue in queues:
                    queue.put((function.__module__, function.__name__, pickle.dumps(compiling.data["args"])))

        def on_end(self, _: Any) -> None:
            """Numba requires this method."""

    with event.install_listener("numba:compile", Forward()):
        usage.use_everything()


def compile_received(target: tuple[str, str], queue: Any) -> None:
    set_up_process(target)
    for module, name, signature in iter(queue.get, None):
        getattr(importlib.import_module(module), name).compile(pickle.loads(signature))


def main(folder: str) -> NoReturn:
    """Write the kernels to `folder`, and exit with a status that says whether all were compiled."""
    for name in [name for name in os.environ if name.startswith("NUMBA_") and name not in USERS_SETTINGS]:
        del os.environ[name]
    os.environ.update(KEYRANK_CACHE_DIR=folder, NUMBA_DISABLE_INTEL_SVML="1")  # Other machines may lack SVML.
    from keyrank.compiled import KNOWN_RELEASES, USES_INTERNALS

    if not USES_INTERNALS:
        sys.exit(f"Precompiling needs Numba {' or '.join(KNOWN_RELEASES)}.")
    context, (first, *others) = multiprocessing.get_context("spawn"), wheel_targets()
    with context.Manager() as manager:  # Its queues never fill, so a process that fails blocks no other.
        queues = [manager.Queue() for _ in others]
        processes = [context.Process(target=run_usage, args=(first, queues))]
        processes += [context.Process(target=compile_received, args=pair) for pair in zip(others, queues, strict=True)]
        for process in processes:
            process.start()
        processes[0].join()
        for queue in queues:
            queue.put(None)
        for process in processes:
            process.join()
    sys.exit(int(any(process.exitcode for process in processes)))
