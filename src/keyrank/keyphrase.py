"""The results that users receive."""

from typing import Any, NamedTuple

Span = tuple[int, int]
POLARITIES = ("positive", "negative", "neutral")


class Keyphrase(NamedTuple):
    """A phrase that a document is about."""

    text: str
    """The phrase as the document writes it, with line breaks mended."""
    label: str
    """The form to show: the vocabulary's term, else the dictionary form in a language with cases, else `text`."""
    score: float
    """In (0, 1]. Results come in its order."""
    key: str
    """The same for every variant of the phrase, across documents."""
    spans: tuple[Span, ...]
    """`(start, end)` of each mention, in order, as indices into the string passed in."""
    uri: str | None = None
    """That of the vocabulary's concept, if it has one."""


class Opinion(NamedTuple):
    """Where one mention of a statement has its two parts."""

    aspect: Span | None
    opinion: Span


class Statement(NamedTuple):
    """What a writer says for or against something. It has the fields of a `Keyphrase`, and goes wherever one does."""

    text: str
    """The shortest stretch of a sentence that holds the aspect, the opinion and any negation."""
    label: str
    score: float
    """The probability that it is an opinion of this polarity."""
    key: str
    """The same in any word order or tense, and never for opposite statements."""
    spans: tuple[Span, ...]
    uri: None
    polarity: str
    """"positive", "negative" or "neutral"."""
    aspect: str | None
    """The key of the thing spoken of, if the sentence names it."""
    opinions: tuple[Opinion, ...]
    """One for each of `spans`."""


def as_record(result: Keyphrase | Statement) -> dict[str, Any]:
    """A result as dictionaries, for JSON and data frames."""
    record: dict[str, Any] = dict(zip(result._fields, result, strict=True))
    if isinstance(result, Statement):
        record["opinions"] = [{"aspect": aspect, "opinion": opinion} for aspect, opinion in result.opinions]
    return record
