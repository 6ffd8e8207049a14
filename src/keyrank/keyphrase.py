"""The result that users receive."""

from typing import NamedTuple

Span = tuple[int, int]


class Keyphrase(NamedTuple):
    """A phrase that a document is about."""

    text: str
    """The phrase as the document writes it, with line breaks mended."""
    label: str
    """The vocabulary's preferred term if there is one, else `text`."""
    score: float
    """In (0, 1]. Results come in its order."""
    key: str
    """The same for every variant of the phrase, across documents."""
    spans: tuple[Span, ...]
    """`(start, end)` of each mention, in order, as indices into the string passed in."""
