"""A stream of texts through a pipeline, in batches, where one bad text costs only its own results."""

import functools
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat, zip_longest
from typing import Any

from keyrank._util import checks
from keyrank._util.errors import OtherLanguageError
from keyrank._util.streams import batched, in_order
from keyrank.corpus.frequencies import Corpus
from keyrank.pipeline.steps import Pipeline
from keyrank.text.inputs import checked_text

ErrorHandler = Callable[[Exception], Any]


def stream_results(
    pipeline: Pipeline,
    corpus: Corpus | None,
    texts: Iterable[str],
    workers: int,
    seeds: Iterable[Iterable[str]] | None,
    on_error: ErrorHandler | None,
    *,
    defer: bool,
) -> Iterator[Any]:
    """As `Extractor.extract_many`. With `defer`, a text's results may be `Deferred`."""
    checks.several("texts", texts)
    checks.whole("workers", workers, 1)
    documents = zip(texts, repeat(None)) if seeds is None else _with_seeds(texts, seeds)
    batches = batched(documents, lambda document: len(document[0]) if isinstance(document[0], str) else 0)
    return _unpack(in_order(functools.partial(_attempt, pipeline, corpus, defer), batches, workers), on_error)


def _attempt(pipeline: Pipeline, corpus: Corpus | None, defer: bool, documents: list[tuple[Any, Any]]) -> list[Any]:
    """Each document's keyphrases or exception. A batch that fails is halved until the cause stands alone."""
    try:
        seeds = None if documents[0][1] is None else [seeds for _, seeds in documents]
        return pipeline.run([checked_text(text) for text, _ in documents], corpus, seeds, defer)
    except (TypeError, ValueError, ImportError) as error:
        if len(documents) == 1:
            return [error]
    half = len(documents) // 2
    return _attempt(pipeline, corpus, defer, documents[:half]) + _attempt(pipeline, corpus, defer, documents[half:])


def _with_seeds(texts: Iterable[str], seeds: object) -> Iterator[tuple[object, tuple[str, ...]]]:
    missing = object()
    for text, group in zip_longest(texts, checks.several("seeds", seeds, "lists, one a text"), fillvalue=missing):
        if text is missing or group is missing:
            raise ValueError("seeds must hold one list for each text")
        yield text, checks.strings("a text's seeds", group)


def _unpack(batches: Iterable[list[Any]], on_error: ErrorHandler | None) -> Iterator[Any]:
    for batch in batches:
        for result in batch:
            if not isinstance(result, Exception):
                yield result
            elif on_error is not None:
                yield on_error(result)
            elif isinstance(result, OtherLanguageError):  # One such review should not end a run over a million.
                warnings.warn(f"{result}, so it has no results", stacklevel=2)
                yield []
            else:
                raise result
