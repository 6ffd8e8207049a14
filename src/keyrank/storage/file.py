"""The file of a saved extractor.

    MAGIC | version, uint32 | length of the body, uint64 | SHA-256 of the body | body

Numbers are little-endian. The body is in the safetensors format: an array "options" of JSON, the arrays that the
options refer to, and those of the corpus. Nothing in it is run, and it is checked before compiled code sees it.
"""

import dataclasses
import hashlib
import importlib
import json
import numbers
import os
import pkgutil
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from keyrank import rankers
from keyrank._util.atomic import atomic_write
from keyrank.coreference.resolvers.registry import RESOLVERS
from keyrank.corpus.frequencies import Corpus
from keyrank.fusion.built_in import warn_of_changed_assets
from keyrank.fusion.weights import Weights
from keyrank.rankers.protocol import Scorer
from keyrank.records import Array
from keyrank.storage.corpus_arrays import from_arrays, to_arrays
from keyrank.storage.migrations import corpus_from_1, options_from_1

MAGIC = b"keyrank extractor\n"
VERSION = 2
HEADER = struct.Struct(f"<{len(MAGIC)}sIQ32s")

PathLike = str | os.PathLike[str]


def write_extractor(path: PathLike, options: dict[str, Any], corpus: Corpus | None) -> None:
    arrays = {} if corpus is None else to_arrays(corpus)
    for name in ("vectors", "coreference"):
        if isinstance(options.get(name), str | os.PathLike) and (
            name == "vectors" or str(options[name]).lower() not in RESOLVERS
        ):
            options = {**options, name: Path(options[name]).absolute()}
    encoded = {name: _encode(value, name, arrays) for name, value in options.items()}
    body = safetensors.numpy.save({**arrays, "options": np.frombuffer(json.dumps(encoded).encode(), np.uint8)})
    with atomic_write(path) as file:
        file.write(HEADER.pack(MAGIC, VERSION, len(body), hashlib.sha256(body).digest()))
        file.write(body)


def read_extractor(path: PathLike) -> tuple[dict[str, Any], Corpus | None]:
    version, body = _read_body(path)
    try:
        arrays = safetensors.numpy.load(body)
        encoded, corpus = json.loads(arrays["options"].tobytes()), from_arrays(arrays)
        if version == 1:
            encoded, corpus = options_from_1(encoded), corpus and corpus_from_1(corpus)
        return {name: _decode(value, arrays) for name, value in encoded.items()}, corpus
    except (safetensors.SafetensorError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise ValueError(f"{path} does not hold an extractor that this keyrank can use ({error})") from None


def _read_body(path: PathLike) -> tuple[int, bytes]:
    with Path(path).open("rb") as file:
        header = file.read(HEADER.size)
        if not header or not MAGIC.startswith(header[: len(MAGIC)]):
            raise ValueError(f"{path} is not an extractor that keyrank saved")
        _, version, length, checksum = HEADER.unpack(header.ljust(HEADER.size, b"\0"))
        if version > VERSION:
            raise ValueError(f"{path} is from a newer keyrank (format {version}, not {VERSION}); upgrade to read it")
        body = file.read()
    if len(header) < HEADER.size or len(body) < length:
        raise ValueError(f"{path} is truncated: it ends after {len(header) + len(body):,} bytes")
    if version < 1 or len(body) > length or hashlib.sha256(body).digest() != checksum:
        raise ValueError(f"{path} is damaged: its content does not match its checksum")
    return version, body


def _encode(value: Any, option: str, arrays: dict[str, Array]) -> Any:
    """A value as JSON, where an object says what it stands for. Arrays are added to `arrays`."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if type(value) in (tuple, list):
        return [_encode(item, option, arrays) for item in value]
    if isinstance(value, Mapping):
        return {"mapping": {key: _encode(item, option, arrays) for key, item in value.items()}}
    if isinstance(value, np.ndarray):
        name = f"{option}.{len(arrays)}"
        arrays[name] = np.ascontiguousarray(value)
        return {"array": name}
    if isinstance(value, Weights):
        return {"weights": _encode(_fields(value), option, arrays)}
    if _is_built_in(type(value)):
        return {"ranker": type(value).__name__, **_encode(_fields(value), option, arrays)}
    raise TypeError(
        f"a file holds no code, so it cannot hold the {type(value).__name__} object in the option {option!r}; "
        f"save an extractor without it, and pass it again as Extractor.load(path, {option}=...)"
    )


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in dataclasses.fields(value) if field.init}


def _decode(value: Any, arrays: dict[str, Array]) -> Any:
    if isinstance(value, list):
        return tuple(_decode(item, arrays) for item in value)
    if not isinstance(value, dict):
        return value
    if "array" in value:
        return arrays[value["array"]]
    if "weights" in value:
        weights = Weights(**_decode(value["weights"], arrays))
        warn_of_changed_assets(weights)
        return weights
    mapping = {key: _decode(item, arrays) for key, item in value["mapping"].items()}
    return _ranker_class(value["ranker"])(**mapping) if "ranker" in value else mapping


def _is_built_in(kind: object) -> bool:
    is_ranker = isinstance(kind, type) and dataclasses.is_dataclass(kind) and issubclass(kind, Scorer)
    return is_ranker and kind.__module__.startswith(f"{rankers.__name__}.")


def _ranker_class(name: str) -> Any:
    """Find a ranker by its name alone, so that files still open if it moves. Most are in a module of that name."""
    modules = [module.name for module in pkgutil.iter_modules(rankers.__path__)]
    for module in sorted(modules, key=lambda module: module != name.lower()):
        kind = vars(importlib.import_module(f"{rankers.__name__}.{module}")).get(name)
        if _is_built_in(kind) and not name.startswith("_"):
            return kind
    raise ValueError(f"there is no ranker {name[:40]!r}; a newer keyrank may have it")
