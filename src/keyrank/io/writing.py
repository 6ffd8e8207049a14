"""From results to a file or standard output: the one place where a format meets its writer."""

import gzip
import importlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from keyrank._util.atomic import atomic_write
from keyrank._util.errors import require, unknown
from keyrank.io.sources import STANDARD_INPUT, suffix
from keyrank.io.terminal import TerminalStream
from keyrank.io.writers import Result, WriteOptions

# A format's module under `writers`, which has `write(results, stream, options)`. It is imported when it is needed.
WRITERS = {
    "table": "table",
    "jsonl": "json_lines",
    "csv": "delimited",
    "xlsx": "workbook",
    "parquet": "parquet",
}
FORMATS = (*WRITERS, "html")
"""HTML is written by `keyrank.report`."""
LIBRARIES = {
    "parquet": ("pyarrow", "files"),
    "xlsx": ("xlsxwriter", "files"),
    "svg": ("matplotlib", "charts"),
    "png": ("matplotlib", "charts"),
}
"""The formats that are not for a terminal, with the library that writes each and its extra."""
OTHER_SUFFIXES = {"txt": "table", "ndjson": "jsonl", "pq": "parquet", "htm": "html"}


def choose_format(name: str | None, output: Path | None, formats: Sequence[str] = FORMATS) -> str:
    """Give the format that was asked for, else the one that the output's name implies, and check that it can work."""
    suffixes = {name: name for name in formats} | OTHER_SUFFIXES
    if name is None:
        ending = suffix(str(output or ""))
        if ending and ending not in suffixes:
            endings = ", ".join(f".{name}" for name in formats if name != "table")
            raise ValueError(f"cannot write .{ending} files; end the output's name in {endings}, or pass --format")
        name = suffixes.get(ending, "table")
    if name.lower() not in formats:
        raise ValueError(unknown("format", name, formats))
    if library := LIBRARIES.get(name.lower()):
        require(*library)
        if output is None and sys.stdout.isatty():
            raise ValueError(f"the format {name} is not for a terminal; pass --output FILE")
    return name.lower()


def write_results(results: Iterable[Result], output: Path | None, name: str, options: WriteOptions) -> None:
    """Write results in the format of this name."""
    writer = importlib.import_module(f"keyrank.io.writers.{WRITERS[name]}")
    with open_output(output) as stream:
        writer.write(results, stream, options)


@contextmanager
def open_output(output: Path | None) -> Iterator[BinaryIO]:
    """Open standard output, or a file that appears whole or not at all. No escape code gets through to a terminal."""
    with ExitStack() as stack:
        if output is None or is_output(output, None):  # `/dev/stdout` may lead to a file that is being added to
            stream = sys.stdout.buffer
        else:
            stream = stack.enter_context(atomic_write(output))
        if stream.isatty():
            stream = cast(BinaryIO, TerminalStream(stream))
        elif output is not None and output.suffix.lower() == ".gz":
            packed = gzip.GzipFile(filename="", mode="wb", compresslevel=3, fileobj=stream, mtime=0)
            stream = cast(BinaryIO, stack.enter_context(packed))
        yield stream
        stream.flush()


def refuse_to_replace(output: Path | None, inputs: Iterable[str | Path]) -> None:
    """Refuse an output that is one of the inputs, under any name."""
    for path in inputs:
        if is_output(path, output):
            raise ValueError(f"the output would overwrite the input {path}; write it somewhere else")


def is_output(path: str | Path, output: Path | None) -> bool:
    """Tell whether a path is the file that the output, or a redirected standard output, goes to."""
    with suppress(OSError, ValueError):  # one of them does not exist, or is no file
        written = os.fstat(sys.stdout.fileno()) if output is None else output.stat()
        read = os.fstat(sys.stdin.fileno()) if path == STANDARD_INPUT else Path(path).stat()
        return stat.S_ISREG(written.st_mode) and os.path.samestat(written, read)
    return False
