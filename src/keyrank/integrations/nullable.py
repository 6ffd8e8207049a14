"""Extraction from a column with nulls, as all data frames need it."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from keyrank.keyphrase import Keyphrase
from keyrank.pipeline.streaming import stream_results

if TYPE_CHECKING:
    from keyrank.extractor import Extractor


def extract_nullable(
    extractor: "Extractor", texts: Iterable[str | None], workers: int, skip_errors: bool, *, defer: bool = False
) -> Iterator[Any]:
    """None for a null, and with `skip_errors` for a text that cannot be processed."""
    kept, read = tee(texts)
    filled = ("" if text is None else text for text in read)
    on_error = (lambda _: None) if skip_errors else None
    results = stream_results(extractor.pipeline, extractor.corpus, filled, workers, None, on_error, defer=defer)
    return (None if text is None else found for text, found in zip(kept, results, strict=True))


def labels_of(found: list[Keyphrase] | None) -> list[str] | None:
    return None if found is None else [phrase.label for phrase in found]
