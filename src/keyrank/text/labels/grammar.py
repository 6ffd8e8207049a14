"""Put a noun phrase in the nominative singular: its head by the dictionary, and what agrees with it by rules."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import Any

from keyrank.records import ADJ, NOUNS, PROPN
from keyrank.text.labels.dictionary import MASCULINE, Dictionary, Noun
from keyrank.text.labels.spelling import as_written, replaced, rules_of

KEPT_WORDS = 1 << 17
UNINFLECTED = ("и", "о", "у", "е")
"""The last letters of Russian given names that are the same in every case: "Гарри Поттера"."""


class Grammar:
    """Reads the `labels` table of a `language.toml`.

    `head` says whether a phrase's head is its "first" noun or its "last" word. Without it, only single words change.
    `adjectives` are rules that make one agree. With `adjectives_agree`, its lemma does. One that matches
    `nominative` shows that the phrase is in its dictionary form. `after_given_name` are rules for an unknown surname
    after a man's inflected name.
    """

    def __init__(self, table: Mapping[str, Any], dictionary: Dictionary) -> None:
        self.dictionary, self.side, self.adjectives = dictionary, table.get("head"), rules_of(table, "adjectives")
        self.has_agreement = bool(self.adjectives or table.get("adjectives_agree"))
        self.nominative = re.compile(table["nominative"]) if "nominative" in table else None
        self.after_given_name = rules_of(table, "after_given_name")
        self.reads_neighbour = "suffixes" in table
        self.nouns = functools.lru_cache(KEPT_WORDS)(self._nouns)
        self.adjective = functools.lru_cache(KEPT_WORDS)(self._adjective)

    def nominatives(self, words: Sequence[str], tags: bytes) -> list[list[str]]:
        """The phrase for each reading of its head, the likeliest first. A name may be a man's or a woman's."""
        if self.side is None and len(words) > 1:
            return []
        if self.adjectives and tags[0] == PROPN and len(words[0]) > 3 and words[0].islower() and words[-1][0].isupper():
            tags = bytes([ADJ]) + tags[1:]  # A tagger takes the adjective of a fixed term for part of a name.
        head = len(words) - 1
        if self.side == "first":
            head = next((at for at, tag in enumerate(tags) if NOUNS >> tag & 1), 0)
        if head and self.nominative and self.nominative.search(words[0]):  # In "сборная России" it is the noun.
            return [list(words)]
        before = tags[head - 1] if head and self.reads_neighbour else None
        nouns = self.nouns(words[head], tags[head] == PROPN, before)
        if nouns and nouns[0].is_person and tags[head + 1 : head + 2] == bytes([PROPN]):
            return self._people(words, tags, head, nouns)
        return [self._agreeing(words, tags, head, noun) for noun in nouns]

    def _nouns(self, word: str, is_name: bool, before: int | None) -> list[Noun]:
        is_code = not word[-2:].islower()
        return [Noun(word, MASCULINE)] if is_code else self.dictionary.nouns(word, is_name, before)

    def _agreeing(self, words: Sequence[str], tags: bytes, head: int, noun: Noun) -> list[str]:
        out = list(words)
        out[head] = noun.lemma
        for step in (-1, 1) if self.has_agreement else ():
            at = head + step
            while 0 <= at < len(words) and tags[at] == ADJ and (step < 0 or not _has_noun(tags[at:])):
                out[at], at = self.adjective(words[at], noun.gender), at + step
        return out

    def _people(self, words: Sequence[str], tags: bytes, head: int, nouns: list[Noun]) -> list[list[str]]:
        """The names after the first follow it, and the sex that fits most of them comes first."""
        fitting = []
        for noun in nouns:
            out, at, misfits = self._agreeing(words, tags, head, noun), head + 1, 0
            while at < len(words) and tags[at] == PROPN:
                people = [each for each in self.nouns(words[at], True, None) if each.is_person]
                alike = [each.lemma for each in people if each.gender == noun.gender]
                if noun.lemma == words[head] and not words[head].endswith(UNINFLECTED):  # It is in the nominative.
                    misfits += bool(people) and words[at] not in alike
                elif people:
                    out[at], misfits = (alike or [people[0].lemma])[0], misfits + (not alike)
                if out[at] == words[at] and noun.lemma != words[head] and noun.gender == MASCULINE:
                    out[at] = replaced(self.after_given_name, words[at], 0) or words[at]
                at += 1
            fitting.append((misfits, out))
        fewest = min(misfits for misfits, _ in fitting)
        return [out for misfits, out in fitting if misfits == fewest]

    def _adjective(self, word: str, gender: int) -> str:
        if not self.adjectives:
            return as_written(word, self.dictionary.lemma(word.lower()) or word)
        if word.endswith("er") and word[0].isupper() and (self.dictionary.lemma(word.lower()) or word).endswith("er"):
            return word  # "Berliner" does not change.
        made = replaced(self.adjectives, word, gender) or word
        if gender != MASCULINE or not made.endswith("й"):
            return made
        is_stressed = (self.dictionary.lemma(word.lower()) or "").endswith("ой")  # "мировой"
        return made[:-2] + "ой" if is_stressed else made


def _has_noun(tags: bytes) -> bool:
    """Whether the adjectives that `tags` start with belong to a noun after them."""
    return bool(tags.lstrip(bytes([ADJ])))
