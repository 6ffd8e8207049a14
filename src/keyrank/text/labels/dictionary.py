"""Where the lemma and the gender of a word come from: keyrank's own endings, or simplemma with rules."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np

from keyrank.records import NOUNS
from keyrank.text.keys.lemmas import Lemmatizer, lemmatizer
from keyrank.text.keys.singulars import composed
from keyrank.text.labels.spelling import Rules, as_written, replaced, rules_of
from keyrank.text.languages.endings import PERSON, PLACE, Endings, built_in_endings, rule_of
from keyrank.text.languages.language import description

GENDERS = ("masculine", "feminine", "neuter", "plural", "none")
"""Each lists words and "-endings" of lemmas, and the longest decides. A lemma of the class "none" is no noun."""
MASCULINE, FEMININE, NEUTER, PLURAL, NO_NOUN = range(len(GENDERS))
SHORTEST_PART = 5
"""The last part of a compound is longer than this."""


class Noun(NamedTuple):
    lemma: str
    gender: int
    is_person: bool = False


class Dictionary(Protocol):
    def lemma(self, word: str) -> str | None:
        """In lower case, unless the word is a name."""
        ...

    def nouns(self, word: str, is_name: bool, before: int | None) -> list[Noun]:
        """The word's readings, the likeliest first. `before` is the tag of the phrase's word before it."""
        ...


def dictionary_for(code: str) -> Dictionary | None:
    """None if the language needs simplemma, and that is not installed."""
    table, name = description(code)["labels"], description(code).get("lemmas")
    if (words := built_in_endings(code)) and (names := built_in_endings(code, "names")):
        return OwnEndings(table, words, names)
    lemma, listed = lemmatizer(name), lemmatizer(name, False)
    return Simplemma(table, lemma, listed) if lemma and listed else None


def _irregular(table: Mapping[str, Any]) -> dict[str, str]:
    return dict(pair.split(":") for pair in table.get("irregular", "").split())


class People:
    """The table's `men` and `women` are rules for the nominative of a name."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self.rules = {MASCULINE: rules_of(table, "men"), FEMININE: rules_of(table, "women")}

    def readings(self, word: str) -> list[Noun]:
        """One that leaves the word as it is comes first."""
        names = ((replaced(rules, word, 0), sex) for sex, rules in self.rules.items())
        return sorted((Noun(name, sex, True) for name, sex in names if name), key=lambda each: each.lemma != word)


class OwnEndings:
    """The lemmas in the table's `irregular` are plurals."""

    def __init__(self, table: Mapping[str, Any], words: Endings, names: Endings) -> None:
        self.words, self.names, self.irregular, self.people = words, names, _irregular(table), People(table)
        self.added = {id(endings): endings.added.tolist() for endings in (words, names)}

    def lemma(self, word: str) -> str | None:
        is_name = word[0].isupper() and self._read(word, self.names)[1] & (PERSON | PLACE)
        return word if is_name else self._read(word.lower(), self.words)[0].lemma

    def nouns(self, word: str, is_name: bool, before: int | None) -> list[Noun]:
        if word.lower() in self.irregular:
            return [Noun(as_written(word, self.irregular[word.lower()]), PLURAL)]
        if is_name and (name := self._read(word, self.names))[1] & (PERSON | PLACE):
            listed, ruled = name[0], self.people.readings(word) if name[0].is_person else []
            is_guess = listed == (word, MASCULINE, True) and any(each.lemma != word for each in ruled)
            return ruled if is_guess else [listed, *(each for each in ruled if each.gender != listed.gender)]
        noun = self._read(word, self.words)[0]
        return [noun] if noun.gender != NO_NOUN else self.people.readings(word) if is_name else []

    def _read(self, word: str, endings: Endings) -> tuple[Noun, int]:
        folded = unicodedata.normalize("NFD", word.lower())
        row = endings.row.item(rule_of(np.array([folded]).view(np.uint32), endings.table, False))
        lemma = (
            composed(folded[: len(folded) - endings.cut.item(row)] + self.added[id(endings)][row]).rstrip("'’") or word
        )
        traits = endings.traits.item(row)
        return Noun(as_written(word, lemma), endings.gender.item(row), traits & PERSON != 0), traits


