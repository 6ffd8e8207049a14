"""What a ranker is given, and everything that it may offer."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol, cast, runtime_checkable

from keyrank._util import checks
from keyrank.corpus.frequencies import Corpus
from keyrank.rankers.registry import ranker_named
from keyrank.records import Mask, Mentions, Scores
from keyrank.text.batch import CandidateBatch
from keyrank.text.languages.language import Analysis
from keyrank.vocabulary.subjects import Found


@dataclass(slots=True)
class Batch(CandidateBatch):
    """Analysed documents with their candidate phrases, and what else a ranker may draw on."""

    corpus: Corpus | None
    """What `fit` learned."""
    top_k: int
    style: str
    keep_fragments: bool
    """Whether a piece of a longer phrase needs a score too, as with a vocabulary."""
    keep_weak: Mask
    """For each document, whether a phrase that is too unlikely to list needs a score too, as with seeds."""
    terms: Found | None = None
    """Which phrases are those of the vocabulary."""


@runtime_checkable
class Scorer(Protocol):
    """The least that a user's own ranker must have."""

    def score(self, batch: Batch) -> Scores:
        """A number for each of `batch.candidates`. Higher is better, and a phrase at 0 or below is not returned."""
        ...


class Ranker(Scorer, Protocol):
    """Scores candidate phrases. Only `score` is required: the other members have these defaults."""

    @property
    def calibrated(self) -> bool:
        """Whether the scores are probabilities, which are then not divided by the document's best."""
        return False

    @property
    def needs_fit(self) -> bool:
        """Whether it cannot work without `batch.corpus`."""
        return False

    @property
    def has_styles(self) -> bool:
        """Whether its scores depend on `batch.style`."""
        return False

    @property
    def strict_nesting(self) -> bool:
        """Whether `drop_nested` also drops a phrase that mostly, and not only always, occurs inside another result."""
        return False

    @property
    def keeps(self) -> Collection[str]:
        """What `fit` must keep beyond document frequencies: the "documents", and the "links" between them."""
        return ()

    def mentions(self, analysis: Analysis, max_words: int) -> Mentions | None:
        """Its own candidates, or None for the usual runs of adjectives and nouns."""
        return None


def as_ranker(given: object, name: str) -> Ranker:
    """The ranker for a method's name or an object, which was passed as the argument `name`."""
    if isinstance(given, str):
        given = ranker_named(given)
    if isinstance(given, type) or not isinstance(given, Scorer):
        raise TypeError(f"{name} must be a name or a ranker object, not {checks.shown(given)}")
    return cast(Ranker, given if Ranker in type(given).__mro__ else _WithDefaults(given))


class _WithDefaults:
    """A user's object that does not inherit from `Ranker`, with the defaults for the members that it lacks."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self.scorer, name)
        except AttributeError:
            return getattr(Ranker, name).__get__(self)
