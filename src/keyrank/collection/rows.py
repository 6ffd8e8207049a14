"""A collection's documents with what is known of each, and their results."""

import hashlib
import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, tee, zip_longest
from typing import Any, NamedTuple, Protocol

from keyrank._util import checks
from keyrank._util.errors import OtherLanguageError
from keyrank._util.nulls import filled, is_missing
from keyrank.collection.dates import Calendar
from keyrank.collection.entries import Aliases, find_aliases
from keyrank.keyphrase import Keyphrase
from keyrank.text.boilerplate.template import SAMPLE_CHARACTERS, SAMPLE_TEXTS, Template, with_template

_NOT_GROUPED = re.compile(r",(?!\d{3}\b)")
"""A decimal comma."""


class Row(NamedTuple):
    id: Any
    text: str
    group: Hashable = None
    date: Hashable = None
    """What a `Calendar` read."""
    value: float | None = None
    source: Any = None
    """Whatever else the caller needs back."""
    error: str | None = None
    """Why it could not be read. It then counts for nothing."""


class Extracting(Protocol):
    """What the functions of a collection need of an extractor."""

    @property
    def style(self) -> str: ...
    @property
    def vocabulary(self) -> Any: ...
    @property
    def skip_boilerplate(self) -> bool: ...
    def extract_many(
        self, texts: Iterable[str], *, workers: int = 1, on_error: Callable[[Exception], Any] | None = None
    ) -> Iterator[list[Keyphrase]]: ...


Extracted = tuple[Row, list[Any] | None]
"""A row with its results, or with None if it is empty or could not be read."""
OnFailure = Callable[[Row, Exception], None]


def rows_of(
    texts: Iterable[str | None],
    by: Iterable[Hashable] | None = None,
    dates: Iterable[Any] | None = None,
    values: Iterable[Any] | None = None,
    calendar: Calendar | None = None,
) -> Iterator[Row]:
    """A missing text is empty, and anything else that is missing is None."""
    given = {"by": ("group", by), "dates": ("date", dates), "values": ("number", values)}
    columns = {
        name: checks.several(name, own, f"{noun}s, one a text")
        for name, (noun, own) in given.items()
        if own is not None
    }
    ended: Any = object()
    for index, (text, *cells) in enumerate(zip_longest(filled("texts", texts), *columns.values(), fillvalue=ended)):
        own = dict(zip(columns, cells, strict=True))
        for name, cell in own.items():
            if (cell is ended) != (text is ended):
                raise ValueError(f"{name} must hold one {given[name][0]} for each text")
        group = None if is_missing(own.get("by")) else own["by"]
        yield Row(index, text, group, calendar and calendar.read(own.get("dates")), as_number(own.get("values")))


def as_number(value: Any) -> float | None:
    """A cell such as 4, "4.5" or "4,5", or None for an empty one."""
    if is_missing(value) or (isinstance(value, str) and not value.strip()):
        return None
    try:
        number = float(_NOT_GROUPED.sub(".", value).replace(",", "") if isinstance(value, str) else value)
    except (TypeError, ValueError):
        raise ValueError(f"a mean needs numbers, not {checks.shown(value)}") from None
    return number if math.isfinite(number) else None


def distinct_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """The first row of each text."""
    seen = set()
    for row in rows:
        digest = hashlib.blake2b(str(row.text).strip().encode(errors="surrogatepass"), digest_size=8).digest()
        if digest not in seen or row.error or not str(row.text).strip():
            seen.add(digest)
            yield row


def raise_failure(_: Row, error: Exception) -> None:
    raise error


class Reader:
    """Extracts from a collection without the lines that it repeats, and counts the texts in other languages."""

    def __init__(self, extractor: Extracting, workers: int, on_failure: OnFailure = raise_failure) -> None:
        self.extractor, self.workers, self.on_failure = extractor, workers, on_failure
        self.template = Template(frozenset())
        self.aliases: Aliases = {}
        self.other_languages = Counter[str]()

    def survey(self, rows: Iterable[Row]) -> Iterator[Extracted]:
        """Learn the template and the acronyms from the first rows, and then extract from all."""
        if self.extractor.skip_boilerplate:
            self.template, rows = with_template(rows, lambda row: row.text)
        results, first, size = self.extract(rows), list[Extracted](), 0
        while len(first) < SAMPLE_TEXTS and size <= SAMPLE_CHARACTERS and (result := next(results, None)):
            first.append(result)
            size += len(result[0].text)
        if self.extractor.vocabulary is None and self.extractor.style != "opinions":
            self.aliases = find_aliases((row.text, found) for row, found in first if found)
        return chain(first, results)

    def extract(self, rows: Iterable[Row]) -> Iterator[Extracted]:
        kept, read = tee(rows)
        texts = (
            self.template.blank(row.text) if self.template and isinstance(row.text, str) else row.text for row in read
        )
        results: Iterable[Any] = self.extractor.extract_many(texts, workers=self.workers, on_error=lambda error: error)
        for row, found in zip(kept, results, strict=True):
            if row.error:
                self.on_failure(row, ValueError(row.error))
            elif isinstance(found, OtherLanguageError):
                self.other_languages[found.args[0]] += 1
            elif isinstance(found, Exception):
                self.on_failure(row, found)
                row = row._replace(error=str(found))
            yield row, found if isinstance(found, list) and (found or row.text.strip()) else None

    @property
    def notice(self) -> str | None:
        """What was left out for its language."""
        total, commonest = self.other_languages.total(), self.other_languages.most_common(3)
        listed = ", ".join(f"{count:,} in {name}" for name, count in commonest)
        return (
            f"the style 'opinions' reads English only, and leaves out {total:,} of the texts ({listed})"
            if total
            else None
        )
