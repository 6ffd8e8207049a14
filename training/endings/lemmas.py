"""Rows with lemmas, from the likeliest readings of each word."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator

import numpy as np

from keyrank.records import ADJ, NOUN, VERB
from keyrank.text.labels.dictionary import FEMININE, MASCULINE, NO_NOUN, PLURAL
from keyrank.text.languages.endings import (
    CLOSES,
    GIVEN_NAME,
    MAY_BE_ADJECTIVE,
    MAY_BE_NOUN,
    MAY_BE_OTHER,
    OPENS,
    PERSON,
    PLACE,
)
from keyrank.text.tokens.characters import fold
from training.endings.analysers import Reading
from training.endings.rules import Example, Row, edit

CLASSES = {NOUN: MAY_BE_NOUN, ADJ: MAY_BE_ADJECTIVE, VERB: MAY_BE_OTHER}
ROUNDS, DAMPING, LEAST_CHANCE = 25, 0.7, 0.03
NAME_ODDS = 30
"""How much likelier a capital makes a word's readings as a name."""
MOSTLY_PLURAL = 0.97
ADJECTIVE = re.compile("(?:[ыи]й|[ая]я|[^аеиоуя]ой|ое)$")
"""Such a noun has all its forms in common with an adjective, so frequencies cannot tell the two apart."""
USUAL_EDIT, LEMMA_SHARE, FULL_PARADIGM = 25, 0.7, 4
COMMON_SHARE = 1e-6
"""A rarer noun with a capital is taken for a name."""

Chances = dict[Reading, float]


def weighed_readings(shares: dict[str, float], analyse: Callable[[str], Iterable[Reading]]) -> dict[str, Chances]:
    """By expectation maximization: a reading is as likely as its lemma is common, and its case is."""
    pairs = [(word, reading) for word in shares for reading in _distinct(analyse(word))]
    words = _numbered(word for word, _ in pairs)
    lemmas = _numbered((each.lemma, each.tag, each.gender, each.name) for _, each in pairs)
    cells = _numbered((each.tag, each.gender, each.name & PERSON, each.case, each.is_plural) for _, each in pairs)
    kinds = _numbered((each.tag, each.gender, each.name & PERSON) for _, each in pairs)
    share, chances = np.array([shares[word] for word, _ in pairs]) ** DAMPING, np.ones(len(pairs))
    for _ in range(ROUNDS):
        mass = chances / np.bincount(words, chances)[words] * share
        chances = np.bincount(lemmas, mass)[lemmas] * np.bincount(cells, mass)[cells] / np.bincount(kinds, mass)[kinds]
    weighed: dict[str, Chances] = {}
    for (word, reading), chance in zip(pairs, (chances / np.bincount(words, chances)[words]).tolist(), strict=True):
        weighed.setdefault(word, {})[reading] = chance
    return _with_plural_lemmas(weighed, shares)


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    """Without the entry that a plural has for itself, if it is also the plural of a common noun."""
    listed = list(dict.fromkeys(readings))
    has_singular = any(each.is_plural and each.gender != PLURAL and not each.name for each in listed)
    return [each for each in listed if each.name or each.gender != PLURAL or not has_singular]


def _numbered(values: Iterable[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values])


def _with_plural_lemmas(weighed: dict[str, Chances], shares: dict[str, float]) -> dict[str, Chances]:
    """A common noun that is hardly ever singular, as "наушники", is listed under its plural."""
    lead, plurals = Counter[str](), {}
    for word, chances in weighed.items():
        for each, chance in chances.items():
            if each.tag == NOUN and not each.name:
                is_sure = all(other.is_plural == each.is_plural for other in chances if other.lemma == each.lemma)
                lead[each.lemma] += shares[word] * chance * (each.is_plural - MOSTLY_PLURAL) * is_sure
                if each.is_plural and each.case == "nom" and shares[word] > COMMON_SHARE:
                    plurals.setdefault(each.lemma, word)

    def moved(each: Reading) -> Reading:
        is_moved = each.tag == NOUN and not each.name and lead[each.lemma] > 0 and each.lemma in plurals
        return each._replace(lemma=plurals[each.lemma], gender=PLURAL) if is_moved else each

    return {word: {moved(each): chance for each, chance in chances.items()} for word, chances in weighed.items()}


