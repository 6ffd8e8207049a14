"""From the paths that a user gives to the bytes of each file."""

import gzip
import io
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from keyrank._util.errors import unknown

STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"


def suffix(path: str) -> str:
    """Give the lower-case ending that tells a file's format: `csv` for `Reviews.CSV.gz`."""
    return Path(path.lower().removesuffix(".gz")).suffix.removeprefix(".")


def find_files(paths: Iterable[str], suffixes: Collection[str], notify: Callable[[str], None]) -> list[str]:
    """List the files that `paths` name, with each folder replaced by the files in it that have one of `suffixes`."""
    files = []
    for path in paths:
        if path == STANDARD_INPUT:
            files.append(path)
        elif Path(path).is_dir() and path:
            files += _readable_files(path, suffixes, notify)
        else:
            check_exists(path)
            files.append(path)
    return files


def check_exists(path: str) -> None:
    """Refuse a path that names nothing, and offer the nearest name beside it."""
    if path and Path(path).exists():
        return
    folder = Path(path).parent
    beside = [str(other) for other in folder.iterdir()] if folder.is_dir() else []
    raise FileNotFoundError(unknown("file or folder", path, beside))


def _readable_files(folder: str, suffixes: Collection[str], notify: Callable[[str], None]) -> list[str]:
    found = list(_walk(folder))
    files = [path for path in found if suffix(path) in suffixes or Path(path).is_dir()]
    if not files:
        raise FileNotFoundError(f"{folder} holds no file whose name ends in {', '.join(suffixes)}")
    if skipped := sorted(set(found) - set(files)):
        notify(f"{folder}: skipped {len(skipped)} of {len(found)} files for their type, such as {skipped[0]}")
    return files


def _walk(folder: str) -> Iterator[str]:
    """Give a folder's files in the order of their names, without hidden files and Office's lock files."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder  # opening it fails in turn, and so it keeps its place with an error
        return
    for entry in entries:
        if entry.name.startswith((".", "~$")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path)
        elif entry.is_file() or not Path(entry.path).exists():
            yield entry.path


@contextmanager
def open_bytes(path: str) -> Iterator[BinaryIO]:
    """Open a file or standard input, unpacking gzip. The stream can `peek`."""
    with ExitStack() as stack:
        stream = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(Path(path).open("rb"))
        if peek(stream).startswith(GZIP_MAGIC):
            stream = cast(BinaryIO, stack.enter_context(gzip.GzipFile(fileobj=stream)))
        yield stream


def peek(stream: BinaryIO) -> bytes:
    """Give the first few kilobytes of a stream from `open_bytes`, and leave them to be read."""
    return cast(io.BufferedReader, stream).peek(io.DEFAULT_BUFFER_SIZE)
