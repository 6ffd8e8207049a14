"""Documents through an extractor, as every command that extracts does it."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from keyrank.cli.inputs import Failures
from keyrank.cli.messages import say
from keyrank.io import Document
from keyrank.io.writers import Result
from keyrank.limits import MAX_CHARACTERS

if TYPE_CHECKING:
    from keyrank.collection.rows import Reader
    from keyrank.extractor import Extractor

_BETWEEN_SEEDS = re.compile(r"[;,\n]")


def fit_if_needed(extractor: "Extractor", documents: Iterable[Document], workers: int) -> Iterable[Document]:
    """Fit a corpus method that has no corpus on the inputs, which are then held in memory, and give them back."""
    if not extractor.needs_fit:
        return documents
    documents = list(documents)
    texts = [document.text for document in documents if not document.error and len(document.text) <= MAX_CHARACTERS]
    say(f"this method needs a corpus and no --model has one, so it is fitted on the {len(texts):,} input documents")
    extractor.fit(texts, workers=workers)
    return documents


def extract_documents(
    extractor: "Extractor",
    documents: Iterable[Document],
    failures: Failures,
    workers: int,
    seed_column: str | None = None,
    *,
    defer: bool = False,
) -> Iterator[Result]:
    """Pair each document with its keyphrases, in order. One that fails is reported, and keeps its place.

    With `defer`, the keyphrases are for `keyphrase_array` alone.
    """
    from keyrank.pipeline.streaming import stream_results

    waiting: deque[Document] = deque()
    seeds = None
    if seed_column is not None:
        documents, copies = tee(documents)
        seeds = (_seeds(document.cell(seed_column)) for document in copies)

    def texts() -> Iterator[str]:
        for document in documents:
            waiting.append(document)
            yield document.text

    results = stream_results(
        extractor.pipeline, extractor.corpus, texts(), workers, seeds, lambda error: error, defer=defer
    )
    for found in results:
        document = waiting.popleft()
        if isinstance(found, Exception):
            document, found = document.failed(str(found)), []
        if document.error:
            failures.report(document.error)
        yield document, found


def _seeds(cell: Any) -> list[str]:
    if cell is None:
        return []
    seeds = cell if isinstance(cell, list) else _BETWEEN_SEEDS.split(str(cell))
    return [str(seed).strip() for seed in seeds if seed is not None and str(seed).strip()]


def reporting_reader(extractor: "Extractor", workers: int, failures: Failures) -> "Reader":
    """A reader of a `Table`'s rows, which reports those that fail."""
    from keyrank.collection.rows import Reader

    return Reader(
        extractor, workers, lambda row, error: failures.report(row.error or row.source.failed(str(error)).error)
    )
