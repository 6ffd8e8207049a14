"""The built-in models: safetensors files that state their recipe, sources and licence in their metadata."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from keyrank.records import Array, Strings

FOLDER = Path(__file__).parent


def load(name: str) -> dict[str, Array]:
    """The arrays of an asset, such as "en/tagger"."""
    return load_file(FOLDER / f"{name}.safetensors")


def stored_words(arrays: dict[str, Array]) -> Strings:
    """The words of an asset, which holds them end to end in UTF-8."""
    offsets = np.concatenate([[0], np.cumsum(arrays["lengths"])]).astype(np.int32)
    return Strings(Strings.of([arrays["words"].tobytes().decode()]).chars, offsets)
