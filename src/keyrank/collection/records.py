"""The summary that users receive."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Example(NamedTuple):
    """A document that has a keyphrase or a topic."""

    id: Any
    """The text's index; on the command line, the document's id."""
    text: str
    """The passage around the phrase's first mention."""


class Trend(NamedTuple):
    """The latest change in a share that is too large to be chance."""

    direction: str
    """"rising", "falling" or "new"."""
    since: str
    """The first period after the change."""
    before: float
    after: float


class Theme(NamedTuple):
    """A keyphrase of a collection or a group, with its variants merged; under "opinions", an aspect or a statement."""

    label: str
    """The commonest spelling."""
    key: str
    documents: int
    """How many documents have it among their results."""
    share: float
    """Of the documents that are not empty."""
    examples: tuple[Example, ...]
    """The documents in which it scores highest."""
    share_elsewhere: float | None = None
    """For a group: the share in all other groups together."""
    distinction: float | None = None
    """For a group: how surely the two shares differ, in standard deviations."""
    mean: float | None = None
    """Of the `values` of its documents."""
    positive: int | None = None
    """How many documents praise it, as `negative` is how many complain of it."""
    negative: int | None = None
    statements: tuple["Theme", ...] = ()
    """An aspect's commonest."""
    counts: tuple[int, ...] = ()
    """Its documents in each of the summary's `periods`."""
    trend: Trend | None = None


@dataclass(frozen=True)
class Summary:
    """What a collection, or one group of it, is about."""

    documents: int
    empty: int
    """How many of the documents have no text, or none that the style can read."""
    phrases: list[Theme]
    """The commonest first; in a group, the most distinctive first."""
    groups: dict[Hashable, "Summary"] = field(default_factory=dict)
    shared: list[Theme] = field(default_factory=list)
    """What is set aside from `phrases`: words that the whole collection shares, or verdicts without an aspect."""
    periods: dict[str, int] = field(default_factory=dict)
    """Each period from the first to the last, with its number of documents that are not empty."""
    trends: list[Theme] = field(default_factory=list)
    """What is rising, falling or new, the surest first."""
    mean: float | None = None
    """Of all `values`."""
    commonest: list[Theme] = field(default_factory=list)
    """For a group: its commonest phrases, whether or not they set it apart."""
