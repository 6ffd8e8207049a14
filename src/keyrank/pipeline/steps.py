"""The steps from a batch of texts to their keyphrases, wired as an extractor's options ask."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from keyrank._util.streams import batched, in_order
from keyrank.coreference.linking import link_mentions
from keyrank.coreference.resolvers.registry import resolver_for
from keyrank.corpus.frequencies import Corpus
from keyrank.keyphrase import Keyphrase
from keyrank.limits import SECTION_CHARACTERS
from keyrank.pipeline.diversity import POOL, diversified
from keyrank.pipeline.filters import TermFilters
from keyrank.pipeline.labels import SPARE_RESULTS, merged_by_label, with_labels
from keyrank.pipeline.options import STYLES, Options
from keyrank.pipeline.parts import analyzer_for, nesting_for, one_call_for, opinions_for, ranker_for, vectors_for
from keyrank.pipeline.predicates import add_predicates
from keyrank.pipeline.results import formatted, keyphrases
from keyrank.pipeline.sections import merge_sections, rank_sections, section_edges
from keyrank.pipeline.seeds import towards_seeds
from keyrank.rankers.ensemble import scores_of
from keyrank.rankers.fusion import Fusion
from keyrank.rankers.protocol import Batch
from keyrank.rankers.ranking import (
    KEEP_NESTED,
    Ranking,
    best_phrases,
    normalized,
)
from keyrank.records import NO_MENTIONS, Mentions, Scores
from keyrank.text.boilerplate import message_of
from keyrank.text.boilerplate.template import Template
from keyrank.text.detection.routing import route
from keyrank.text.labels.labeller import Labeller, labeller_for
from keyrank.text.languages.built_in import BuiltIn
from keyrank.text.languages.language import Analysis, Language
from keyrank.text.languages.names import language_code
from keyrank.vocabulary.concepts import Vocabulary

if TYPE_CHECKING:
    from keyrank.pipeline.assignment import AssignmentSteps

Seeds = Sequence[Sequence[str]]
"""Those of each document."""
EVERYTHING = 2**31
MIN_SCORE = 1e-12
NO_STEERING = "a trained vocabulary takes no seeds or diversity"


class Pipeline:
    """Holds nothing that a call changes but a cache of filters, so threads may share it."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.language = language_code(options.language)
        self.ranker = ranker_for(options)
        self.resolver = resolver_for(options.coreference)
        self.analyzer = analyzer_for(options)
        self.vectors = vectors_for(options)
        if options.style != STYLES[0] and not self.ranker.has_styles:
            raise ValueError("style chooses among fusion's built-in models; other methods and trained models have none")
        self.top_k = min(options.top_k, EVERYTHING)
        self.nesting = nesting_for(options, self.ranker)
        self.one_call = one_call_for(options, self.ranker, self.top_k, self.nesting)
        self.opinions = opinions_for(options, self.language, self.top_k)
        self.has_predicates = self.ranker.has_styles and options.style == STYLES[0] and options.vocabulary is None
        self.assigner = options.vocabulary.assigner if isinstance(options.vocabulary, Vocabulary) else None
        if self.assigner is not None and (options.seeds or options.diversity):
            raise ValueError(NO_STEERING)
        self._assignments: dict[Language, AssignmentSteps] = {}
        self._filters: dict[Language, TermFilters] = {}

    def messages(self, texts: Sequence[str], corpus: Corpus | None) -> Sequence[str]:
        """The texts with their boilerplate blanked."""
        if self.options.preset is not None:
            return texts
        skips, template = self.options.skip_boilerplate, None if corpus is None else corpus.template
        return [message_of(text, skips, template) for text in texts]

    def run(
        self, texts: Sequence[str], corpus: Corpus | None, seeds: Seeds | None = None, defer: bool = False
    ) -> list[Any]:
        """Each text's results, or an `OtherLanguageError`. With `defer`, results may be `Deferred`."""
        texts = self.messages(texts, corpus)
        results: list[Any] = [[]] * len(texts)
        for language, indices in route(texts, self.language):
            if len(indices) == len(texts):
                return self._run(texts, language, corpus, seeds, defer)
            own = [texts[index] for index in indices], language, corpus, seeds and [seeds[index] for index in indices]
            for index, found in zip(indices, self._run(*own, defer), strict=True):
                results[index] = found
        return results

    def batches(self, texts: Sequence[str], corpus: Corpus | None) -> Iterator[tuple[Sequence[int], Batch]]:
        """The documents of each language, with their indices in `texts`."""
        texts = self.messages(texts, corpus)
        for language, indices in route(texts, self.language):
            yield indices, self._prepare([texts[index] for index in indices], language, corpus)

    def corpus_of(self, texts: Iterable[str], template: Template, workers: int) -> Corpus:
        groups = batched(map(template.blank, texts) if template and self.options.skip_boilerplate else texts, len)
        prepared = in_order(lambda group: list(self.batches(group, None)), groups, workers)
        corpus = Corpus.of((batch for parts in prepared for _, batch in parts), self.ranker.keeps)
        corpus.template = template
        return corpus

    def scores(self, batch: Batch) -> Scores:
        """In (0, 1] for each phrase that may be returned, and 0 for any other."""
        if batch.corpus is None and self.ranker.needs_fit:
            raise ValueError("this method compares a document with a collection: call fit(texts) first")
        offsets, is_calibrated = batch.candidates.offsets, self.ranker.calibrated
        scores, vocabulary = scores_of(self.ranker, batch), self._filters[batch.language].vocabulary
        if vocabulary is not None and batch.terms is not None:  # A listed term is returned, whatever the ranker thinks.
            scores = normalized(offsets, np.fmax(scores, MIN_SCORE), batch.eligible, is_calibrated)
            scores = vocabulary.supported(offsets, batch.terms.concept, scores, is_calibrated)
        return normalized(offsets, scores, batch.eligible, is_calibrated)

    def rank(self, batch: Batch, seeds: Seeds | None = None, spare: int = 0) -> Ranking:
        options, candidates, is_calibrated = self.options, batch.candidates, self.ranker.calibrated
        if seeds is None and options.seeds:
            seeds = [tuple(options.seeds)] * (len(candidates.offsets) - 1)
        if seeds:
            batch.keep_weak |= np.array([bool(own) for own in seeds])
        scores = self.scores(batch)
        excluded_spans, size = self._filters[batch.language].excluded_spans(batch), len(batch.tokens.tag)
        if seeds and any(seeds):  # Seeds choose among the phrases that could be returned without them.
            everything = best_phrases(candidates, scores, EVERYTHING, 0.0, self.nesting, excluded_spans, size)
            survives = np.bincount(everything.phrase, minlength=len(scores)) > 0
            steered = towards_seeds(batch, scores * survives, seeds)
            scores = normalized(candidates.offsets, steered, survives, is_calibrated)
        wanted = self.top_k * POOL if options.diversity else self.top_k + spare
        ranking = best_phrases(candidates, scores, wanted, options.min_score, self.nesting, excluded_spans, size)
        if options.diversity:
            return diversified(batch, ranking, options.diversity, self.top_k + spare, options.min_score)
        return ranking

    def format_results(self, batch: Batch, ranking: Ranking) -> list[Keyphrase]:
        """The results of all documents, end to end."""
        return list(chain.from_iterable(self._lists(batch, ranking)))

    def _lists(self, batch: Batch, ranking: Ranking) -> list[list[Keyphrase]]:
        if (labeller := self._labeller(batch.language)) is not None:
            found = with_labels(keyphrases(batch, ranking), batch, ranking, labeller)
            return [found[start:end] for start, end in pairwise(ranking.offsets.tolist())]
        arrays, vocabulary = formatted(batch, batch.candidates, ranking), self._filters[batch.language].vocabulary
        if vocabulary is None or batch.terms is None:
            return arrays.lists()
        return arrays.lists(batch.terms.concept[ranking.phrase], vocabulary.fields)

    def _labeller(self, language: Language) -> Labeller | None:
        return labeller_for(language.code) if self.options.vocabulary is None else None

    def _run(
        self, texts: Sequence[str], language: Language, corpus: Corpus | None, seeds: Seeds | None, defer: bool = False
    ) -> list[Any]:
        has_seeds = bool(seeds and any(seeds))
        if has_seeds and (self.opinions or self.assigner):
            raise ValueError("the style 'opinions' does not take seeds" if self.opinions else NO_STEERING)
        if self.opinions is not None:
            return self.opinions.run(texts, language)
        if self.analyzer is None and max(map(len, texts), default=0) > SECTION_CHARACTERS:
            alone = ((text, seeds and seeds[index : index + 1]) for index, text in enumerate(texts))
            return [self._run_alone(text, language, corpus, own_seeds) for text, own_seeds in alone]
        if self.options.vocabulary is not None or self._labeller(language) is not None:
            return self._run_labelled(self._prepare(texts, language, corpus), seeds)
        one_call = None if corpus is not None or has_seeds else self.one_call
        if one_call is not None and isinstance(language, BuiltIn) and one_call.takes(language):
            arrays = one_call.run(texts, language)
        else:
            batch = self._prepare(texts, language, corpus)
            arrays = formatted(batch, batch.candidates, self.rank(batch, seeds))
        results = arrays.deferred() if defer else arrays.lists()
        if not all(results) and self.has_predicates and language.code == "en":
            add_predicates(results, texts, language, self.filters(language), self.top_k)
        return results

    def _run_labelled(self, batch: Batch, seeds: Seeds | None) -> list[list[Keyphrase]]:
        """For results whose labels are a vocabulary's terms or dictionary forms."""
        if self.assigner is not None:
            return self._assignment(batch.language).run(batch, self.scores(batch))
        if self.options.vocabulary is not None:
            return self._lists(batch, self.rank(batch, seeds))
        return [merged_by_label(own, self.top_k) for own in self._lists(batch, self.rank(batch, seeds, SPARE_RESULTS))]

    def filters(self, language: Language) -> TermFilters:
        if language not in self._filters:
            self._filters[language] = TermFilters(self.options, language)
        return self._filters[language]

    def _assignment(self, language: Language) -> "AssignmentSteps":
        if language not in self._assignments:
            from keyrank.pipeline.assignment import AssignmentSteps

            filters = self.filters(language)
            assert self.assigner is not None and filters.vocabulary is not None
            self._assignments[language] = AssignmentSteps(self.assigner, filters.vocabulary, filters, self.top_k)
        return self._assignments[language]

    def _run_alone(self, text: str, language: Language, corpus: Corpus | None, seeds: Seeds | None) -> list[Keyphrase]:
        if len(text) <= SECTION_CHARACTERS:
            return cast(list[Keyphrase], self._run([text], language, corpus, seeds)[0])
        if self.assigner is not None:
            parts = (
                (start, text[start:end]) for start, end in pairwise(section_edges(text, SECTION_CHARACTERS * 9 // 10))
            )
            found = merge_sections(
                ((at, self._run([part], language, corpus, seeds)[0]) for at, part in parts), self.top_k
            )
        else:
            rank = functools.partial(self.rank, seeds=seeds)
            found = rank_sections(text, lambda part: self._prepare([part], language, corpus), rank, self.format_results)
        return [phrase for phrase in found if phrase.score >= self.options.min_score]

    def _prepare(self, texts: Sequence[str], language: Language, corpus: Corpus | None) -> Batch:
        filters = self.filters(language)
        merge_acronyms = self.options.merge_acronyms and self.options.preset is None
        analysis = language.analyze(texts, self.analyzer)
        analysis = link_mentions(analysis, texts, self.resolver, merge_acronyms, filters.terms)
        is_stop = filters.mask_stop_words(analysis)
        candidates, eligible, terms = filters.candidates(analysis, self._mentions, is_stop)
        read = analysis.text, analysis.tokens, analysis.words, analysis.keys, language
        has_vocabulary = filters.vocabulary is not None  # Its terms are subjects, which are most like tags.
        return Batch(
            *read,
            candidates=candidates,
            eligible=eligible,
            own_vectors=self.vectors,
            corpus=corpus,
            top_k=self.top_k,
            style="tags" if has_vocabulary or self.opinions else self.options.style,
            keep_fragments=has_vocabulary or self.nesting == KEEP_NESTED,
            keep_weak=np.zeros(len(texts), np.bool_),
            terms=terms,
        )

    def _mentions(self, analysis: Analysis) -> Mentions:
        if self.options.vocabulary is not None and isinstance(self.ranker, Fusion):  # It ranks terms better alone.
            return Mentions(np.zeros(len(analysis.tokens.offsets), np.int32), NO_MENTIONS.start, NO_MENTIONS.end)
        longest, is_verbatim = self.options.longest, self.options.preset is not None
        proposed = self.ranker.mentions(analysis, longest)
        return analysis.language.chunks(analysis, longest, is_verbatim) if proposed is None else proposed
