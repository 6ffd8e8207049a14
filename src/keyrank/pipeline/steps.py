"""The steps from a batch of texts to their keyphrases, wired as an extractor's options ask."""

import functools
import os
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from keyrank.coreference.linking import link_mentions
from keyrank.coreference.resolvers.registry import resolver_for
from keyrank.corpus.frequencies import Corpus
from keyrank.keyphrase import Keyphrase
from keyrank.limits import SECTION_CHARACTERS
from keyrank.pipeline.diversity import POOL, diversified
from keyrank.pipeline.filters import TermFilters
from keyrank.pipeline.one_call import ONE_CALL_OPTIONS, OneCall, Settings
from keyrank.pipeline.options import STYLES, Options
from keyrank.pipeline.results import keyphrases
from keyrank.pipeline.sections import rank_sections
from keyrank.pipeline.seeds import towards_seeds
from keyrank.rankers.ensemble import scores_of
from keyrank.rankers.fusion import Fusion
from keyrank.rankers.protocol import Batch, Ranker, as_ranker
from keyrank.rankers.ranking import (
    DROP_ALWAYS_NESTED,
    DROP_MOSTLY_NESTED,
    KEEP_NESTED,
    Ranking,
    best_phrases,
    normalized,
)
from keyrank.records import Mentions
from keyrank.text.detection.routing import route
from keyrank.text.languages.built_in import BuiltIn
from keyrank.text.languages.language import Analysis, Analyzer, Language
from keyrank.text.languages.names import language_code
from keyrank.text.vectors.built_in import WordVectors

Seeds = Sequence[Sequence[str]]
"""Those of each document."""
EVERYTHING = 2**31
MIN_SCORE = 1e-12


