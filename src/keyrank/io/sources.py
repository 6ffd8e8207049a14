"""From the paths that a user gives to the bytes of each file."""

import glob
import gzip
import io
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from keyrank._util.errors import unknown
from keyrank.io import notices
from keyrank.io.document import ReadOptions

STANDARD_INPUT = "-"
GZIP_MAGIC = b"\x1f\x8b"


class Source(NamedTuple):
    """An open file, as a reader receives it."""

    name: str
    stream: BinaryIO
    options: ReadOptions

    def peek(self) -> bytes:
        """Give the first few kilobytes, and leave them to be read."""
        return cast(io.BufferedReader, self.stream).peek(io.DEFAULT_BUFFER_SIZE)[: io.DEFAULT_BUFFER_SIZE]

    def warn(self, message: str) -> None:
        """Name a part of the file that is not read."""
        notices.warn(self.name, message)


@contextmanager
def open_source(name: str, options: ReadOptions, stream: BinaryIO | None = None) -> Iterator[Source]:
    """Open a file, standard input, or the `stream` of an archive's member, unpacking gzip."""
    with ExitStack() as stack:
        if stream is None:
            stream = sys.stdin.buffer if name == STANDARD_INPUT else stack.enter_context(Path(name).open("rb"))
        source = Source(name, stream, options)
        if source.peek().startswith(GZIP_MAGIC):
            source = source._replace(stream=cast(BinaryIO, stack.enter_context(gzip.GzipFile(fileobj=stream))))
        yield source


def suffix(path: str) -> str:
    """Give the lower-case ending that tells a file's format: `csv` for `Reviews.CSV.gz`."""
    return Path(path.lower().removesuffix(".gz")).suffix.removeprefix(".")


def expand_wildcards(paths: Iterable[str]) -> list[str]:
    """Replace each pattern such as `*.pdf` by the paths that it matches, as Windows' shells do not."""
    expanded = []
    for path in paths:
        is_pattern = ("*" in path or "?" in path) and not os.path.lexists(path)
        # Brackets are ordinary characters in a Windows pattern. Path.glob takes no absolute pattern.
        matches = glob.glob(path.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
        expanded += sorted(match for match in matches if not is_hidden(Path(match).name)) or [path]
    return expanded


def find_files(paths: Iterable[str], suffixes: Collection[str]) -> list[str]:
    """List the files that `paths` name, with each folder replaced by the files in it that have one of `suffixes`."""
    files = []
    for path in expand_wildcards(paths):
        if path == STANDARD_INPUT:
            files.append(path)
        elif Path(path).is_dir() and path:
            found = list(_walk(path))
            kept = [file for file in found if suffix(file) in suffixes or Path(file).is_dir()]
            if not kept:
                raise FileNotFoundError(f"{path} holds no file whose name ends in {', '.join(suffixes)}")
            warn_of_skipped(path, found, kept)
            files += kept
        else:
            check_exists(path)
            files.append(path)
    return files


def warn_of_skipped(container: str, found: Sequence[str], kept: Sequence[str]) -> None:
    """Name the files of a folder or an archive that no reader takes."""
    if skipped := sorted(set(found) - set(kept)):
        examples = ", ".join(skipped[:5]) + ", ..." * (len(skipped) > 5)
        notices.warn(container, f"skipped {len(skipped)} of {len(found)} files for their type: {examples}")


def check_exists(path: str) -> None:
    """Refuse a path that names nothing, and offer the nearest name beside it."""
    if path and Path(path).exists():
        return
    folder = Path(path).parent
    beside = [str(other) for other in folder.iterdir()] if folder.is_dir() else []
    raise FileNotFoundError(unknown("file or folder", path, beside))


def is_hidden(name: str) -> bool:
    """True for a dot file, an Office lock file, and the folder of metadata that macOS adds to an archive."""
    return name.startswith((".", "~$", "__MACOSX")) and name not in (".", "..")


def _walk(folder: str) -> Iterator[str]:
    """Give a folder's files in the order of their names, without the hidden ones."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder  # opening it fails in turn, and so it keeps its place with an error
        return
    for entry in entries:
        if is_hidden(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path)
        elif entry.is_file() or not Path(entry.path).exists():
            yield entry.path
