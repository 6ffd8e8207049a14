"""The built-in models, which `training/fusion` makes."""

import functools
import hashlib
import logging

import numpy as np

from keyrank import assets
from keyrank.fusion.signals.priors import Keyphraseness, Priors
from keyrank.fusion.weights import KINDS, LENGTHS, Weights
from keyrank.text.languages.language import Language
from keyrank.text.languages.loading import load_language
from keyrank.text.terms.knowledge import term_knowledge

SIGNAL_ASSETS = ("en/lexicon", "en/tagger", "en/vectors", "en/salience", "en/spellings", "en/terms")
WHOLE_SHARES = {"phrases": 0.04, "tags": 0.6}
DISCOUNTS = {"phrases": 1 / 3, "tags": 0.7}
"""See `Weights`. A tag may be one word of a longer phrase, and a reader's phrase hardly ever is. Tags are
also learned from French and Spanish, so they need less of a discount."""


def asset_names(open_data: bool) -> tuple[str, str]:
    """Those of a model's weights and of its table of keyphraseness."""
    return ("fusion-open", "en/keyphraseness-open") if open_data else ("fusion", "en/keyphraseness")


def kind_of(language: Language) -> int:
    """Its place in `KINDS`."""
    return 0 if language.code == "en" else 1


@functools.cache
def built_in_weights(style: str, open_data: bool) -> Weights:
    arrays = assets.load(asset_names(open_data)[0])
    versions = [arrays[f"{style}.{kind}"] for kind in KINDS]  # One version may serve all lengths.
    return Weights(
        values=np.stack([np.broadcast_to(each, (LENGTHS, each.shape[1])) for each in versions]),
        signals=tuple(arrays["signals"].tobytes().decode().split()),
        first=tuple(arrays["first"].tolist()),
        second=tuple(arrays["second"].tolist()),
        whole_share=WHOLE_SHARES[style],
        discount=DISCOUNTS[style],
    )


@functools.cache
def built_in_priors(kind: int, open_data: bool) -> Priors:
    if KINDS[kind] != "english":
        return Priors.empty()
    return Priors.of(term_knowledge(load_language("en")), Keyphraseness(**assets.load(asset_names(open_data)[1])))


def asset_digests(open_data: bool) -> dict[str, str]:
    """The SHA-256 of each asset that the signals of an English text are read from."""
    return {name: _digest(name) for name in (*SIGNAL_ASSETS, asset_names(open_data)[1])}


def warn_of_changed_assets(weights: Weights) -> None:
    """A release that changes an asset must migrate saved weights. This catches an install with rebuilt assets."""
    known = {*SIGNAL_ASSETS, asset_names(False)[1], asset_names(True)[1]}
    changed = [name for name in sorted(known) if name in weights.assets and weights.assets[name] != _digest(name)]
    if changed:
        message = "keyrank: this model was trained with another %s, and may score worse here; train it again"
        logging.getLogger("keyrank").warning(message, ", ".join(changed))


@functools.cache
def _digest(name: str) -> str:
    return hashlib.sha256((assets.FOLDER / f"{name}.safetensors").read_bytes()).hexdigest()
