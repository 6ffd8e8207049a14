"""Teach the default method a team's own way of tagging."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from keyrank._util import checks
from keyrank._util.streams import batched
from keyrank.extractor import Extractor
from keyrank.fusion.training import LabelledBatch, Schedule, fit_model
from keyrank.pipeline.steps import Pipeline
from keyrank.rankers.fusion import KINDS, Fusion, built_in_weights, kind_of
from keyrank.text.detection.routing import route
from keyrank.text.inputs import checked_text

FINE_TUNING = Schedule(epochs=7, first_decay=10, second_decay=30)


class Example(NamedTuple):
    text: str
    keyphrases: Sequence[str]
    weight: float = 1.0


def train(texts: Iterable[str], keyphrases: Iterable[Iterable[str]], **options: Any) -> Extractor:
    """An extractor whose `fusion` has learned from `texts` and a list of the right `keyphrases` for each.

    It starts from the built-in model, or from `method` if that is a trained `Fusion`. Other options are those of
    `Extractor`. Texts without keyphrases are passed over, as not yet tagged.
    """
    pipeline = Extractor(**options).pipeline
    if not isinstance(pipeline.ranker, Fusion):
        raise ValueError("only the method 'fusion' can be trained, and without a preset")
    documents = [checked_text(text) for text in checks.several("texts", texts)]
    answers = [checks.strings("a text's keyphrases", own) for own in checks.several("keyphrases", keyphrases, "lists")]
    if len(documents) != len(answers):
        raise ValueError(f"there are {len(documents):,} texts but {len(answers):,} lists of keyphrases")
    examples = [Example(text, own) for text, own in zip(documents, answers, strict=True) if own]
    if not examples:
        raise ValueError("train needs at least one text with keyphrases")

    weights = np.array(built_in_weights() if pipeline.ranker.weights is None else pipeline.ranker.weights)
    by_kind: dict[int, list[Example]] = {}
    for language, indices in route([example.text for example in examples], pipeline.language):
        by_kind.setdefault(kind_of(language), []).extend(examples[index] for index in indices)
    with threadpool_limits(1, "blas"):  # The matrices are too small to gain from more threads.
        for kind, own in by_kind.items():
            if len(own) * 10 >= len(examples):  # A few stray documents do not retrain another language's model.
                taught = functools.partial(labelled_batches, pipeline, own)
                weights[kind] = [
                    fit_model(taught, start, KINDS[kind] == "english", FINE_TUNING) for start in weights[kind]
                ]
    return Extractor(**{**options, "method": Fusion(weights=weights)})


def labelled_batches(pipeline: Pipeline, examples: Iterable[Example]) -> Iterator[LabelledBatch]:
    for group in batched(examples, lambda example: len(example.text)):
        for indices, batch in pipeline.batches([example.text for example in group], None):
            yield LabelledBatch.of(
                batch, [list(group[i].keyphrases) for i in indices], [group[i].weight for i in indices]
            )
