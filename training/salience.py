"""Ask the sentence encoder how much each English word says about a text: python -m training.salience

Random groups of words go through the encoder as sentences. Each result is written as a weighted sum of its words'
own vectors, and a word's salience is its mean weight: high for "drought", low for "approach". A linear model over
the vectors smooths these means and extends them to the rarer words.
"""

import numpy as np
import torch

from keyrank.fusion.signals.language import SALIENCE_STEP
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.loading import load_language
from training.encoder import encode, lexicon_vectors
from training.settings import settings
from training.store import save

GROUP, ROUNDS = 6, 4
MEASURED, COMMON = 36_000, 9_000
"""How many words are measured in each round, and how many of them twice."""
PRIOR = 1.5
"""The linear model counts for this many measurements."""


def main() -> None:
    torch.set_num_threads(1)
    language, encoder, random = load_language("en"), settings("en")["encoder"], np.random.default_rng(0)
    words, vectors = [composed(word) for word in language.words.tolist()], lexicon_vectors(language, settings("en"))
    drawn = np.concatenate([np.arange(MEASURED), np.arange(COMMON)])
    groups = np.concatenate([random.permutation(drawn).reshape(-1, GROUP) for _ in range(ROUNDS)])
    sentences = encode(encoder, [" ".join(words[word] for word in group) for group in groups], precision="bfloat16")

    mean = vectors.mean(axis=0)
    parts = vectors[groups] - mean
    overlap = parts @ parts.transpose(0, 2, 1) + 0.02 * np.eye(GROUP)
    weights = np.linalg.solve(overlap, parts @ (sentences - mean / 2)[..., None])[..., 0]
    weights -= weights.mean(axis=0)  # A word's place in its group matters too.
    counts, sums = (np.bincount(groups.ravel(), each, len(words)) for each in (None, weights.ravel()))

    features = np.column_stack([vectors - mean, np.ones(len(words)), language.lexicon.zipf / 10])
    known, means = features[:MEASURED], sums[:MEASURED] / counts[:MEASURED]
    expected = features @ np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ means)
    salience = 10 * (sums + PRIOR * expected) / (counts + PRIOR)
    save(
        "en/salience",
        {"salience": np.clip(np.round(salience / SALIENCE_STEP), -127, 127).astype(np.int8)},
        recipe="training/salience.py",
        sources=f"{encoder} (Apache-2.0), over the words of the lexicon (CC BY-SA 4.0)",
        licence="Apache-2.0 AND CC-BY-SA-4.0",
    )


if __name__ == "__main__":
    main()
