"""Give results their labels."""

import functools
from collections.abc import Sequence

from keyrank.records import PROPN
from keyrank.text.keys.lemmas import lemmatizer
from keyrank.text.labels.grammar import Grammar
from keyrank.text.languages.language import description

KEPT_PHRASES = 1 << 16
MOST_MENTIONS = 30


class Labeller:
    def __init__(self, code: str) -> None:
        table, lemmas = description(code)["labels"], description(code).get("lemmas")
        self.lemma, listed = lemmatizer(lemmas), lemmatizer(lemmas, False)
        self.grammar = Grammar(table, self.lemma, listed) if self.lemma and listed else None
        self.article: list[str] = table.get("article", [])
        self.made = functools.lru_cache(KEPT_PHRASES)(self._made)

    def label(self, text: str, tags: bytes, opens: bool, document: str, spans: Sequence[tuple[int, int]]) -> str:
        """`tags` are those of `text`'s words, and `opens` says that it starts a sentence.

        Where the dictionary cannot help, the shortest mention is the likeliest to have no ending.
        """
        if self.article:
            elided, whole = self.article
            start = next((start for start, end in spans if document[start:end] == text), 0)
            return whole + text if document.endswith(elided, 0, start) else text
        if (made := self.made(text, tags, opens)) is not None or len(spans) == 1:
            return made or text
        mentions = (document[start:end].split() for start, end in spans[:MOST_MENTIONS])
        alike = [" ".join(words) for words in mentions if len(words) == len(tags) and words[0][:2] == text[:2]]
        shortest = min([text, *alike], key=len)
        return self.made(shortest, tags, opens) or shortest

    def _made(self, text: str, tags: bytes, opens: bool) -> str | None:
        words = text.split(" ")
        if self.grammar is None or self.lemma is None or len(words) != len(tags):
            return None
        if (out := self.grammar.nominative(words, tags)) is None:
            return None
        is_common = opens and tags[0] != PROPN and text[1:].islower() and (self.lemma(words[0]) or "").islower()
        return " ".join([out[0].replace("İ", "i").lower() if is_common else out[0], *out[1:]])


@functools.cache
def labeller_for(code: str) -> Labeller | None:
    return Labeller(code) if "labels" in description(code) else None
