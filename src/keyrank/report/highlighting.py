"""A text with its keyphrases marked."""

import html
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from keyrank._util import checks
from keyrank.io.cells import encodable
from keyrank.io.terminal import escape_controls
from keyrank.keyphrase import Keyphrase, Statement

Piece = tuple[str, tuple[int, ...]]
"""A stretch of text, and the ranks from 0 of the keyphrases that cover it, best first."""


def pieces(text: str, keyphrases: Sequence[Keyphrase]) -> Iterator[Piece]:
    """Cut a text wherever a mention starts or ends. Mentions of different phrases may overlap."""
    edges = [(edge, rank) for rank, phrase in enumerate(keyphrases) for span in phrase.spans for edge in span]
    covering: set[int] = set()
    reached = 0
    for edge, rank in sorted(edges):
        if edge > reached:
            yield text[reached:edge], tuple(sorted(covering))
            reached = edge
        covering ^= {rank}  # One phrase's spans never overlap, so its edges start and end a mention in turn.
    if reached < len(text):
        yield text[reached:], ()


@dataclass(frozen=True, repr=False)
class Highlighted:
    """A notebook shows this as marked text, and a terminal with the mentions in brackets."""

    text: str
    keyphrases: tuple[Keyphrase, ...]

    @property
    def html(self) -> str:
        """A fragment that needs no style sheet or script. A better phrase has a stronger colour."""
        marked = "".join(self._mark(text, ranks) for text, ranks in pieces(self.text, self.keyphrases))
        # The classes keep Jupyter from reading the text between two dollar signs as a formula.
        classes, style = "tex2jax_ignore mathjax_ignore", "white-space:pre-wrap;line-height:1.7;max-width:60em"
        return encodable(f'<div class="{classes}" dir="auto" style="{style}">{marked}</div>')

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return escape_controls(
            "".join(f"[{text}]" if ranks else text for text, ranks in pieces(self.text, self.keyphrases))
        )

    def _mark(self, text: str, ranks: tuple[int, ...]) -> str:
        if not ranks:
            return html.escape(text)
        phrases = [self.keyphrases[rank] for rank in ranks]
        title = html.escape("; ".join(f"{phrase.label} ({phrase.score:.2f})" for phrase in phrases))
        strength = phrases[0].score / self.keyphrases[0].score
        style = f"background:rgba(245,175,25,{0.1 + 0.5 * strength:.2f});color:inherit;padding:.1em 0"
        return f'<mark title="{title}" style="{style}">{html.escape(text)}</mark>'


def highlight(text: str, keyphrases: Iterable[Keyphrase]) -> Highlighted:
    """Mark the keyphrases that were extracted from a text."""
    checks.string("text", text)
    phrases = tuple(keyphrases)
    if not all(isinstance(phrase, Keyphrase | Statement) for phrase in phrases):
        raise TypeError("keyphrases must be what extract gave for the text")
    if any(end > len(text) for phrase in phrases for _, end in phrase.spans):
        raise ValueError("the keyphrases are those of another text: a span runs past this one's end")
    return Highlighted(text, phrases)
