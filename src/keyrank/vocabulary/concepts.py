"""A controlled vocabulary: its concepts, their names in each language, and what `train` learned of them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from keyrank._util import checks

ANY_LANGUAGE = ""
URI = re.compile(r"<[a-z][\w+.-]*:[^<>\s]+>|(?:https?://|urn:)\S+", re.IGNORECASE)
_QUALIFIER = re.compile(r"(?<=\S)\s+\(([^()]+)\)$|（([^（）]+)）$")


class Concept(NamedTuple):
    uri: str | None
    labels: Mapping[str, str]
    """The preferred one in each language, by its code."""
    aliases: Mapping[str, Sequence[str]]
    """The alternative and hidden labels, likewise."""
    broader: Sequence[int] = ()
    """Places in the vocabulary, as are `related`."""
    related: Sequence[int] = ()

    def label_language(self, code: str) -> str:
        """The language whose label a document in this one shows."""
        return next((each for each in (code, ANY_LANGUAGE, "en") if each in self.labels), min(self.labels))

    def label(self, code: str) -> str:
        return self.labels[self.label_language(code)]

    def names(self, code: str) -> list[str]:
        """What a document in this language may call it, the preferred label first."""
        own = dict.fromkeys((code, ANY_LANGUAGE, self.label_language(code)))
        return [self.label(code), *(alias for each in own for alias in self.aliases.get(each, ()))]


def split_qualifier(name: str) -> tuple[str, str]:
    """ "flamenco" and "dance" for "flamenco (dance)"."""
    match = _QUALIFIER.search(name) if name.endswith((")", "）")) else None
    return (name[: match.start()], match[1] or match[2]) if match and match.start() else (name, "")


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary(Iterable[str]):
    """What `read_vocabulary` gives, and `vocabulary=` takes. Iterating gives the preferred labels."""

    concepts: Sequence[Concept]
    assigner: Any = None
    """The `Assigner` of a trained vocabulary."""

    @classmethod
    def of(cls, given: object) -> Self:
        """From terms, a mapping from terms to their aliases, or one from each alias to its term."""
        if isinstance(given, cls):
            return given
        aliases = checked_aliases(given)
        return cls(
            [Concept(None, {ANY_LANGUAGE: term}, {ANY_LANGUAGE: own} if own else {}) for term, own in aliases.items()]
        )

    def __iter__(self) -> Iterator[str]:
        return (concept.label("en") for concept in self.concepts)

    def __len__(self) -> int:
        return len(self.concepts)

    def __repr__(self) -> str:
        return f"<{'trained ' * (self.assigner is not None)}vocabulary of {len(self):,} concepts>"


def checked_aliases(given: object) -> dict[str, tuple[str, ...]]:
    """Each preferred term with its aliases."""
    if not isinstance(given, Mapping):
        return dict.fromkeys(checks.strings("vocabulary", given), ())
    if not all(isinstance(value, str) for value in given.values()):
        terms = checks.strings("vocabulary", list(given))
        return {term: checks.strings(f"the aliases of {term!r}", given[term]) for term in terms}
    aliases: dict[str, list[str]] = {}  # The other way round: from each alias to its preferred term.
    for alias, term in given.items():
        aliases.setdefault(term, []).append(checks.string("each of vocabulary", alias))
    return {term: tuple(names) for term, names in aliases.items()}
