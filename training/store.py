"""Write an asset with its provenance."""

import numpy as np
from safetensors.numpy import save_file

from keyrank.assets import FOLDER


def packed(words: list[str]) -> dict[str, np.ndarray]:
    """Words as `keyrank.assets.stored_words` reads them."""
    lengths = np.array([len(word) for word in words], np.uint8)
    return {"words": np.frombuffer("".join(words).encode(), np.uint8), "lengths": lengths}


def save(name: str, arrays: dict[str, np.ndarray], *, recipe: str, sources: str, licence: str) -> None:
    path = FOLDER / f"{name}.safetensors"
    contiguous = {key: np.ascontiguousarray(array) for key, array in arrays.items()}
    save_file(contiguous, path, {"recipe": recipe, "sources": sources, "licence": licence})
    path.chmod(0o644)
    print(f"{name}: {path.stat().st_size / 1e6:.2f} MB")
