"""The steps from a batch of texts to their keyphrases, wired as an extractor's options ask."""

import os
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from keyrank.batch import Batch
from keyrank.controls import Controls
from keyrank.coreference import link_mentions, resolver_for
from keyrank.corpus import Corpus
from keyrank.express import Express, Settings
from keyrank.keyphrase import Keyphrase
from keyrank.methods import ranker_named
from keyrank.options import Options
from keyrank.rankers import Ranker
from keyrank.rankers.fusion import Fusion
from keyrank.rankers.lists import scores_of
from keyrank.records import Mentions
from keyrank.results import keyphrases
from keyrank.select import Ranking, best_phrases, normalized
from keyrank.steer import POOL, diversified, towards_seeds
from keyrank.text.language import Analysis, Analyzer, BuiltIn, Language
from keyrank.text.routing import language_code, route
from keyrank.text.vectors import WordVectors

Seeds = Sequence[Sequence[str]]
"""Those of each document."""
EVERYTHING = 2**31
FAINTEST = 1e-12


class Pipeline:
    """Holds nothing that a call changes but a cache of controls, so threads may share it."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.language = language_code(options.language)
        self.ranker = _ranker(options)
        self.resolver = resolver_for(options.coreference)
        self.analyzer = _analyzer(options)
        self.vectors = _vectors(options)
        self.top_k = min(options.top_k, EVERYTHING)
        self._express = _express(options, self.ranker, self.top_k)
        self._controls: dict[Language, Controls] = {}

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
        if batch.corpus is None and getattr(self.ranker, "needs_fit", False):
            raise ValueError("this method compares a document with a collection: call fit(texts) first")
        options, candidates = self.options, batch.candidates
        scores = scores_of(self.ranker, batch)
        if options.vocabulary is not None:  # A term that the user asked for is returned, whatever the ranker thinks.
            scores = np.fmax(scores, FAINTEST)
        is_calibrated = getattr(self.ranker, "calibrated", False)
        scores = normalized(candidates.offsets, scores, batch.eligible, is_calibrated)
        if seeds is None and options.seeds:
            seeds = [tuple(options.seeds)] * (len(candidates.offsets) - 1)
        shadows, size = self._controls[batch.language].shadows(batch), len(batch.tokens.tag)
        if seeds and any(seeds):  # Seeds choose among the phrases that could be returned without them.
            everything = best_phrases(candidates, scores, EVERYTHING, 0.0, options.drop_nested, shadows, size)
            survives = np.bincount(everything.phrase, minlength=len(scores)) > 0
            steered = towards_seeds(batch, scores * survives, seeds)
            scores = normalized(candidates.offsets, steered, survives, is_calibrated)
        wanted = self.top_k * POOL if options.diversity else self.top_k
        ranking = best_phrases(candidates, scores, wanted, options.min_score, options.drop_nested, shadows, size)
        if options.diversity:
            return diversified(batch, ranking, options.diversity, self.top_k, options.min_score)
        return ranking

    def spell(self, batch: Batch, ranking: Ranking) -> list[Keyphrase]:
        found, vocabulary = keyphrases(batch, ranking), self._controls[batch.language].vocabulary
        return found if vocabulary is None else vocabulary.relabel(found, batch.candidates, ranking.phrase)

    def _run(
        self, texts: Sequence[str], language: Language, corpus: Corpus | None, seeds: Seeds | None
    ) -> list[list[Keyphrase]]:
        express = None if seeds and any(seeds) else self._express
        if express is not None and isinstance(language, BuiltIn) and express.takes(language):
            found, offsets = express.run(texts, language)
        else:
            batch = self._prepare(texts, language, corpus)
            ranking = self.rank(batch, seeds)
            found, offsets = self.spell(batch, ranking), ranking.offsets
        return [found] if len(texts) == 1 else [found[start:end] for start, end in pairwise(offsets.tolist())]

    def _prepare(self, texts: Sequence[str], language: Language, corpus: Corpus | None) -> Batch:
        if language not in self._controls:
            self._controls[language] = Controls(self.options, language)
        controls = self._controls[language]
        merge_acronyms = self.options.merge_acronyms and self.options.preset is None
        analysis = language.analyze(texts, self.analyzer)
        analysis = link_mentions(analysis, texts, self.resolver, merge_acronyms, controls.terms)
        is_stop = controls.mask_stop_words(analysis)
        candidates, eligible = controls.candidates(analysis, self._mentions(analysis), is_stop)
        read = analysis.text, analysis.tokens, analysis.words, analysis.keys, language
        return Batch(*read, candidates, eligible, self.vectors, corpus, self.top_k)

    def _mentions(self, analysis: Analysis) -> Mentions:
        longest, is_verbatim = self.options.longest, self.options.preset is not None
        if hasattr(self.ranker, "mentions"):
            proposed: Mentions = self.ranker.mentions(analysis, longest)
            return proposed
        return analysis.language.chunks(analysis, longest, is_verbatim)


def _ranker(options: Options) -> Ranker:
    ranker = ranker_named(options.method) if isinstance(options.method, str) else options.method
    if options.preset is None:
        return ranker
    from keyrank.rankers.paper import as_in_paper

    return as_in_paper(ranker)


def _express(options: Options, ranker: Ranker, top_k: int) -> Express | None:
    """The shorter way, if the options need nothing that it leaves out."""
    lists = options.exclude, options.stop_words, options.seeds
    others = options.vocabulary, options.max_words, options.analyzer
    is_plain = not (any(lists) or options.diversity or options.min_words > 1)
    if not (type(ranker) is Fusion and is_plain and all(each is None for each in others)):
        return None
    settings = Settings(top_k, options.longest, options.min_score, options.merge_acronyms, options.drop_nested)
    if options.coreference is False:
        return Express(ranker, settings)
    from keyrank.express.resolving import ResolvingExpress

    return ResolvingExpress(ranker, settings) if options.coreference in (True, "fast") else None


def _analyzer(options: Options) -> Analyzer | None:
    if options.analyzer is None or hasattr(options.analyzer, "analyze"):
        return options.analyzer
    from keyrank.text.spacy_analyzer import SpacyAnalyzer

    return SpacyAnalyzer(options.analyzer)


def _vectors(options: Options) -> WordVectors | None:
    if not isinstance(options.vectors, str | os.PathLike):
        return options.vectors
    from keyrank.text.vector_file import load_vectors

    return load_vectors(options.vectors)
