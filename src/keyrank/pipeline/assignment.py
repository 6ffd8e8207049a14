"""The steps of a trained vocabulary, which follow those that find its names in the text."""

from itertools import pairwise

import numpy as np

from keyrank.compiled.sparse import Sparse
from keyrank.keyphrase import Keyphrase
from keyrank.pipeline.filters import TermFilters
from keyrank.pipeline.results import keyphrases
from keyrank.rankers.protocol import Batch
from keyrank.rankers.ranking import KEEP_NESTED, Ranking, best_phrases
from keyrank.records import NO_MENTIONS, Ints, Mask, Mentions, Scores
from keyrank.text.meaning import meanings_of
from keyrank.text.phrases.candidates import group
from keyrank.vocabulary.assignment.model import Assigner
from keyrank.vocabulary.assignment.shortlist import Labels
from keyrank.vocabulary.assignment.texts import Texts, bags_of
from keyrank.vocabulary.subjects import Subjects

LEAST_PROBABILITY = 0.01


def read_texts(batch: Batch, scores: Scores, subjects: Subjects, width: int, has_meaning: bool) -> tuple[Texts, Ints]:
    """Also gives the phrase of each named concept. `scores` are those of the phrases."""
    assert batch.terms is not None
    candidates, tokens, size = batch.candidates, batch.tokens, len(batch.tokens.offsets) - 1
    phrases = np.flatnonzero(scores > 0)
    places, own = subjects.senses.places(batch.terms.name[phrases])
    phrase, concept = phrases[own], subjects.owner[subjects.senses.column[places]]
    document, is_other = (
        np.searchsorted(candidates.offsets, phrase, "right") - 1,
        concept != batch.terms.concept[phrase],
    )
    distinct = np.argsort(is_other, kind="stable")
    distinct = distinct[np.unique((document << 32 | concept)[distinct], return_index=True)[1]]
    order = distinct[np.lexsort((-scores[phrase[distinct]], document[distinct]))]
    phrase, concept, document = phrase[order], concept[order], document[order]
    score, start = scores[phrase], candidates.mentions.start[candidates.first[phrase]]
    signals = [
        *(np.ones(len(score)), score, np.log1p(score * 1e4), np.log(candidates.count[phrase])),
        *(np.log1p(start - tokens.offsets[document]), tokens.sentence[start] == 0, is_other[order]),
    ]
    meaning = None
    if has_meaning and width:
        meaning = meanings_of(batch) if batch.terms.meanings is None else batch.terms.meanings
    return Texts(
        bags_of(tokens, batch.words.traits, batch.keys),
        np.zeros((size, width), np.float32) if meaning is None else meaning,
        Sparse.of(size, document, concept, 1),
        np.ascontiguousarray(np.array(signals, np.float32).T),
    ), phrase.astype(np.int32)


class AssignmentSteps:
    """For the documents of one language."""

    def __init__(self, assigner: Assigner, subjects: Subjects, filters: TermFilters, top_k: int) -> None:
        self.assigner, self.subjects, self.top_k = assigner, subjects, top_k
        self.least = max(filters.options.min_score, LEAST_PROBABILITY)
        self.has_meaning, self.width = subjects.language.code == assigner.language, len(assigner.index.mean)
        self.labels = Labels.of(subjects, self.width, self.has_meaning)
        self.is_allowed = _allowed(subjects, filters)

    def run(self, batch: Batch, scores: Scores) -> list[list[Keyphrase]]:
        texts, phrases = read_texts(batch, scores, self.subjects, self.width, self.has_meaning)
        listed, probability = self.assigner.probabilities(texts, self.labels)
        choices, probability = batch.candidates._replace(offsets=listed.offsets), probability.round(6)
        probability *= self.is_allowed[listed.concept]
        best = best_phrases(choices, probability, self.top_k, self.least, KEEP_NESTED, NO_MENTIONS, 0)
        named = listed.named[best.phrase]
        offsets = np.append(0, np.cumsum(named >= 0))[best.offsets].astype(np.int32)
        in_text = iter(keyphrases(batch, Ranking(offsets, phrases[named[named >= 0]], best.score[named >= 0])))
        found, fields = [], self.subjects.fields
        chosen = zip(listed.concept[best.phrase].tolist(), best.score.tolist(), named.tolist(), strict=True)
        for concept, score, place in chosen:
            label, key, uri = fields[3 * concept : 3 * concept + 3]
            own = next(in_text) if place >= 0 else None
            text, spans = (own.text, own.spans) if own else (label, ())
            found.append(tuple.__new__(Keyphrase, (text, label, score, key, spans, uri)))
        return [found[start:end] for start, end in pairwise(best.offsets.tolist())]


def _allowed(subjects: Subjects, filters: TermFilters) -> Mask:
    """The concepts that have no excluded name, and whose labels the stop words and the limits on words let through."""
    size = len(subjects.labels)
    if not filters.options.changed() & {"exclude", "stop_words", "min_words", "max_words"}:
        return np.ones(size, np.bool_)
    read = subjects.language.analyze([text if text.strip() else "-" for text in [*subjects.texts, *subjects.labels]])
    edges = read.tokens.offsets
    names = group(Mentions(np.arange(len(edges), dtype=np.int32), edges[:-1], edges[1:]), read.tokens, read.keys)
    is_allowed = filters.allowed(read, names, filters.mask_stop_words(read))[:size]
    is_allowed[np.append(subjects.owner, np.arange(size))[filters.is_excluded(read, names)]] = False
    return is_allowed
