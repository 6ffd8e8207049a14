"""The user's own word vectors.

A file is read once into a plain copy in the cache folder, which is then memory-mapped:

    a row of float32 for each word | the hash of each folded word | FOOTER
"""

import contextlib
import functools
import gzip
import hashlib
import logging
import mmap
import os
import struct
import tempfile
import zlib
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO, Any, BinaryIO, cast

import numpy as np
import platformdirs

from keyrank._util.atomic import atomic_write
from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import find, hash_all, hash_of, index_of
from keyrank.records import Floats, Hashes, Mask, Strings, Words
from keyrank.text.tokens.characters import fold
from keyrank.text.vectors.built_in import HYPHEN_SIGN
from keyrank.text.vectors.formats import read_entries

CACHED_FROM = 1 << 20
"""A file of fewer bytes is read again by each process."""
LARGEST_VALUE = 1e9
"""Sums of squares of larger ones could overflow."""
ENTRIES_AT_ONCE = 4096
FOOTER = struct.Struct("<QQ32s")
"""The numbers of words and of dimensions, and the stamp of the file that was read."""
LAYOUT = 1


@dataclass(frozen=True, eq=False)
class FileVectors:
    """Words are matched with case and Unicode forms folded, and of several spellings the file's first one counts.

    A word with hyphens that the file lacks sums its parts. Any other that it lacks has a vector of zeros.
    """

    path: Path
    table: Hashes = field(repr=False)
    rows: Floats = field(repr=False)

    def embed(self, words: Words, wanted: Mask) -> Floats:
        return _embed(words.text, wanted, self.table, self.rows)

    def __fspath__(self) -> str:
        return str(self.path)

    def __reduce__(self) -> tuple[Any, ...]:
        return load_vectors, (self.path,)


def load_vectors(path: str | os.PathLike[str]) -> FileVectors:
    """Open a word2vec (binary or text), GloVe or fastText .vec file, gzipped or not."""
    status = Path(path).stat()
    stamp = repr((LAYOUT, status.st_size, status.st_mtime_ns, status.st_ino)).encode()
    return _load(Path(path).resolve(), hashlib.sha256(stamp).digest(), status.st_size >= CACHED_FROM)


@functools.lru_cache(maxsize=4)
def _load(path: Path, stamp: bytes, is_large: bool) -> FileVectors:
    if is_large:
        folder = Path(os.environ.get("KEYRANK_CACHE_DIR") or platformdirs.user_cache_path("keyrank"))
        copy = folder / f"{hashlib.sha256(os.fsencode(path)).hexdigest()[:16]}.vectors"
        with contextlib.suppress(OSError, ValueError, struct.error), copy.open("rb") as file:
            return _mapped(path, file, stamp)
        logging.getLogger("keyrank").warning("keyrank is reading %s into %s; later runs start at once.", path, copy)
        with contextlib.suppress(OSError):  # Where the cache cannot be written, the copy lasts as long as the process.
            folder.mkdir(parents=True, exist_ok=True)
            with atomic_write(copy) as draft:
                _convert(path, draft, stamp)
            with copy.open("rb") as file:
                return _mapped(path, file, stamp)
    with tempfile.TemporaryFile() as scratch:
        _convert(path, scratch, stamp)
        return _mapped(path, scratch, stamp)


def _mapped(path: Path, copy: IO[bytes], stamp: bytes) -> FileVectors:
    content = mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ)
    count, dimensions, found = FOOTER.unpack(content[-FOOTER.size :])
    if found != stamp or not count * dimensions or len(content) != count * (4 * dimensions + 8) + FOOTER.size:
        raise ValueError(f"{path} changed while it was read")
    rows = np.frombuffer(content, np.float32, count * dimensions).reshape(count, dimensions)
    return FileVectors(path, index_of(np.frombuffer(content, np.uint64, count, rows.nbytes).copy()), rows)


def _convert(path: Path, copy: IO[bytes], stamp: bytes) -> None:
    with path.open("rb") as file:
        stream = cast(BinaryIO, gzip.GzipFile(fileobj=file)) if file.peek(2).startswith(b"\x1f\x8b") else file
        try:
            copy.write(FOOTER.pack(*_copy_entries(stream, copy), stamp))
        except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
            kinds = "word2vec, GloVe or fastText .vec"
            raise ValueError(f"{path} is damaged, or is not a {kinds} file: {error}") from None
    copy.flush()


def _copy_entries(stream: BinaryIO, copy: IO[bytes]) -> tuple[int, int]:
    """Write the rows and the hashes, and return the numbers of words and of dimensions."""
    entries, hashes, dimensions = read_entries(stream), [], 0
    while block := list(islice(entries, ENTRIES_AT_ONCE)):
        rows = np.frombuffer(b"".join(vector for _, vector in block), "<f4").astype(np.float32)
        if not (np.abs(rows) <= LARGEST_VALUE).all():
            raise ValueError(f"it holds a value that is no number, or is above {LARGEST_VALUE:g}")
        copy.write(rows.data)
        hashes.append(hash_all(Strings.of([_folded(word) for word, _ in block])))
        dimensions = len(rows) // len(block)
    if not hashes:
        raise ValueError("it holds no words")
    copy.write(np.concatenate(hashes).data)
    return sum(map(len, hashes)), dimensions


def _folded(word: bytes) -> str:
    return word.decode().lower() if word.isascii() else fold(word.decode(errors="replace"))


@kernel
def _embed(words: Strings, wanted: Mask, table: Hashes, rows: Floats) -> Floats:
    out = np.zeros((len(wanted), rows.shape[1]), np.float32)
    for word in range(len(wanted)):
        start, last = words.offsets[word], words.offsets[word + 1]
        if wanted[word] and not _add(out[word], rows, find(table, hash_of(words.chars, start, last))):
            for end in range(start, last + 1):
                if end == last or words.chars[end] == HYPHEN_SIGN:
                    _add(out[word], rows, find(table, hash_of(words.chars, start, end)) if end > start else -1)
                    start = end + 1
    return out


@inner
def _add(out: Floats, rows: Floats, row: int) -> bool:
    """Add a row, if there is one."""
    for k in range(len(out) if row >= 0 else 0):
        out[k] += rows[row, k]
    return row >= 0
