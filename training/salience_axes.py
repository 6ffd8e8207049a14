"""Carry English words' salience over to other languages: python -m training.salience_axes

A linear model from a multilingual encoder's vectors learns how salient an English word is, and how often it is part of
a tag. What it says of another language's words is then fitted from that language's own vectors.
"""

import numpy as np

from keyrank import assets
from keyrank.fusion.built_in import built_in_priors
from keyrank.fusion.signals.language import SALIENCE_STEP
from keyrank.fusion.signals.priors import WORD_PRIORS
from keyrank.records import Strings
from keyrank.text.detection.markers import built_in
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.loading import load_language
from keyrank.text.tokens.characters import fold
from keyrank.text.vectors.built_in import SCALE
from keyrank.text.vectors.pieces import built_in_pieces, embed_pieces
from training.encoder import encode_once
from training.shared_pieces import ENCODER, words_by_language
from training.store import save

WORDS, PENALTY, SHARED_STEP = 10_000, 0.3, 25


def ridge(rows: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The last weight is the bias."""
    padded = np.pad(rows.astype(float), ((0, 0), (0, 1)), constant_values=1)
    return np.linalg.solve(padded.T @ padded + PENALTY * np.eye(padded.shape[1]), padded.T @ wanted).astype(np.float32)


def standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / values.std()


def english_salience() -> tuple[np.ndarray, np.ndarray]:
    """The entries of the English words that were seen most, and what the axes are to give for them."""
    priors = built_in_priors(0, True).words[1:].astype(float)
    rows = np.argsort(-priors[:, WORD_PRIORS.index("word_seen")], kind="stable")[:WORDS]
    salience = assets.load("en/salience")["salience"][rows] * SALIENCE_STEP
    mixed = standard(standard(salience) + standard(priors[rows, WORD_PRIORS.index("tag_word_rate")]))
    return rows, salience.mean() + 1.3 * salience.std() * mixed  # Two regressions shrink the spread.


def main() -> None:
    (rows, wanted), words = english_salience(), load_language("en").words.tolist()
    english = encode_once(ENCODER, [composed(words[row]) for row in rows], 512, "bfloat16")
    model = ridge(english, wanted)

    def axis(own: list[str], vectors: np.ndarray) -> np.ndarray:
        return ridge(vectors, encode_once(ENCODER, own, 512, "bfloat16") @ model[:-1] + model[-1])

    shared = [word for own in words_by_language().values() for word in own[::SHARED_STEP]]
    vectors = embed_pieces(Strings.of(list(map(fold, shared))), np.ones(len(shared), np.bool_), built_in_pieces(False))
    axes = {"shared": axis(shared, vectors)}
    for language in map(load_language, built_in()):
        own = list(map(composed, language.words.tolist()[:WORDS]))
        axes[language.code] = axis(own, language.vectors.rows[:WORDS] / SCALE)
    sources = f"{ENCODER} (Apache-2.0), en/salience and en/keyphraseness-open"
    save("salience", axes, recipe="training/salience_axes.py", sources=sources, licence="Apache-2.0 AND CC-BY-SA-4.0")


if __name__ == "__main__":
    main()
