"""A text's clusters, and the text with each mention replaced by its main one, as Patosa et al. (2022) do it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from keyrank._util import checks
from keyrank.coreference.clusters import Clusters, Linker, is_pronoun, replaceable
from keyrank.coreference.resolvers.registry import resolver_for
from keyrank.records import ADP, APART, CAPITAL, DET, GERUND, INNER_CAPITAL, LINK, PART, PARTICIPLE, PROPN, VERB
from keyrank.text.detection.routing import route
from keyrank.text.inputs import checked_text
from keyrank.text.languages.language import Analysis
from keyrank.text.languages.names import language_code

Span = tuple[int, int]
POSSESSIVES = ("his", "hers", "its", "their", "theirs")
CONTRACTIONS = {"re": "are", "ve": "have", "ll": "will"}
TAKE_OBJECTS = (VERB, GERUND, PARTICIPLE, ADP, LINK)


class Resolution(NamedTuple):
    text: str
    """With each mention replaced by its entity's main one."""
    clusters: list[list[Span]]
    """For each entity with several mentions, their `(start, end)` in the text that was passed in, in order."""
    main_mentions: list[Span]
    """One for each cluster."""


def resolve(text: str, model: Any = "fast", *, language: str = "auto") -> Resolution:
    """Find which mentions of a text are of one entity. `model` is as an extractor's `coreference` option."""
    return resolving(model, language)(text)


def resolving(model: Any, language: str) -> Callable[[str], Resolution]:
    """Check the options once, and give the function that resolves a text."""
    resolver, code = resolver_for(model, "model"), language_code(checks.string("language", language))
    if resolver is None:
        raise TypeError("model must name a resolver, such as 'fast', not False")
    return lambda text: resolve_with(resolver, checked_text(text), code)


def resolve_with(resolver: Linker, text: str, language: str) -> Resolution:
    analysis = route([text], language)[0][0].analyze([text])
    clusters = resolver.link(analysis, [text])
    starts, ends = analysis.tokens.start[clusters.start], analysis.tokens.end[clusters.end - 1]
    spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
    grouped: dict[Span, list[Span]] = {}
    for span, main in sorted(zip(spans, clusters.main.tolist(), strict=True)):
        grouped.setdefault(spans[main], []).append(span)
    return Resolution(_Rewriter(text, analysis).rewrite(clusters), list(grouped.values()), list(grouped))


class _Rewriter:
    """Its rules for articles, possessives and contractions are English. In another language it only replaces."""

    def __init__(self, text: str, analysis: Analysis) -> None:
        self.text, self.tokens, self.traits = text, analysis.tokens, analysis.words.traits
        self.is_english = analysis.language.code == "en"

    def rewrite(self, clusters: Clusters) -> str:
        runs = list(zip(clusters.start.tolist(), clusters.end.tolist(), strict=True))
        mains = {main: self._main_text(*runs[main]) for main in set(clusters.main.tolist())}
        parts, written = [], 0
        for (start, end), main, is_free in zip(runs, clusters.main.tolist(), replaceable(clusters), strict=True):
            if is_free and self.tokens.start[start] >= written and (change := self._change(start, end, mains[main])):
                parts += [self.text[written : self.tokens.start[start]], change[0]]
                written = self.tokens.end[change[1] - 1]
        return "".join([*parts, self.text[written:]])

    def _written(self, start: int, end: int) -> str:
        is_inside = start >= 0 and end <= len(self.tokens.tag)
        return " ".join(self.text[self.tokens.start[start] : self.tokens.end[end - 1]].split()) if is_inside else ""

    def _main_text(self, start: int, end: int) -> str:
        """A main mention as it reads inside a later sentence: "A bakery" and "her bakery" give "the bakery"."""
        text, tags, flags = self._written(start, end), self.tokens.tag, self.tokens.flags[start]
        if not self.is_english:
            return text
        if end - start > 1 and self._written(start, start + 1).lower() in ("a", "an", "the"):
            return f"the {self._written(start + 1, end)}"
        if tags[start] == PROPN:
            return text
        if flags & (APART | INNER_CAPITAL) == APART and not (
            end - start > 1 and self.tokens.flags[start + 1] & CAPITAL
        ):
            return text[0].lower() + text[1:] if tags[end - 1] != PROPN else text
        is_determined = not flags & APART and tags[start - 1] in (DET, PART) and tags[start] != DET
        return f"the {text}" if is_determined else text

    def _change(self, start: int, end: int, main: str) -> tuple[str, int] | None:
        """What to write for a mention, and the token up to which that replaces; or None to leave it."""
        written = self._written(start, end)
        word = written.lower()
        if word.removeprefix("the ") == main.lower().removeprefix("the "):
            return None
        if not is_pronoun(self.tokens, self.traits, start, end):
            if self._written(start - 1, start).lower() == "the":
                main = main.removeprefix("the ")
            if word.endswith(("'s", "’s")):
                main = _possessive(main)
            if main.endswith(".") and self._written(end, end + 1) == ".":
                end += 1
            return _capitalized(main) if self.tokens.flags[start] & APART else main, end
        change = self._for_pronoun(start, word, main) if self.is_english else (main, end)
        return (_capitalized(change[0]), change[1]) if change and written[0].isupper() else change

    def _for_pronoun(self, token: int, word: str, main: str) -> tuple[str, int] | None:
        following = self._written(token + 1, token + 2).lower()
        if word.endswith(("self", "selves")):  # "She did it herself" has no other wording.
            is_object = token > 0 and self.tokens.tag[token - 1] in TAKE_OBJECTS
            return (main, token + 1) if is_object and self._written(token - 1, token).lower() != "by" else None
        if word in POSSESSIVES or (word == "her" and self.tokens.tag[token] == DET):
            return _possessive(main), token + 1
        if following[:1] in ("'", "’") and following[1:] in CONTRACTIONS:
            return f"{main} {CONTRACTIONS[following[1:]]}", token + 2
        return main, token + 1 + (main.endswith(".") and following == ".")


def _possessive(name: str) -> str:
    """As in "the bakers' oven", but "James's oven" and "the boss's oven"."""
    is_plural = name.endswith("s") and not name.endswith(("ss", "us", "is")) and name.rpartition(" ")[2][1:].islower()
    is_name = name.rpartition(" ")[2][0].isupper() and not name.lower().startswith("the ")
    return f"{name}'" if is_plural and not is_name else f"{name}'s"


def _capitalized(text: str) -> str:
    """Unless its first word has a spelling of its own, like "eBay"."""
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text
