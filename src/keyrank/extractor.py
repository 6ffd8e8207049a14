"""The extractor: what users call."""

import dataclasses
import functools
import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import repeat, zip_longest
from typing import TYPE_CHECKING, Any, Self

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank._util.streams import batched, in_order
from keyrank.corpus.frequencies import Corpus
from keyrank.keyphrase import Keyphrase
from keyrank.pipeline.options import Options
from keyrank.pipeline.steps import Pipeline
from keyrank.text.inputs import checked_text

if TYPE_CHECKING:
    from keyrank.collection.records import Summary
    from keyrank.pipeline.explain import Explanation

OPTION_NAMES = tuple(field.name for field in dataclasses.fields(Options))
ErrorHandler = Callable[[Exception], Any]


class Extractor(Options):
    """Finds the keyphrases of texts. Options are keyword-only and fixed; one extractor may serve many threads."""

    corpus: Corpus | None = None
    """What `fit` learned."""

    def __new__(cls, *_: object, **options: object) -> Self:
        for name in options:
            if name not in OPTION_NAMES:
                raise TypeError(unknown("option", name, OPTION_NAMES))
        return super().__new__(cls)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.pipeline = Pipeline(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "pipeline"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.pipeline = Pipeline(self)

    @property
    def options(self) -> dict[str, Any]:
        """Every option by name, as `Extractor` takes them."""
        return {name: getattr(self, name) for name in OPTION_NAMES}

    @property
    def needs_fit(self) -> bool:
        """Whether the method cannot work before `fit`."""
        return self.corpus is None and self.pipeline.ranker.needs_fit

    def extract(self, text: str, *, seeds: Iterable[str] | None = None) -> list[Keyphrase]:
        """The keyphrases of one text, best first. `seeds` replace the extractor's own."""
        own_seeds = None if seeds is None else [checks.strings("seeds", seeds)]
        return self.pipeline.run([checked_text(text)], self.corpus, own_seeds)[0]

    def extract_many(
        self,
        texts: Iterable[str],
        *,
        workers: int = 1,
        seeds: Iterable[Iterable[str]] | None = None,
        on_error: ErrorHandler | None = None,
    ) -> Iterator[list[Keyphrase]]:
        """The keyphrases of each text, lazily and in order. The results do not depend on `workers`.

        `seeds` holds a list for each text. A text that cannot be processed raises when its turn comes; or, given
        `on_error`, has in its place what that returns for the exception.
        """
        checks.several("texts", texts)
        checks.whole("workers", workers, 1)
        documents = zip(texts, repeat(None)) if seeds is None else _with_seeds(texts, seeds)
        batches = batched(documents, lambda document: len(document[0]) if isinstance(document[0], str) else 0)
        work = functools.partial(self._attempt, corpus=self.corpus)
        return _unpack(in_order(work, batches, workers), on_error)

    def explain(self, text: str) -> list["Explanation"]:
        """The keyphrases of a text, each with its signals and its nearest neighbours in the graph."""
        from keyrank.pipeline.explain import explain

        ((_, batch),) = self.pipeline.batches([checked_text(text)], self.corpus)
        return explain(self.pipeline, batch)

    def summarize(
        self, texts: Iterable[str], *, by: Iterable[Hashable] | None = None, top_k: int = 20, workers: int = 1
    ) -> "Summary":
        """A collection's leading keyphrases or, with a group for each text in `by`, what sets each group apart."""
        from keyrank.collection.summary import summarize

        return summarize(self, texts, by=by, top_k=top_k, workers=workers)

    def fit(self, texts: Iterable[str], *, workers: int = 1) -> Self:
        """Learn a collection's statistics, in place of any learned before."""
        checks.several("texts", texts)
        checks.whole("workers", workers, 1)
        groups = batched(map(checked_text, texts), len)
        prepared = in_order(lambda group: list(self.pipeline.batches(group, None)), groups, workers)
        self.corpus = Corpus.of((batch for parts in prepared for _, batch in parts), self.pipeline.ranker.keeps)
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the options and all that was learned to one file, whole or not at all."""
        from keyrank.storage.file import write_extractor

        write_extractor(path, self.options, self.corpus)

    @classmethod
    def load(cls, path: str | os.PathLike[str], **overrides: Any) -> Self:
        """Read what `save` wrote. `overrides` replace saved options."""
        from keyrank.storage.file import read_extractor

        options, corpus = read_extractor(path)
        extractor = cls(**{**options, **overrides})
        extractor.corpus = corpus
        return extractor

    def _attempt(self, documents: list[tuple[Any, Any]], corpus: Corpus | None) -> list[Any]:
        """Each document's keyphrases or exception. A batch that fails is halved until the cause stands alone."""
        try:
            seeds = None if documents[0][1] is None else [seeds for _, seeds in documents]
            return self.pipeline.run([checked_text(text) for text, _ in documents], corpus, seeds)
        except (TypeError, ValueError, ImportError) as error:
            if len(documents) == 1:
                return [error]
        half = len(documents) // 2
        return self._attempt(documents[:half], corpus) + self._attempt(documents[half:], corpus)


def extract(text: str, **options: Any) -> list[Keyphrase]:
    """The keyphrases of a text, best first. Takes every option of `Extractor`."""
    if not options:
        return _shared().extract(text)
    is_simple = all(value is None or isinstance(value, str | int | float) for value in options.values())
    return (_shared(**options) if is_simple and "vectors" not in options else Extractor(**options)).extract(text)


_shared = functools.lru_cache(maxsize=32, typed=True)(Extractor)


def _with_seeds(texts: Iterable[str], seeds: object) -> Iterator[tuple[object, tuple[str, ...]]]:
    missing = object()
    for text, group in zip_longest(texts, checks.several("seeds", seeds, "lists, one a text"), fillvalue=missing):
        if text is missing or group is missing:
            raise ValueError("seeds must hold one list for each text")
        yield text, checks.strings("a text's seeds", group)


def _unpack(batches: Iterable[list[Any]], on_error: ErrorHandler | None) -> Iterator[list[Keyphrase]]:
    for batch in batches:
        for result in batch:
            if not isinstance(result, Exception):
                yield result
            elif on_error is None:
                raise result
            else:
                yield on_error(result)
