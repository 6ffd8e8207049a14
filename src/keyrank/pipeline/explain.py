"""Why a phrase was chosen: its signals, and its neighbours in the graph."""

from typing import NamedTuple

import numpy as np

from keyrank.fusion.model import batch_inputs, finalists
from keyrank.fusion.signals import finalists as finalist_signals
from keyrank.fusion.signals.phrases import NAMES, signals_of
from keyrank.graph.cooccurrence import cooccurrence
from keyrank.graph.similarity import phrase_vectors, word_vectors
from keyrank.keyphrase import Keyphrase
from keyrank.pipeline.results import keyphrases
from keyrank.pipeline.steps import Pipeline
from keyrank.rankers.fusion import Fusion
from keyrank.rankers.protocol import Batch
from keyrank.rankers.ranking import Ranking
from keyrank.records import Candidates, Ints, Mask, Scores

WINDOW = 10
NEIGHBOURS = 8
"""The most of each kind."""
LEAST_COSINE = 0.5


class Neighbour(NamedTuple):
    text: str
    key: str
    weight: float
    """How often the two occur within ten tokens, or the cosine of their vectors."""


class Explanation(NamedTuple):
    keyphrase: Keyphrase
    signals: dict[str, float]
    """By the names in docs/fusion.md. Counts and positions are binary logarithms."""
    cooccurring: list[Neighbour]
    """Strongest first, as is `similar`."""
    similar: list[Neighbour]


def explain(pipeline: Pipeline, batch: Batch) -> list[Explanation]:
    """Explain the results of a batch of one document."""
    ranking, phrases = pipeline.rank(batch), batch.candidates
    whole = _unnested(phrases)
    whole[ranking.phrase] = True
    edges = cooccurrence(phrases, WINDOW)
    has_vectors = batch.own_vectors is not None or batch.language.vectors is not None
    others = np.flatnonzero(whole).astype(np.int32)
    vectors = phrase_vectors(phrases, batch.tokens.word, word_vectors(batch), others) if has_vectors else None

    explanations = []
    found, described = pipeline.format_results(batch, ranking), _signals(pipeline, batch, ranking.phrase)
    for phrase, keyphrase, signals in zip(ranking.phrase, found, described, strict=True):
        is_other = whole & ~_overlapping(phrases, phrase)
        linked = np.concatenate([edges.target[edges.source == phrase], edges.source[edges.target == phrase]])
        cosines = np.zeros(len(whole))
        if vectors is not None:
            cosines[others] = vectors @ vectors[np.searchsorted(others, phrase)]
        cooccurring = _strongest(batch, np.bincount(linked, minlength=len(whole)) * is_other)
        similar = _strongest(batch, np.minimum(cosines, 1) * (is_other & (cosines >= LEAST_COSINE)))
        explanations.append(Explanation(keyphrase, signals, cooccurring, similar))
    return explanations


def _signals(pipeline: Pipeline, batch: Batch, chosen: Ints) -> list[dict[str, float]]:
    """What `fusion` reads. Its finalists have more signals than other phrases, and than those of other methods."""
    fusion = pipeline.ranker if isinstance(pipeline.ranker, Fusion) else Fusion()
    model = fusion.model(batch.language, batch.style)
    inputs = batch_inputs(batch, model.priors)
    rows = zip(chosen.tolist(), signals_of(inputs, chosen).tolist(), strict=True)
    signals = {phrase: dict(zip(NAMES, row, strict=True)) for phrase, row in rows}
    if fusion is pipeline.ranker:
        phrases, longer_rows = finalists(inputs, model.first)
        for phrase, row in zip(phrases.tolist(), longer_rows.tolist(), strict=True):
            signals[phrase] = dict(zip(finalist_signals.SCALARS, row, strict=False))
    return [signals[phrase] for phrase in chosen.tolist()]


def _unnested(phrases: Candidates) -> Mask:
    """The phrases that have a mention inside no other, so that neighbours are not fragments."""
    start, end = phrases.mentions.start, phrases.mentions.end
    is_longest = np.append(start[1:] != start[:-1], True)[: len(start)]
    reaches_on = end > np.maximum.accumulate(np.append(0, end))[:-1]
    return np.bincount(phrases.phrase[is_longest & reaches_on], minlength=len(phrases.first)) > 0


def _overlapping(phrases: Candidates, phrase: int) -> Mask:
    """The phrases whose every mention shares a token with one of `phrase`."""
    start, end = phrases.mentions.start, phrases.mentions.end
    own = phrases.phrase == phrase
    touches = np.append(0, end[own])[np.searchsorted(start[own], end)] > start
    return np.asarray(np.bincount(phrases.phrase[~touches], minlength=len(phrases.first)) == 0)


def _strongest(batch: Batch, weights: Scores) -> list[Neighbour]:
    linked = np.flatnonzero(weights)
    best = linked[np.argsort(-weights[linked], kind="stable")[:NEIGHBOURS]].astype(np.int32)
    formatted = keyphrases(batch, Ranking(np.array([0, len(best)], np.int32), best, weights[best].astype(np.float64)))
    return [Neighbour(each.text, each.key, each.score) for each in formatted]