class Simplemma:
    """Reads the `labels` table of a `language.toml`.

    `nouns` are rules for words that the dictionary lacks, and `irregular` overrules it.
    `suffixes` are what may follow a Turkish lemma, and `joints` where the last part of a compound may start.
    """

    def __init__(self, table: Mapping[str, Any], lemma: Lemmatizer, listed: Lemmatizer) -> None:
        """`lemma` may guess, and `listed` does not."""
        self.guessed, self.listed, self.irregular = lemma, listed, _irregular(table)
        self.genders = {word.lstrip("-"): at for at, name in enumerate(GENDERS) for word in table.get(name, "").split()}
        self.noun_rules: Rules = rules_of(table, "nouns")
        self.people = People(table)
        self.suffixes = re.compile(table["suffixes"]) if "suffixes" in table else None
        self.joints = re.compile(table["joints"]) if "joints" in table else None

    def lemma(self, word: str) -> str | None:
        return self.listed(word)

    def nouns(self, word: str, is_name: bool, before: int | None) -> list[Noun]:
        if is_name and self.suffixes is not None and before is None:  # Turkish sets a name's suffixes apart.
            return [Noun(word, MASCULINE)]
        lemma = self.irregular.get(word.lower()) or self.listed(word) or self._of_part(word)
        lemma = lemma or (None if is_name or self.suffixes else self.guessed(word))
        if lemma is None or self._gender(lemma) == NO_NOUN:
            lemma = None if is_name else replaced(self.noun_rules, word, 0)
        elif self.suffixes is not None:
            lemma = self._without_suffixes(word, lemma, before)
        is_listed_name = is_name and lemma is not None and not lemma.islower()
        found = [Noun(as_written(word, lemma), self._gender(lemma) % NO_NOUN, is_listed_name)] if lemma else []
        if is_listed_name and found[0].gender == FEMININE and found[0].lemma == word:  # Or a man's genitive.
            return found + [each for each in self.people.readings(word) if each.gender == MASCULINE]
        return found + self.people.readings(word) if is_name and not is_listed_name else found

    def _of_part(self, word: str) -> str | None:
        """The lemma of a word that the dictionary lacks, from its longest beginning or end that it has."""
        if self.suffixes is not None:
            stems = (word[:end] for end in range(len(word) - 1, 2, -1) if self.suffixes.fullmatch(word, end))
            return next(filter(None, map(self.listed, stems)), None)
        for start in (joint.start() for joint in self.joints.finditer(word, 3)) if self.joints else ():
            if len(word) - start <= SHORTEST_PART:
                break
            if lemma := self.listed(word[start:].capitalize() if word[0].isupper() else word[start:]):
                return word[:start] + lemma.lower()
        return None

    def _without_suffixes(self, word: str, lemma: str, before: int | None) -> str:
        """The dictionary takes off too much: "oyuncu" is no form of "oyun", and "iklim değişikliği" keeps its i."""
        assert self.suffixes is not None
        if (match := self.suffixes.fullmatch(word, len(lemma))) is None:
            return word if word[1:].startswith(lemma[1:]) else lemma
        if before is not None and match["possessive"]:  # After an adjective, a last vowel is an object's ending.
            end = match.end("possessive")
            if NOUNS >> before & 1 or end < len(word) or match["possessive"][0] == "s":
                return word[:end]
        if before is not None and NOUNS >> before & 1 and match["owner"] and match["owner"][0] in "ıiuü":
            return word[: match.start("owner") + 1]  # "my" takes the place of a compound's own ending.
        return re.sub("ğ$", "k", word[: match.end("derived")]) if match["derived"] else lemma

    def _gender(self, lemma: str) -> int:
        lower = lemma.lower()
        return next((self.genders[lower[at:]] for at in range(len(lower)) if lower[at:] in self.genders), MASCULINE)
