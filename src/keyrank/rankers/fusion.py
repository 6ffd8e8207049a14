"""The default method: the other methods' signals, weighed by two small trained networks."""

import functools
from dataclasses import dataclass

from keyrank._util import checks
from keyrank.fusion.built_in import built_in_priors, built_in_weights, kind_of
from keyrank.fusion.candidates import find_candidates
from keyrank.fusion.model import Model, batch_inputs, probabilities
from keyrank.fusion.rules.ubiquity import ubiquity_factors
from keyrank.fusion.weights import Weights
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Mentions, Scores
from keyrank.text.languages.language import Analysis, Language
from keyrank.text.terms.knowledge import term_knowledge


@dataclass(frozen=True, kw_only=True, eq=False)
class Fusion(Ranker):
    """A phrase scores the probability that a person would choose it. docs/fusion.md describes the method."""

    open_data: bool = False
    """Use the built-in model that was trained on openly licensed sets alone."""
    weights: Weights | None = None
    """Those that `keyrank.train` made, or None for the built-in ones of the extractor's style."""

    calibrated = True

    def __post_init__(self) -> None:
        checks.flag("open_data", self.open_data)
        if not isinstance(self.weights, Weights | None):
            raise ValueError("weights must be those of a model that keyrank.train made")

    @property
    def has_styles(self) -> bool:
        return self.weights is None

    @property
    def strict_nesting(self) -> bool:
        return self.weights is None or self.weights.strict_nesting

    def mentions(self, analysis: Analysis, max_words: int) -> Mentions:
        knowledge, grammar = term_knowledge(analysis.language), analysis.language.grammars["wide"]
        return find_candidates(analysis.tokens, analysis.words, analysis.keys, knowledge, grammar, max_words)

    def score(self, batch: Batch) -> Scores:
        model = self.model(batch.language, batch.style)
        inputs = batch_inputs(batch, model.priors)
        scores = probabilities(inputs, model, batch.keep_fragments, batch.keep_weak, batch.terms is None)
        return scores if batch.corpus is None else scores * ubiquity_factors(batch, batch.corpus)

    def model(self, language: Language, style: str) -> Model:
        return _model(self.weights or built_in_weights(style, self.open_data), kind_of(language), self.open_data)


@functools.lru_cache(maxsize=16)
def _model(weights: Weights, kind: int, open_data: bool) -> Model:
    return Model.of(weights, kind, built_in_priors(kind, open_data))


def with_open_data() -> Fusion:
    return Fusion(open_data=True)
