"""Waiting for the compiler: the message that says so, and Ctrl-C.

Python handles no signal while its main thread is inside LLVM, which can be for seconds. So the compiler runs on a
thread of its own, and the caller waits for it.
"""

import atexit
import functools
import logging
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, Generic, TypeVar

from numba.core import event

from keyrank._util.streams import is_abandoned

Result = TypeVar("Result")

POLL_SECONDS = 0.1


@functools.cache
def explain_wait() -> None:
    logging.getLogger("keyrank").warning("keyrank is compiling its loops for this machine; later runs start at once.")


def interruptible(job: Callable[[], Result]) -> Result:
    """Call `job` so that Ctrl-C ends the wait at once. The job then goes on, and the next call finds its work done."""
    if _is_importing():  # The other thread could wait for the same import, and never finish.
        return job()
    thread = _CompilerThread(job)
    try:
        thread.start()
    except RuntimeError:  # The interpreter is shutting down, or may start no more threads.
        return job()
    while not thread.finished.wait(POLL_SECONDS):
        if is_abandoned():
            raise CancelledError
    thread.join()
    if thread.error is not None:
        raise thread.error
    return thread.result


class _CompilerThread(threading.Thread, Generic[Result]):
    result: Result
    error: BaseException | None = None

    def __init__(self, job: Callable[[], Result]) -> None:
        super().__init__(name="keyrank-compiler", daemon=True)
        self.job, self.finished = job, threading.Event()

    def run(self) -> None:
        try:
            self.result = self.job()
        except BaseException as error:
            self.error = error
        finally:
            self.finished.set()


def _is_importing() -> bool:
    """Whether this thread is running the top level of one of keyrank's modules."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()) if frame.f_code.co_name == "<module>")
    return any(frame.f_globals.get("__name__", "").startswith("keyrank.") for frame in frames)


class _StopCompiling(event.Listener):
    def on_start(self, _: Any) -> None:
        if isinstance(threading.current_thread(), _CompilerThread):
            raise SystemExit

    def on_end(self, _: Any) -> None:
        """Numba requires this method."""


@atexit.register
def _stop_compiling() -> None:
    """Let the compiler finish its current pass, since a normal exit destroys LLVM's global objects under it.

    After an unhandled KeyboardInterrupt Python ends by the signal, which destroys nothing.
    """
    threads = [thread for thread in threading.enumerate() if isinstance(thread, _CompilerThread)]
    if threads and not isinstance(getattr(sys, "last_value", None), KeyboardInterrupt):
        with event.install_listener("numba:run_pass", _StopCompiling()):
            for thread in threads:
                thread.join()
