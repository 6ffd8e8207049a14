"""What every saved file is wrapped in.

    "keyrank KIND\\n" | version, uint32 | length of the body, uint64 | SHA-256 of the body | body

Numbers are little-endian. The body is in the safetensors format, with an array "options" of JSON. Nothing in it is
run, and it is checked before compiled code sees it.
"""

import hashlib
import json
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from keyrank._util.atomic import atomic_write
from keyrank.records import Array

VERSION = 2
KINDS = {"extractor": "an extractor", "topics": "a set of topics"}
NUMBERS = struct.Struct("<IQ32s")

PathLike = str | os.PathLike[str]


def write_file(path: PathLike, kind: str, options: Any, arrays: dict[str, Array]) -> None:
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    body = safetensors.numpy.save({**contiguous, "options": np.frombuffer(json.dumps(options).encode(), np.uint8)})
    with atomic_write(path) as file:
        file.write(_magic(kind) + NUMBERS.pack(VERSION, len(body), hashlib.sha256(body).digest()))
        file.write(body)


@contextmanager
def reading_file(path: PathLike, kind: str) -> Iterator[tuple[int, Any, dict[str, Array]]]:
    """The version, the options and the arrays. An error in making sense of them is reported as the file's."""
    version, body = _read_body(path, kind)
    try:
        arrays = safetensors.numpy.load(body)
        yield version, json.loads(arrays["options"].tobytes()), arrays
    except (safetensors.SafetensorError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise ValueError(f"{path} does not hold {KINDS[kind]} that this keyrank can use ({error})") from None


def _magic(kind: str) -> bytes:
    return f"keyrank {kind}\n".encode()


def _read_body(path: PathLike, kind: str) -> tuple[int, bytes]:
    magic = _magic(kind)
    with Path(path).open("rb") as file:
        header = file.read(size := len(magic) + NUMBERS.size)
        if not header or not magic.startswith(header[: len(magic)]):
            other = "".join(f", but {name}" for each, name in KINDS.items() if header.startswith(_magic(each)))
            raise ValueError(f"{path} is not {KINDS[kind]} that keyrank saved{other}")
        version, length, checksum = NUMBERS.unpack(header.ljust(size, b"\0")[len(magic) :])
        if version > VERSION:
            raise ValueError(f"{path} is from a newer keyrank (format {version}, not {VERSION}); upgrade to read it")
        body = file.read()
    if len(header) < size or len(body) < length:
        raise ValueError(f"{path} is truncated: it ends after {len(header) + len(body):,} bytes")
    if version < 1 or len(body) > length or hashlib.sha256(body).digest() != checksum:
        raise ValueError(f"{path} is damaged: its content does not match its checksum")
    return version, body
