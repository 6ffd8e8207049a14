"""The file of a saved extractor: its options as JSON, the arrays that they refer to, and those of the corpus."""

import dataclasses
import importlib
import numbers
import os
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from keyrank import rankers
from keyrank.coreference.resolvers.registry import RESOLVERS
from keyrank.corpus.frequencies import Corpus
from keyrank.fusion.built_in import warn_of_changed_assets
from keyrank.fusion.weights import Weights
from keyrank.rankers.protocol import Scorer
from keyrank.records import Array
from keyrank.storage.container import PathLike, reading_file, write_file
from keyrank.storage.corpus_arrays import from_arrays, to_arrays
from keyrank.storage.migrations import corpus_from_1, options_from_1
from keyrank.vocabulary.concepts import Vocabulary


def write_extractor(path: PathLike, options: dict[str, Any], corpus: Corpus | None) -> None:
    arrays = {} if corpus is None else to_arrays(corpus)
    for name in ("vectors", "coreference"):
        if isinstance(options.get(name), str | os.PathLike) and (
            name == "vectors" or str(options[name]).lower() not in RESOLVERS
        ):
            options = {**options, name: Path(options[name]).absolute()}
    encoded = {name: _encode(value, name, arrays) for name, value in options.items()}
    write_file(path, "extractor", encoded, arrays)


def read_extractor(path: PathLike) -> tuple[dict[str, Any], Corpus | None]:
    with reading_file(path, "extractor") as (version, encoded, arrays):
        corpus = from_arrays(arrays)
        if version == 1:
            encoded, corpus = options_from_1(encoded), corpus and corpus_from_1(corpus)
        return {name: _decode(value, arrays) for name, value in encoded.items()}, corpus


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
    if isinstance(value, Vocabulary):
        from keyrank.storage.vocabulary import encode_vocabulary

        return {"vocabulary": encode_vocabulary(value, arrays)}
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
    if "vocabulary" in value:
        from keyrank.storage.vocabulary import decode_vocabulary

        return decode_vocabulary(value["vocabulary"], arrays)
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
