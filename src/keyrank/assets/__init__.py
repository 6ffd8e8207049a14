"""The built-in models: safetensors files that state their recipe, sources and licence in their metadata."""

from pathlib import Path

from safetensors.numpy import load_file

from keyrank.records import Array

FOLDER = Path(__file__).parent


def load(name: str) -> dict[str, Array]:
    """The arrays of an asset, such as "en/tagger"."""
    return load_file(FOLDER / f"{name}.safetensors")
