"""The program: it gathers the commands, and turns whatever ends one into a line and an exit status."""

import gc
import importlib
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

import typer

from keyrank._util.errors import unknown
from keyrank.cli import commands
from keyrank.cli.groups import with_groups
from keyrank.cli.messages import say, showing_notices
from keyrank.cli.settings import expand_coreference

REFUSED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
ENDING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
"""`kill`, a closed terminal, Ctrl-\\ and Windows' Ctrl-Break. Each system has some of them."""
# Results are millions of short-lived tuples without cycles, which the default setting would scan again and again.
GC_THRESHOLDS = (200_000, 20, 100)


def main() -> NoReturn:
    """Run the command line and exit."""
    for name in ENDING_SIGNALS:
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is not signal.SIG_IGN:  # as by nohup
            signal.signal(number, _terminate)
    gc.set_threshold(*GC_THRESHOLDS)
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:  # it has been reported, and Python would do so again on its way out
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if status == INTERRUPTED and any(thread.daemon for thread in threading.enumerate()):
        os._exit(status)  # A normal exit would wait for the compiler's thread.
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run the command line on these arguments, and give its exit status."""
    arguments = expand_coreference(arguments) or ["--help"]
    try:
        program = typer.main.get_command(_app(arguments[0]))
        with showing_notices(), program.make_context("keyrank", arguments) as context:
            program.invoke(context)
        sys.stdout.flush()
    except typer.Exit as end:
        return end.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except (typer.TyperException, TypeError, ValueError, OSError, ImportError, MemoryError) as error:
        say(f"error: {_describe(error)}")
        return REFUSED
    return 0


def _app(first_argument: str) -> typer.Typer:
    """Build the program from the modules in `commands`. To run one, only that one is imported."""
    names = [module.name for module in pkgutil.iter_modules(commands.__path__) if not module.name.startswith("_")]
    if first_argument not in names and not first_argument.startswith("-"):
        raise ValueError(unknown("command", first_argument, names))
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)
    app.callback()(_program)
    for name in [first_argument] if first_argument in names else names:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        app.command(name)(with_groups(getattr(module, name)))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"keyrank {version('keyrank')}")
        raise typer.Exit


def _program(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Say which phrases a document, or millions of them, are about."""


def _describe(error: Exception) -> str:
    if isinstance(error, typer.TyperException):
        return error.format_message()
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def _terminate(number: int, frame: Any) -> NoReturn:
    """Exit by an exception, so that a half-written output is removed."""
    sys.exit(128 + number)
