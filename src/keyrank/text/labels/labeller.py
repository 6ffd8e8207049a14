"""Give results their labels."""

import functools
from collections import Counter
from collections.abc import Sequence

from keyrank.records import PROPN
from keyrank.text.labels.dictionary import dictionary_for
from keyrank.text.labels.grammar import Grammar
from keyrank.text.languages.language import description

KEPT_PHRASES = 1 << 16
MOST_MENTIONS = 30


class Labeller:
    """The `labels` table's `plurals` pairs what the rules make of a fixed term with the term itself."""

    def __init__(self, code: str) -> None:
        table, dictionary = description(code)["labels"], dictionary_for(code)
        self.grammar = None if dictionary is None else Grammar(table, dictionary)
        self.article: list[str] = table.get("article", [])
        self.plurals: dict[str, str] = table.get("plurals", {})
        self.made = functools.lru_cache(KEPT_PHRASES)(self._made)

    def label(self, text: str, tags: bytes, opens: bool, document: str, spans: Sequence[tuple[int, int]]) -> str:
        """`tags` are those of `text`'s words, and `opens` says that it starts a sentence.

        Where a phrase has two readings, its other mentions decide. Where the dictionary cannot help, the shortest
        mention is the likeliest to have no ending.
        """
        if self.article:
            elided, whole = self.article
            start = next((start for start, end in spans if document[start:end] == text), 0)
            return whole + text if document.endswith(elided, 0, start) else text
        made = self.made(text, tags, opens)
        if len(made) == 1 or len(spans) == 1:
            return made[0] if made else text
        mentions = (document[start:end].split() for start, end in spans[:MOST_MENTIONS])
        alike = [" ".join(words) for words in mentions if len(words) == len(tags) and words[0][:2] == text[:2]]
        if made:
            votes = Counter(label for mention in alike for label in self.made(mention, tags, opens))
            return max(made, key=votes.__getitem__)
        shortest = min([text, *alike], key=len)
        return (*self.made(shortest, tags, opens), shortest)[0]

    def _made(self, text: str, tags: bytes, opens: bool) -> tuple[str, ...]:
        words = text.split(" ")
        if self.grammar is None or len(words) != len(tags):
            return ()
        may_be_common = opens and tags[0] != PROPN and text[1:].islower()
        is_common = may_be_common and (self.grammar.dictionary.lemma(words[0]) or "").islower()
        labels = (
            " ".join([first.replace("İ", "i").lower() if is_common else first, *rest])
            for first, *rest in self.grammar.nominatives(words, tags)
        )
        return tuple(self.plurals.get(label, label) for label in labels)


@functools.cache
def labeller_for(code: str) -> Labeller | None:
    return Labeller(code) if "labels" in description(code) else None
