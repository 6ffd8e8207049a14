"""Extraction from a column with nulls, as all data frames need it."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING

from keyrank.keyphrase import Keyphrase

if TYPE_CHECKING:
    from keyrank.extractor import Extractor


def extract_nullable(
    extractor: "Extractor", texts: Iterable[str | None], workers: int, skip_errors: bool
) -> Iterator[list[Keyphrase] | None]:
    """None for a null, and with `skip_errors` for a text that cannot be processed."""
    kept, read = tee(texts)
    filled = ("" if text is None else text for text in read)
    results = extractor.extract_many(filled, workers=workers, on_error=(lambda _: None) if skip_errors else None)
    return (None if text is None else found for text, found in zip(kept, results, strict=True))


def labels_of(found: list[Keyphrase] | None) -> list[str] | None:
    return None if found is None else [phrase.label for phrase in found]
