"""The parts of a pipeline that its options choose. One that few users need is imported when it is chosen."""

import os
from typing import TYPE_CHECKING

from keyrank.pipeline.one_call import ONE_CALL_OPTIONS, OneCall, Settings
from keyrank.pipeline.options import OPINIONS, Options
from keyrank.rankers.fusion import Fusion
from keyrank.rankers.protocol import Ranker, as_ranker
from keyrank.rankers.ranking import DROP_ALWAYS_NESTED, DROP_MOSTLY_NESTED, KEEP_NESTED
from keyrank.text.languages.language import Analyzer
from keyrank.text.vectors.built_in import WordVectors

if TYPE_CHECKING:
    from keyrank.pipeline.opinions import OpinionSteps


def ranker_for(options: Options) -> Ranker:
    ranker = as_ranker(options.method, "method")
    if options.preset is None:
        return ranker
    from keyrank.rankers.paper import as_in_paper

    return as_in_paper(ranker)


def nesting_for(options: Options, ranker: Ranker) -> int:
    """A term that the user listed is dropped only if it is always nested."""
    if not options.drop_nested:
        return KEEP_NESTED
    return DROP_MOSTLY_NESTED if ranker.strict_nesting and options.vocabulary is None else DROP_ALWAYS_NESTED


def one_call_for(options: Options, ranker: Ranker, top_k: int, nesting: int) -> OneCall | None:
    """The one-call path, if it implements every option that the user has changed."""
    if type(ranker) is not Fusion or not options.changed() <= ONE_CALL_OPTIONS:
        return None
    settings = Settings(top_k, options.longest, options.min_score, options.merge_acronyms, nesting)
    if options.coreference is False:
        return OneCall(ranker, options.style, settings)
    from keyrank.pipeline.one_call_coreference import ResolvingOneCall

    return ResolvingOneCall(ranker, options.style, settings) if options.coreference in (True, "fast") else None


def opinions_for(options: Options, language: str, top_k: int) -> "OpinionSteps | None":
    if options.style != OPINIONS:
        return None
    from keyrank.pipeline.opinions import OpinionSteps

    return OpinionSteps(options, language, top_k)


def analyzer_for(options: Options) -> Analyzer | None:
    if options.analyzer is None or hasattr(options.analyzer, "analyze"):
        return options.analyzer
    from keyrank.text.spacy_analyzer import SpacyAnalyzer

    return SpacyAnalyzer(options.analyzer)


def vectors_for(options: Options) -> WordVectors | None:
    if not isinstance(options.vectors, str | os.PathLike):
        return options.vectors
    from keyrank.text.vectors.file import load_vectors

    return load_vectors(options.vectors)