class Pipeline:
    """Holds nothing that a call changes but a cache of filters, so threads may share it."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.language = language_code(options.language)
        self.ranker = _ranker(options)
        self.resolver = resolver_for(options.coreference)
        self.analyzer = _analyzer(options)
        self.vectors = _vectors(options)
        if options.style != STYLES[0] and not self.ranker.has_styles:
            raise ValueError("style chooses among fusion's built-in models; other methods and trained models have none")
        self.top_k = min(options.top_k, EVERYTHING)
        self.nesting = _nesting(options, self.ranker)
        self.one_call = _one_call(options, self.ranker, self.top_k, self.nesting)
        self._filters: dict[Language, TermFilters] = {}

    def run(self, texts: Sequence[str], corpus: Corpus | None, seeds: Seeds | None = None) -> list[list[Keyphrase]]:
        results: list[list[Keyphrase]] = [[]] * len(texts)
        for language, indices in route(texts, self.language):
            if len(indices) == len(texts):
                return self._run(texts, language, corpus, seeds)
            own = [texts[index] for index in indices], language, corpus, seeds and [seeds[index] for index in indices]
            for index, found in zip(indices, self._run(*own), strict=True):
                results[index] = found
        return results

    def batches(self, texts: Sequence[str], corpus: Corpus | None) -> Iterator[tuple[Sequence[int], Batch]]:
        """The documents of each language, with their indices in `texts`."""
        for language, indices in route(texts, self.language):
            yield indices, self._prepare([texts[index] for index in indices], language, corpus)

    def rank(self, batch: Batch, seeds: Seeds | None = None) -> Ranking:
        if batch.corpus is None and self.ranker.needs_fit:
            raise ValueError("this method compares a document with a collection: call fit(texts) first")
        options, candidates = self.options, batch.candidates
        if seeds is None and options.seeds:
            seeds = [tuple(options.seeds)] * (len(candidates.offsets) - 1)
        if seeds:
            batch.keep_weak |= np.array([bool(own) for own in seeds])
        scores = scores_of(self.ranker, batch)
        if options.vocabulary is not None:  # A term that the user asked for is returned, whatever the ranker thinks.
            scores = np.fmax(scores, MIN_SCORE)
        is_calibrated = self.ranker.calibrated
        scores = normalized(candidates.offsets, scores, batch.eligible, is_calibrated)
        excluded_spans, size = self._filters[batch.language].excluded_spans(batch), len(batch.tokens.tag)
        if seeds and any(seeds):  # Seeds choose among the phrases that could be returned without them.
            everything = best_phrases(candidates, scores, EVERYTHING, 0.0, self.nesting, excluded_spans, size)
            survives = np.bincount(everything.phrase, minlength=len(scores)) > 0
            steered = towards_seeds(batch, scores * survives, seeds)
            scores = normalized(candidates.offsets, steered, survives, is_calibrated)
        wanted = self.top_k * POOL if options.diversity else self.top_k
        ranking = best_phrases(candidates, scores, wanted, options.min_score, self.nesting, excluded_spans, size)
        if options.diversity:
            return diversified(batch, ranking, options.diversity, self.top_k, options.min_score)
        return ranking

    def format_results(self, batch: Batch, ranking: Ranking) -> list[Keyphrase]:
        found, vocabulary = keyphrases(batch, ranking), self._filters[batch.language].vocabulary
        return found if vocabulary is None else vocabulary.relabel(found, batch.candidates, ranking.phrase)

    def _run(
        self, texts: Sequence[str], language: Language, corpus: Corpus | None, seeds: Seeds | None
    ) -> list[list[Keyphrase]]:
        if self.analyzer is None and max(map(len, texts), default=0) > SECTION_CHARACTERS:
            alone = ((text, seeds and seeds[index : index + 1]) for index, text in enumerate(texts))
            return [self._run_alone(text, language, corpus, own_seeds) for text, own_seeds in alone]
        one_call = None if corpus is not None or (seeds and any(seeds)) else self.one_call
        if one_call is not None and isinstance(language, BuiltIn) and one_call.takes(language):
            found, offsets = one_call.run(texts, language)
        else:
            batch = self._prepare(texts, language, corpus)
            ranking = self.rank(batch, seeds)
            found, offsets = self.format_results(batch, ranking), ranking.offsets
        return [found] if len(texts) == 1 else [found[start:end] for start, end in pairwise(offsets.tolist())]

    def _run_alone(self, text: str, language: Language, corpus: Corpus | None, seeds: Seeds | None) -> list[Keyphrase]:
        if len(text) <= SECTION_CHARACTERS:
            return self._run([text], language, corpus, seeds)[0]
        rank = functools.partial(self.rank, seeds=seeds)
        found = rank_sections(text, lambda part: self._prepare([part], language, corpus), rank, self.format_results)
        return [phrase for phrase in found if phrase.score >= self.options.min_score]

    def _prepare(self, texts: Sequence[str], language: Language, corpus: Corpus | None) -> Batch:
        if language not in self._filters:
            self._filters[language] = TermFilters(self.options, language)
        filters = self._filters[language]
        merge_acronyms = self.options.merge_acronyms and self.options.preset is None
        analysis = language.analyze(texts, self.analyzer)
        analysis = link_mentions(analysis, texts, self.resolver, merge_acronyms, filters.terms)
        is_stop = filters.mask_stop_words(analysis)
        candidates, eligible = filters.candidates(analysis, self._mentions, is_stop)
        read = analysis.text, analysis.tokens, analysis.words, analysis.keys, language
        has_vocabulary = filters.vocabulary is not None  # Its terms are subjects, which are most like tags.
        return Batch(
            *read,
            candidates=candidates,
            eligible=eligible,
            own_vectors=self.vectors,
            corpus=corpus,
            top_k=self.top_k,
            style="tags" if has_vocabulary else self.options.style,
            keep_fragments=has_vocabulary or self.nesting == KEEP_NESTED,
            keep_weak=np.full(len(texts), has_vocabulary),
        )

    def _mentions(self, analysis: Analysis) -> Mentions:
        longest, is_verbatim = self.options.longest, self.options.preset is not None
        proposed = self.ranker.mentions(analysis, longest)
        return analysis.language.chunks(analysis, longest, is_verbatim) if proposed is None else proposed


def _ranker(options: Options) -> Ranker:
    ranker = as_ranker(options.method, "method")
    if options.preset is None:
        return ranker
    from keyrank.rankers.paper import as_in_paper

    return as_in_paper(ranker)


def _nesting(options: Options, ranker: Ranker) -> int:
    """A term that the user listed is dropped only if it is always nested."""
    if not options.drop_nested:
        return KEEP_NESTED
    return DROP_MOSTLY_NESTED if ranker.strict_nesting and options.vocabulary is None else DROP_ALWAYS_NESTED


def _one_call(options: Options, ranker: Ranker, top_k: int, nesting: int) -> OneCall | None:
    """The one-call path, if it implements every option that the user has changed."""
    if type(ranker) is not Fusion or not options.changed() <= ONE_CALL_OPTIONS:
        return None
    settings = Settings(top_k, options.longest, options.min_score, options.merge_acronyms, nesting)
    if options.coreference is False:
        return OneCall(ranker, options.style, settings)
    from keyrank.pipeline.one_call_coreference import ResolvingOneCall

    return ResolvingOneCall(ranker, options.style, settings) if options.coreference in (True, "fast") else None


def _analyzer(options: Options) -> Analyzer | None:
    if options.analyzer is None or hasattr(options.analyzer, "analyze"):
        return options.analyzer
    from keyrank.text.spacy_analyzer import SpacyAnalyzer

    return SpacyAnalyzer(options.analyzer)


def _vectors(options: Options) -> WordVectors | None:
    if not isinstance(options.vectors, str | os.PathLike):
        return options.vectors
    from keyrank.text.vectors.file import load_vectors

    return load_vectors(options.vectors)
