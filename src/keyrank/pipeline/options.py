"""The options of an extractor, checked once."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank.limits import MAX_WORDS
from keyrank.vocabulary.concepts import Vocabulary, checked_aliases

if TYPE_CHECKING:
    from keyrank.rankers.protocol import Scorer
    from keyrank.text.languages.language import Analyzer
    from keyrank.text.vectors.built_in import WordVectors

USUAL_MAX_WORDS = 5
PRESETS = ("paper",)
STYLES = ("phrases", "tags")
"""Those of `fusion`."""
OPINIONS = "opinions"


class UnchosenStyle(str):
    """The style of an extractor whose user named none, so that a summary may count in another."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Options:
    """docs/python.md describes each option at more length."""

    method: "str | Scorer" = "fusion"
    """A name from `keyrank methods`, or a ranker object."""
    style: str = UnchosenStyle(STYLES[0])
    """"phrases" for specific phrases, as a reader would mark them; "tags" for short, general, reusable terms;
    "opinions" for what the writer praises or complains of."""
    top_k: int = 10
    language: str = "auto"
    """An ISO code or English name, or "auto" to decide for each document."""
    coreference: Any = False
    """True, "fast", "contextual" or a resolver, to count a pronoun as a mention of what it stands for."""
    exclude: Iterable[str] = ()
    """Phrases never to return, in any variant."""
    stop_words: Iterable[str] = ()
    """Words that no phrase may contain."""
    vocabulary: Iterable[str] | Mapping[str, Iterable[str]] | None = None
    """The only terms to return, a mapping from each of them to its aliases, or what `read_vocabulary` gives."""
    seeds: Iterable[str] = ()
    """Words or phrases whose meaning the results should be near."""
    diversity: float = 0.0
    """From 0 to 1: how much a phrase loses for being like a better one."""
    min_score: float = 0.0
    min_words: int = 1
    max_words: int | None = None
    """None is 5, and no limit for the terms of a vocabulary or with a preset."""
    merge_acronyms: bool = True
    """Count an acronym that the text defines as a mention of its long form."""
    drop_nested: bool = True
    """Of two phrases, one of which mostly occurs inside the other, keep one."""
    skip_boilerplate: bool = True
    """Leave out greetings, signatures, footers, quoted replies, and the lines that `fit` found repeated."""
    vectors: "str | os.PathLike[str] | WordVectors | None" = None
    """A word2vec, GloVe or fastText file to use in place of the built-in vectors."""
    preset: str | None = None
    """"paper" selects Liang and Zaki's candidates and filter, and nothing else."""
    analyzer: "Analyzer | Any | None" = None
    """A spaCy pipeline, or another analyzer, in place of the built-in tagger."""

    def __post_init__(self) -> None:
        checked = {
            "style": self.style if type(self.style) is UnchosenStyle else checks.string("style", self.style).lower(),
            "skip_boilerplate": checks.flag("skip_boilerplate", self.skip_boilerplate),
            "top_k": checks.whole("top_k", self.top_k, 1),
            "language": checks.string("language", self.language),
            "exclude": checks.strings("exclude", self.exclude),
            "stop_words": checks.strings("stop_words", self.stop_words),
            "vocabulary": _vocabulary(self.vocabulary),
            "seeds": checks.strings("seeds", self.seeds),
            "diversity": checks.number("diversity", self.diversity),
            "min_score": checks.number("min_score", self.min_score),
            "min_words": checks.whole("min_words", self.min_words, 1, MAX_WORDS),
            "max_words": None if self.max_words is None else checks.whole("max_words", self.max_words, 1, MAX_WORDS),
            "merge_acronyms": checks.flag("merge_acronyms", self.merge_acronyms),
            "drop_nested": checks.flag("drop_nested", self.drop_nested),
        }
        vars(self).update(checked)
        if self.min_words > self.longest:
            raise ValueError(f"min_words ({self.min_words}) must not be above max_words ({self.longest})")
        if self.style not in (*STYLES, OPINIONS):
            raise ValueError(unknown("style", self.style, (*STYLES, OPINIONS)))
        if self.preset is not None and checks.string("preset", self.preset) not in PRESETS:
            raise ValueError(unknown("preset", self.preset, PRESETS))
        if not (self.vectors is None or isinstance(self.vectors, str | os.PathLike) or hasattr(self.vectors, "embed")):
            raise TypeError(f"vectors must be the path of a vector file, not {checks.shown(self.vectors)}")

    def changed(self) -> set[str]:
        """The names of the options that do not have their default."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name for field, value in values if value is not field.default and value != field.default}

    @property
    def longest(self) -> int:
        """The most words in a phrase that keyrank finds by itself."""
        return self.max_words or (MAX_WORDS if self.preset else USUAL_MAX_WORDS)


def _vocabulary(given: object) -> Vocabulary | dict[str, tuple[str, ...]] | None:
    return given if given is None or isinstance(given, Vocabulary) else checked_aliases(given)
