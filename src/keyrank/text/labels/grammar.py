"""Put a noun phrase in the nominative singular: its head by the dictionary, and what agrees with it by rules."""

import functools
import re
from collections.abc import Mapping, Sequence
from os.path import commonprefix
from typing import Any

from keyrank.records import ADJ, NOUNS, PROPN
from keyrank.text.keys.lemmas import Lemmatizer

GENDERS = ("masculine", "feminine", "neuter", "plural", "none")
"""Each lists words and "-endings" of lemmas, and the longest decides. A lemma of the class "none" is no noun."""
MASCULINE, FEMININE, NONE = 0, 1, len(GENDERS) - 1
KEPT_WORDS = 1 << 17

Rules = list[tuple[re.Pattern[str], list[str]]]


class Grammar:
    """The `labels` table of a `language.toml`.

    `head` says whether a phrase's head is its "first" noun or its "last" word. Without it, only single words change.
    `adjectives` and `names` are rules: a pattern, and what replaces it in each gender. `nouns` are for words that the
    dictionary lacks, `irregular` overrules it, and `suffixes` are what may follow a Turkish lemma. `mans_surname`
    matches an inflected one, whose name then changes by the rules alone.
    """

    def __init__(self, table: Mapping[str, Any], lemma: Lemmatizer, listed: Lemmatizer) -> None:
        """`lemma` may guess, and `listed` does not."""
        self.table, self.lemma, self.listed = table, lemma, listed
        self.genders = {word.lstrip("-"): at for at, name in enumerate(GENDERS) for word in table.get(name, "").split()}
        self.irregular = dict(pair.split(":") for pair in table.get("irregular", "").split())
        self.nouns, self.adjectives, self.names = map(self._rules, ("nouns", "adjectives", "names"))
        self.suffixes = re.compile(table["suffixes"]) if "suffixes" in table else None
        self.mans_surname = re.compile(table["mans_surname"]) if "mans_surname" in table else None
        self.noun = functools.lru_cache(KEPT_WORDS)(self._noun)
        self.adjective = functools.lru_cache(KEPT_WORDS)(self._adjective)

    def _rules(self, name: str) -> Rules:
        rows, ending = self.table.get(name, ()), self.table.get("ending", "")
        return [(re.compile(pattern.replace("ENDING", ending)), forms) for pattern, *forms in rows]

    def nominative(self, words: Sequence[str], tags: bytes) -> list[str] | None:
        """None if the head's dictionary form is not known."""
        side, out = self.table.get("head"), list(words)
        if self.adjectives and tags[0] == PROPN and len(words[0]) > 3 and words[0].islower() and words[-1][0].isupper():
            tags = bytes([ADJ]) + tags[1:]  # A tagger takes the adjective of a fixed term for part of a name.
        head = next((at for at, tag in enumerate(tags) if NOUNS >> tag & 1), 0) if side == "first" else len(words) - 1
        before = tags[head - 1] if head and self.suffixes else None
        found = self.noun(words[head], tags[head] == PROPN, before) if side or len(words) == 1 else None
        if found is None:
            is_man = tags[0] == tags[-1] == PROPN and self.mans_surname and self.mans_surname.search(words[-1])
            return [self._surname(word, MASCULINE) for word in words] if is_man else None
        out[head], gender = found
        for step in (-1, 1) if self.adjectives or self.table.get("adjectives_agree") else ():
            at = head + step
            while 0 <= at < len(words) and tags[at] == ADJ and (step < 0 or not _has_noun(tags[at:])):
                out[at], at = self.adjective(words[at], gender), at + step
        at = head + 1
        while tags[head] == PROPN and at < len(words) and tags[at] == PROPN and out[head] != words[head]:
            out[at], at = self._surname(words[at], gender), at + 1
        return out

    def _noun(self, word: str, is_name: bool, before: int | None) -> tuple[str, int] | None:
        """The lemma and its gender. `before` is the tag of the phrase's word before it."""
        if not word[-2:].islower():  # An acronym or a code.
            return word, MASCULINE
        lemma = self.irregular.get(word.lower()) or (self.listed if is_name else self.lemma)(word)
        if is_name and self.suffixes is not None and before is None:  # Turkish sets a name's suffixes apart.
            return word, MASCULINE
        if lemma is None or self._gender(lemma) == NONE:
            lemma = None if is_name else _replaced(self.nouns, word, 0)
        elif self.suffixes is not None:
            lemma = self._without_suffixes(word, lemma, before)
        return None if lemma is None else (_as_written(word, lemma), self._gender(lemma) % NONE)

    def _without_suffixes(self, word: str, lemma: str, before: int | None) -> str:
        """The dictionary takes off too much: "oyuncu" is no form of "oyun", and "iklim değişikliği" keeps its i."""
        assert self.suffixes is not None
        if (match := self.suffixes.fullmatch(word, len(lemma))) is None:
            return word if word[1:].startswith(lemma[1:]) else lemma
        if before is not None and match["possessive"]:  # After an adjective, a last vowel is an object's ending.
            end = match.end("possessive")
            if NOUNS >> before & 1 or end < len(word) or match["possessive"][0] == "s":
                return word[:end]
        return re.sub("ğ$", "k", word[: match.end("derived")]) if match["derived"] else lemma

    def _gender(self, lemma: str) -> int:
        lower = lemma.lower()
        return next((self.genders[lower[at:]] for at in range(len(lower)) if lower[at:] in self.genders), MASCULINE)

    def _adjective(self, word: str, gender: int) -> str:
        lemma = self.lemma(word.lower())
        if not self.adjectives:
            return _as_written(word, lemma or word)
        if word.endswith("er") and word[0].isupper() and (lemma or word).endswith("er"):  # "Berliner" does not change.
            return word
        made = _replaced(self.adjectives, word, gender) or word
        is_stressed = gender == MASCULINE and lemma is not None and lemma[:-2] == made[:-2].lower()  # "мировой"
        return _as_written(word, lemma) if lemma and is_stressed and lemma[-1] == made[-1] else made

    def _surname(self, word: str, gender: int) -> str:
        return _replaced(self.names, word, int(gender == FEMININE)) or _as_written(word, self.listed(word) or word)


def _has_noun(tags: bytes) -> bool:
    """Whether the adjectives that `tags` start with belong to a noun after them."""
    return bool(tags.lstrip(bytes([ADJ])))


def _replaced(rules: Rules, word: str, column: int) -> str | None:
    for pattern, forms in rules:
        if match := pattern.search(word, 1):
            return word[: match.start()] + match.expand(forms[column])
    return None


def _as_written(word: str, lemma: str) -> str:
    """The lemma with the word's own capitals."""
    shared = len(commonprefix([word[1:].lower(), lemma[1:].lower()])) + 1
    same_start = word[0].lower()[0] == lemma[0].lower()[0] or word[0] in "Iİ"
    return word[:shared] + lemma[shared:] if same_start else lemma.capitalize() if word[0].isupper() else lemma
