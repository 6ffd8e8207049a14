"""The extractor: what users call."""

import dataclasses
import functools
import os
import warnings
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank._util.nulls import filled
from keyrank.corpus.frequencies import Corpus
from keyrank.keyphrase import Keyphrase
from keyrank.pipeline.options import OPINIONS, Options, UnchosenStyle
from keyrank.pipeline.steps import Pipeline
from keyrank.pipeline.streaming import ErrorHandler, stream_results
from keyrank.text.boilerplate.template import with_template
from keyrank.text.inputs import checked_text

if TYPE_CHECKING:
    from keyrank.collection.records import Summary
    from keyrank.pipeline.explain import Explanation
    from keyrank.topics import Topics

OPTION_NAMES = tuple(field.name for field in dataclasses.fields(Options))
OTHER_LIBRARIES = {
    "keyphrase_ngram_range": "pass min_words and max_words",
    **dict.fromkeys(("top", "top_n"), "pass top_k"),
    **dict.fromkeys(("n", "max_length"), "pass max_words"),
    "min_length": "pass min_words",
    **dict.fromkeys(("use_mmr", "use_maxsum", "nr_candidates"), "pass diversity"),
    "seed_keywords": "pass seeds",
    "candidates": "pass vocabulary",
    "vectorizer": "candidates come from parts of speech",
    "highlight": "call keyrank.highlight",
    "model": "pass method, or word vectors as vectors",
}
"""Options of KeyBERT, YAKE and RAKE, for which the nearest spelling would be the wrong advice."""


class Extractor(Options):
    """Finds the keyphrases of texts. Options are keyword-only and fixed; one extractor may serve many threads."""

    corpus: Corpus | None = None
    """What `fit` learned."""

    def __new__(cls, *_: object, **options: object) -> Self:
        for name in options:
            if name not in OPTION_NAMES:
                advice = f"unknown option {name!r}; in keyrank, {OTHER_LIBRARIES.get(name)}"
                raise TypeError(advice if name in OTHER_LIBRARIES else unknown("option", name, OPTION_NAMES))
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
        found: list[Keyphrase] = self.pipeline.run([checked_text(text)], self.corpus, own_seeds)[0]
        if isinstance(found, Exception):
            raise found
        return found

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
        `on_error`, has in its place what that returns for the exception. Without `on_error`, a text that the style
        "opinions" cannot read for its language gives a warning and an empty list.
        """
        return stream_results(self.pipeline, self.corpus, texts, workers, seeds, on_error, defer=False)

    def explain(self, text: str) -> list["Explanation"]:
        """The keyphrases of a text, each with its signals and its nearest neighbours in the graph."""
        from keyrank.pipeline.explain import Explanation, explain

        if self.pipeline.opinions is not None or self.pipeline.assigner is not None:
            return [Explanation(result, {}, [], []) for result in self.extract(text)]
        ((_, batch),) = self.pipeline.batches([checked_text(text)], self.corpus)
        return explain(self.pipeline, batch)

    def summarize(
        self,
        texts: Iterable[str],
        *,
        by: Iterable[Hashable] | None = None,
        dates: Iterable[Any] | None = None,
        period: str = "month",
        day_first: bool | None = None,
        values: Iterable[Any] | None = None,
        polarity: str | None = None,
        distinct: bool = False,
        top_k: int = 20,
        workers: int = 1,
    ) -> "Summary":
        """A collection's leading keyphrases, as tags unless the extractor has a style. See docs/collections.md.

        `by`, `dates` and `values` hold one for each text, and add what sets each group apart, what is changing from
        one `period` to the next, and means. With `distinct`, equal texts count once.
        """
        from keyrank.collection import rows, summary
        from keyrank.collection.dates import Calendar

        calendar = None if dates is None else Calendar(period, day_first)
        listing, read = (
            summary.listing_for(self, top_k, calendar, polarity),
            rows.rows_of(texts, by, dates, values, calendar),
        )
        reader = rows.Reader(self.for_counting(), checks.whole("workers", workers, 1))
        found = summary.summarize(
            reader, rows.distinct_rows(read) if distinct else read, listing, polarity, by is not None
        )
        if reader.notice:
            warnings.warn(reader.notice, stacklevel=2)
        return found

    def topics(self, texts: Iterable[str], count: int | None = None, seed: int = 0, *, workers: int = 1) -> "Topics":
        """Group texts by meaning, into `count` topics or as many as they seem to have, and name each group."""
        from keyrank.topics.finding import find_topics

        read, namers = list(map(checked_text, filled("texts", texts))), [self]
        if self.needs_fit:
            namers = [self.with_options().fit(read, workers=workers)]
        elif type(self.style) is UnchosenStyle and (statements := self.for_opinions()):
            namers.append(statements)
        return find_topics(read, namers, count, seed, checks.whole("workers", workers, 1))

    def with_options(self, **changes: Any) -> Self:
        """An extractor with the same corpus and some other options."""
        extractor = type(self)(**self.options | changes)
        extractor.corpus = self.corpus
        return extractor

    def for_counting(self) -> Self:
        """The extractor that a summary counts with: tags add up better than phrases, and every opinion counts."""
        if type(self.style) is UnchosenStyle and self.pipeline.ranker.has_styles:
            return self.with_options(style="tags")
        return self.with_options(top_k=1000) if self.style == OPINIONS and "top_k" not in self.changed() else self

    def fit(self, texts: Iterable[str], *, workers: int = 1) -> Self:
        """Learn a collection's statistics, in place of any learned before."""
        checks.several("texts", texts)
        checks.whole("workers", workers, 1)
        template, checked = with_template(map(checked_text, texts), lambda text: text)
        self.corpus = self.pipeline.corpus_of(checked, template, workers)
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the options and all that was learned to one file, whole or not at all."""
        from keyrank.storage.file import write_extractor

        chosen = {name: value for name, value in self.options.items() if type(value) is not UnchosenStyle}
        write_extractor(path, chosen, self.corpus)

    @classmethod
    def load(cls, path: str | os.PathLike[str], **overrides: Any) -> Self:
        """Read what `save` wrote. `overrides` replace saved options."""
        from keyrank.storage.file import read_extractor

        options, corpus = read_extractor(path)
        extractor = cls(**{**options, **overrides})
        extractor.corpus = corpus
        return extractor

    def for_opinions(self) -> Self | None:
        """An extractor of statements that reads and filters as this one does, if this one can be reading English."""
        if self.pipeline.language not in ("auto", "en") or self.vocabulary is not None or self.preset is not None:
            return None
        kept = {name: getattr(self, name) for name in ("language", "exclude", "stop_words", "skip_boilerplate")}
        extractor = type(self)(style=OPINIONS, **kept).for_counting()
        extractor.corpus = self.corpus
        return extractor


def extract(text: str, **options: Any) -> list[Keyphrase]:
    """The keyphrases of a text, best first. Takes every option of `Extractor`."""
    if not options:
        return _shared().extract(text)
    is_simple = all(value is None or isinstance(value, str | int | float) for value in options.values())
    return (_shared(**options) if is_simple and "vectors" not in options else Extractor(**options)).extract(text)


_shared = functools.lru_cache(maxsize=32, typed=True)(Extractor)
