"""Train both styles as one network with the style as an input, then a version of each for every length of document."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

import keyrank
from keyrank.fusion.signals.finalists import FIRST_WIDTH, WIDTH
from keyrank.fusion.signals.priors import Keyphraseness, Priors
from keyrank.fusion.training import LabelledBatch, Schedule, first_examples, importance, joined, second_examples, steps
from keyrank.fusion.weights import LENGTHS, LONG, MEDIUM
from keyrank.learning.network import Network, layers_of
from keyrank.learning.optimizer import Examples, fit_network
from keyrank.pipeline.options import STYLES
from keyrank.text.languages.loading import load_language
from keyrank.text.terms.knowledge import term_knowledge
from keyrank.training import Example, labelled_batches
from training.fusion.keyphraseness import Counts, keyphraseness
from training.fusion.sets import FOLDS, SOURCES, THESES, Sets, folds_of, variations

FIRST, SECOND = (FIRST_WIDTH, 16, 16, 1), (WIDTH, 48, 16, 1)
STEPS, FIRST_DECAY, SECOND_DECAY = 10_000, 0.5, 1.5
STYLE_IMPORTANCE = 2
BY_LENGTH = Schedule(epochs=5, first_decay=10, second_decay=25)
UNSEEN_SHARE = 3
"""One batch in so many has the keyphraseness of the other sets alone, as a text from a new field would."""

Prepared = tuple[str, LabelledBatch, Priors]
"""A batch with the name of its set."""
Weighted = list[tuple[LabelledBatch, Priors]]


class Part(NamedTuple):
    """One fold of one set."""

    name: str
    fold: int
    batches: list[LabelledBatch]
    counts: Counts


def parts_of(sets: Sets) -> list[Part]:
    pipeline, draw, parts = keyrank.Extractor(language="en").pipeline, random.Random(0), []
    for name, documents in sets.items():
        folds = folds_of(name, documents)
        for fold in range(FOLDS):
            own = [document for document, its in zip(documents, folds, strict=True) if its == fold]
            batches = list(labelled_batches(pipeline, [Example(each.text, each.keyphrases) for each in own]))
            chosen = [phrase for each in own for phrase in each.keyphrases]
            counts = Counts.of(batches, chosen, SOURCES[name].style == "tags")
            parts.append(Part(name, fold, [*batches, *labelled_batches(pipeline, variations(name, own, draw))], counts))
    return parts


def counted(parts: Sequence[Part]) -> Keyphraseness:
    return keyphraseness([part.counts for part in parts if SOURCES[part.name].phrases or SOURCES[part.name].tags])


def priors_of(table: Keyphraseness) -> Priors:
    return Priors.of(term_knowledge(load_language("en")), table)


def with_priors(parts: Sequence[Part]) -> list[Prepared]:
    """Each batch with priors that were counted without its own documents."""

    def without(field: str, value: object) -> Priors:
        return priors_of(counted([part for part in parts if getattr(part, field) != value]))

    by_fold = {fold: without("fold", fold) for fold in {part.fold for part in parts}}
    by_set = {name: without("name", name) for name in {part.name for part in parts}}
    return [
        (part.name, batch, by_fold[part.fold] if (index + part.fold) % UNSEEN_SHARE else by_set[part.name])
        for part in parts
        for index, batch in enumerate(part.batches)
    ]


def fit_styles(batches: Sequence[Prepared], is_english: bool) -> dict[str, np.ndarray]:
    """For each style, a row of weights for each length of document."""
    weighed = importance(is_english)
    first = _fit_shared(
        lambda style: _first_examples(_weighted(batches, style, is_english)), FIRST, weighed, FIRST_DECAY
    )
    second = _fit_shared(
        lambda style: _second_examples(_weighted(batches, style, is_english), first[style]),
        SECOND,
        weighed,
        SECOND_DECAY,
    )
    return {
        style: np.stack(
            [
                _fine_tune(_weighted(batches, style, is_english, length), first[style], second[style], weighed)
                for length in range(LENGTHS)
            ]
        )
        for style in STYLES
    }


def _weighted(batches: Sequence[Prepared], style: str, is_english: bool, length: int | None = None) -> Weighted:
    """The batches that count for a style, with their sets' weights. Documents of another `length` weigh nothing."""
    weighted = []
    for name, labelled, priors in batches:
        weights = labelled.weights * SOURCES.get(name, THESES).weight(style, is_english)
        if length is not None:
            lengths = np.searchsorted([MEDIUM, LONG], np.diff(labelled.batch.tokens.offsets), "right")
            weights *= np.repeat(lengths == length, np.diff(labelled.batch.candidates.offsets))
        if weights.any():
            weighted.append((labelled._replace(weights=weights), priors))
    return weighted


def _first_examples(batches: Weighted) -> Iterator[Examples]:
    generator = np.random.default_rng(0)
    return (_counting(first_examples(labelled, priors, generator)) for labelled, priors in batches)


def _second_examples(batches: Weighted, first: np.ndarray) -> Iterator[Examples]:
    network = Network.of(np.tile(first, (LENGTHS, 1)), FIRST)
    return (_counting(second_examples(labelled, priors, network)) for labelled, priors in batches)


def _counting(examples: Examples) -> Examples:
    return Examples(*(column[examples.weights > 0] for column in examples))


def _fit_shared(
    examples_of: Callable[[str], Iterator[Examples]], sizes: tuple[int, ...], weighed: np.ndarray, decay: float
) -> dict[str, np.ndarray]:
    """Fit one network with the style's number as one more input. Each style's then has what that adds in its bias."""
    examples = joined(
        part._replace(rows=np.pad(part.rows, ((0, 0), (0, 1)), constant_values=number))
        for number, style in enumerate(STYLES)
        for part in examples_of(style)
    )
    wider, weighed = (sizes[0] + 1, *sizes[1:]), np.append(weighed[: sizes[0]], np.float32(STYLE_IMPORTANCE))
    inputs, *rest = layers_of(fit_network(examples, wider, None, weighed, STEPS, decay), wider)
    return {
        style: np.concatenate([part.ravel() for part in (inputs[:-2], inputs[-1] + number * inputs[-2], *rest)])
        for number, style in enumerate(STYLES)
    }


def _fine_tune(batches: Weighted, first: np.ndarray, second: np.ndarray, weighed: np.ndarray) -> np.ndarray:
    first = fit_network(
        joined(_first_examples(batches)), FIRST, first, weighed[:FIRST_WIDTH], 1000, BY_LENGTH.first_decay
    )
    examples = joined(_second_examples(batches, first))
    second = fit_network(
        examples, SECOND, second, weighed, min(steps(examples, BY_LENGTH), 1500), BY_LENGTH.second_decay
    )
    return np.concatenate([first, second])