def _best(chances: Chances, odds: Callable[[Reading], float]) -> Reading | None:
    totals = Counter[Reading]()
    for each, chance in chances.items():
        totals[each._replace(case="", is_plural=False)] += chance * odds(each)
    return next((each for each, _ in (+totals).most_common(1)), None)


def _as_name(chances: Chances) -> Reading | None:
    best = _best(chances, lambda each: (each.tag == NOUN) * (NAME_ODDS if each.name else 1))
    return best if best and best.name else None


def _row(word: str, reading: Reading, tag: int, traits: int) -> Row:
    return Row(tag, traits, reading.gender if reading.tag == NOUN else NO_NOUN, *edit(fold(word), fold(reading.lemma)))


def word_rows(weighed: dict[str, Chances], weights: dict[str, float]) -> Iterator[Example]:
    """A word's lemma is that of its likeliest reading as a noun, or else as an adjective."""
    for word, chances in weighed.items():
        totals = {tag: sum(chance for each, chance in chances.items() if each.tag == tag) for tag in CLASSES}
        traits = sum(bit for tag, bit in CLASSES.items() if totals[tag] >= LEAST_CHANCE)
        if any(each.tag == NOUN and not each.name and ADJECTIVE.search(each.lemma) for each in chances):
            traits |= MAY_BE_NOUN
        tag = NOUN if traits & MAY_BE_NOUN else ADJ if traits & MAY_BE_ADJECTIVE else VERB
        if tag == VERB:
            yield Example(fold(word), Row(VERB, traits, NO_NOUN), weights[word])
            continue
        is_attribute = any(each.case in ("gen", "ins") and chance > LEAST_CHANCE for each, chance in chances.items())
        traits |= CLOSES | OPENS * (not is_attribute)
        if name := _as_name(chances):
            traits |= name.name & (GIVEN_NAME | PLACE)
        best = _best(chances, lambda each, tag=tag: (each.tag == tag) / (NAME_ODDS if each.name else 1))
        yield Example(fold(word), _row(word, best, max(totals, key=totals.get), traits), weights[word])


def name_rows(weighed: dict[str, Chances], weights: dict[str, float], shares: dict[str, float]) -> Iterator[Example]:
    """For words with a capital. The row of a common noun has no traits of a name."""
    edits = Counter[Row]()
    for word, chances in weighed.items():
        if name := _as_name(chances):
            row = _row(word, name, NOUN, name.name)
            edits[row._replace(traits=PERSON)] += row.gender in (MASCULINE, FEMININE)
            yield Example(fold(word), row, weights[word])
        elif shares[word] > COMMON_SHARE and any(each.tag == NOUN for each in chances):
            yield Example(fold(word), Row(), weights[word])
    usual = [row for row, count in edits.most_common() if count >= USUAL_EDIT and row.removed]
    unknown = {fold(word): shares[word] for word in weights if word not in weighed or _as_name(weighed[word])}
    for word in weights:
        if word not in weighed and len(word) > 3:
            yield Example(fold(word), _unknown_name(fold(word), usual, unknown), weights[word])


def _unknown_name(word: str, usual: list[Row], shares: dict[str, float]) -> Row:
    """A name that the dictionary lacks is inflected if its lemma is as common or has all its forms: not "Бейонсе"."""
    options = {}
    for row in usual:
        stem = word.removesuffix(row.removed)
        if stem != word and stem + row.added in shares:
            forms = sum(
                stem + each.removed in shares for each in usual if (each.gender, each.added) == (row.gender, row.added)
            )
            if forms >= FULL_PARADIGM or shares[stem + row.added] > LEMMA_SHARE * shares[word]:
                options[row] = forms, shares[stem + row.added]
    return max(options, key=options.__getitem__, default=Row(NOUN, PERSON))
