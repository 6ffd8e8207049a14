"""Teach the default method a team's own way of tagging."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from threadpoolctl import threadpool_limits

from keyrank._util import checks
from keyrank._util.streams import batched
from keyrank.extractor import Extractor
from keyrank.fusion.built_in import asset_digests, built_in_priors, built_in_weights, kind_of
from keyrank.fusion.training import LabelledBatch, Schedule, fit_model, importance
from keyrank.fusion.weights import KINDS
from keyrank.pipeline.options import STYLES
from keyrank.pipeline.steps import Pipeline
from keyrank.rankers.fusion import Fusion
from keyrank.rankers.protocol import Batch
from keyrank.text.detection.routing import route
from keyrank.text.inputs import checked_text

FINE_TUNING = Schedule(epochs=7, first_decay=10, second_decay=30)
MOST_COMPARED = 500
"""On how many documents the styles are compared."""


class Example(NamedTuple):
    text: str
    keyphrases: Sequence[str]
    weight: float = 1.0


def train(texts: Iterable[str], keyphrases: Iterable[Iterable[str]], **options: Any) -> Extractor:
    """An extractor whose `fusion` has learned from `texts` and a list of the right `keyphrases` for each.

    It starts from `method` if that is a trained `Fusion`, else from the built-in model of `style`, or without that of
    the style that finds the most of these keyphrases. Other options are those of `Extractor`. Texts without keyphrases
    are passed over, as not yet tagged.

    With a `vocabulary`, the keyphrases are its labels or URIs, and it learns to assign them, in the text or not.
    """
    pipeline = Extractor(**options).pipeline
    ranker = pipeline.ranker
    if pipeline.opinions is not None:
        raise ValueError("the style 'opinions' cannot be trained")
    if not isinstance(ranker, Fusion):
        raise ValueError("only the method 'fusion' can be trained, and without a preset")
    documents = [checked_text(text) for text in checks.several("texts", texts)]
    answers = [checks.strings("a text's keyphrases", own) for own in checks.several("keyphrases", keyphrases, "lists")]
    if len(documents) != len(answers):
        raise ValueError(f"there are {len(documents):,} texts but {len(answers):,} lists of keyphrases")
    examples = [Example(text, own) for text, own in zip(documents, answers, strict=True) if own]
    if not examples:
        raise ValueError("train needs at least one text with keyphrases")

    if options.get("vocabulary") is not None:
        from keyrank.training.subjects import train_vocabulary

        options["vocabulary"] = pipeline.options.vocabulary  # What was given may have been an iterator.
        with threadpool_limits(1, "blas"):
            return train_vocabulary([each.text for each in examples], [each.keyphrases for each in examples], options)
    if ranker.weights is not None:
        start = ranker.weights.for_current_signals()
    else:
        style = pipeline.options.style if "style" in options else best_style(examples, options)
        start = built_in_weights(style, ranker.open_data).for_current_signals()
    values = start.values.copy()
    by_kind: dict[int, list[Example]] = {}
    for language, indices in route([example.text for example in examples], pipeline.language):
        by_kind.setdefault(kind_of(language), []).extend(examples[index] for index in indices)
    with threadpool_limits(1, "blas"):  # The matrices are too small to gain from more threads.
        for kind, own in by_kind.items():
            if len(own) * 10 >= len(examples):  # A few stray documents do not retrain another language's model.
                batches = functools.partial(labelled_batches, pipeline, own)
                fit = functools.partial(fit_model, batches, built_in_priors(kind, ranker.open_data))
                sizes, weighed = (start.first, start.second), importance(KINDS[kind] == "english")
                values[kind] = [fit(sizes, each, weighed, FINE_TUNING) for each in values[kind]]
    weights = dataclasses.replace(start, values=values, assets=asset_digests(ranker.open_data))
    return Extractor(**{**options, "style": STYLES[0], "method": dataclasses.replace(ranker, weights=weights)})


def best_style(examples: Sequence[Example], options: dict[str, Any]) -> str:
    """The style whose built-in model has the most right phrases among its results."""
    sample = examples[:: -(-len(examples) // MOST_COMPARED)]

    def right(style: str) -> int:
        pipeline = Extractor(**{**options, "style": style}).pipeline
        batches = labelled_batches(pipeline, sample)
        return sum(int(each.labels[pipeline.rank(cast(Batch, each.batch)).phrase].sum()) for each in batches)

    return max(STYLES, key=right)


def labelled_batches(pipeline: Pipeline, examples: Iterable[Example]) -> Iterator[LabelledBatch]:
    for group in batched(examples, lambda example: len(example.text)):
        for indices, batch in pipeline.batches([example.text for example in group], None):
            keyphrases, weights = [list(group[i].keyphrases) for i in indices], [group[i].weight for i in indices]
            yield LabelledBatch.of(batch, keyphrases, weights)
