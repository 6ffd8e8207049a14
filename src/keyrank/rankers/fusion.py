"""The default method: the other methods' signals, weighed by two small trained networks."""

import functools
from dataclasses import dataclass, field

import numpy as np

from keyrank import assets
from keyrank.fusion.model import LENGTHS, WEIGHTS, Model, model_arguments, probabilities
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Floats, Mentions, Scores
from keyrank.text.languages.language import Analysis, Language
from keyrank.text.phrases.grammar import find_runs

KINDS = ("english", "other")
"""There is a model for English, and one for all other languages."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Fusion(Ranker):
    """A phrase scores the probability that a person would choose it. docs/fusion.md describes the method.

    `weights` are those that `keyrank.train` made, for each of the `KINDS` and `LENGTHS`, or None for the built-in ones.
    """

    weights: Floats | None = field(default=None, repr=False)

    calibrated = True

    def __post_init__(self) -> None:
        if self.weights is not None and not (
            isinstance(self.weights, np.ndarray)
            and (self.weights.dtype, self.weights.shape) == (np.float32, (len(KINDS), LENGTHS, WEIGHTS))
            and np.abs(self.weights).max() < 1e6
        ):
            raise ValueError("weights must be those of a model that keyrank.train made")

    def mentions(self, analysis: Analysis, max_words: int) -> Mentions:
        return find_runs(analysis.tokens, analysis.words.traits, analysis.language.grammars["wide"], max_words)

    def score(self, batch: Batch) -> Scores:
        return probabilities(*model_arguments(batch), self.models[kind_of(batch.language)])

    @functools.cached_property
    def models(self) -> list[Model]:
        return _built_in_models() if self.weights is None else [Model.of(row) for row in self.weights]


def kind_of(language: Language) -> int:
    return 0 if language.code == "en" else 1


def built_in_weights() -> Floats:
    return assets.load("fusion")["weights"]


@functools.cache
def _built_in_models() -> list[Model]:
    return [Model.of(row) for row in built_in_weights()]
