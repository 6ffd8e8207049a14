"""The summary that users receive."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Example(NamedTuple):
    """A document that has a keyphrase."""

    id: Any
    """The text's index; on the command line, the document's id."""
    text: str
    """The passage around the phrase's first mention."""


class Theme(NamedTuple):
    """A keyphrase of a collection or a group, with its variants merged."""

    label: str
    """The commonest spelling."""
    key: str
    documents: int
    """How many documents have it among their keyphrases."""
    share: float
    """Of the documents that have any keyphrase."""
    examples: tuple[Example, ...]
    """The documents in which it scores highest."""
    share_elsewhere: float | None = None
    """For a group: the share in all other groups together."""
    distinction: float | None = None
    """For a group: how surely the two shares differ, in standard deviations."""


@dataclass(frozen=True)
class Summary:
    """What a collection, or one group of it, is about."""

    documents: int
    empty: int
    """How many of the documents have no keyphrase."""
    phrases: list[Theme]
    """The commonest first; in a group, the most distinctive first."""
    groups: dict[Hashable, "Summary"] = field(default_factory=dict)
