"""What a whole collection is about, and what sets its groups apart."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import tee, zip_longest
from typing import Any, Protocol

from keyrank._util import checks
from keyrank._util.nulls import filled, is_missing
from keyrank.collection.records import Summary
from keyrank.collection.tally import Tally
from keyrank.keyphrase import Keyphrase

USUAL_SIZE = 20


class Extracting(Protocol):
    """What a summary needs of an extractor."""

    def extract_many(self, texts: Iterable[str], *, workers: int = 1) -> Iterator[list[Keyphrase]]: ...


def summarize(
    extractor: Extracting,
    texts: Iterable[str | None],
    *,
    by: Iterable[Hashable] | None = None,
    top_k: int = USUAL_SIZE,
    workers: int = 1,
) -> Summary:
    """The `top_k` keyphrases that most texts have. Given `by`, a group for each text, also each group's own."""
    checks.whole("top_k", top_k, 1)
    tally = Tally()
    for index, (text, keyphrases, group) in enumerate(extract_grouped(extractor, texts, by, workers)):
        tally.add(index, text, keyphrases, group)
    return tally.summary(top_k, with_groups=by is not None)


def extract_grouped(
    extractor: Extracting, texts: Iterable[str | None], by: Iterable[Hashable] | None, workers: int
) -> Iterator[tuple[str, list[Keyphrase], Hashable]]:
    """Each text with its keyphrases and its group. A missing text is empty, and a missing group is None."""
    kept, read = tee(filled("texts", texts))
    results = zip(kept, extractor.extract_many(read, workers=workers), strict=True)
    if by is None:
        yield from ((text, keyphrases, None) for text, keyphrases in results)
        return
    ended: Any = object()
    checks.several("by", by, "groups, one a text")
    for result, group in zip_longest(results, by, fillvalue=ended):
        if result is ended or group is ended:
            raise ValueError("by must hold one group for each text")
        text, keyphrases = result
        yield text, keyphrases, None if is_missing(group) else group
