"""Distil a language's word vectors from a sentence encoder: python -m training.vectors LANGUAGE

Each lexicon word goes through the encoder alone. The results are centred, projected on their principal components,
and scaled to length 1.
"""

import argparse

import numpy as np

from keyrank.text.languages.loading import load_language
from keyrank.text.vectors.built_in import SCALE
from training.encoder import lexicon_vectors
from training.settings import settings
from training.store import save

DIMENSIONS = 64


def project(vectors: np.ndarray, weights: np.ndarray, dimensions: int = DIMENSIONS) -> np.ndarray:
    centred = vectors - np.average(vectors, axis=0, weights=weights)
    _, axes = np.linalg.eigh((centred * weights[:, None]).T @ centred)
    axes = axes[:, ::-1][:, :dimensions]
    projected = centred @ (axes * np.sign(axes.sum(axis=0)))
    return projected / np.linalg.norm(projected, axis=1, keepdims=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language")
    code = parser.parse_args().language
    # Most of a lexicon is rare names. Weighting by the root of frequency spends the axes on words that texts use.
    weights = 10 ** (np.minimum(load_language(code).lexicon.zipf, 5) / 2)
    rows = np.clip(np.round(project(lexicon_vectors(load_language(code), settings(code)), weights) * SCALE), -127, 127)
    save(
        f"{code}/vectors",
        {"rows": rows.astype(np.int8)},
        recipe="training/vectors.py",
        sources=f"{settings(code)['encoder']} (Apache-2.0), over the words of the lexicon (CC BY-SA 4.0)",
        licence="Apache-2.0 AND CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
