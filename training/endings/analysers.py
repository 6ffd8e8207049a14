"""Every reading of a Russian or Polish word, from a morphological dictionary."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from keyrank.records import ADJ, NOUN, VERB
from keyrank.text.labels.dictionary import FEMININE, MASCULINE, NEUTER, PLURAL
from keyrank.text.languages.endings import GIVEN_NAME, PERSON, PLACE


class Reading(NamedTuple):
    lemma: str
    tag: int
    gender: int = MASCULINE
    case: str = ""
    """The first three letters of its name."""
    is_plural: bool = False
    name: int = 0
    """The traits of a name."""


@functools.cache
def _pymorphy() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer(units=[[pymorphy3.units.DictionaryAnalyzer()]], probability_estimator_cls=None)


RUSSIAN_NAMES = {"Name": GIVEN_NAME | PERSON, "Surn": PERSON, "Patr": PERSON, "Geox": PLACE, "Orgn": PLACE}


def russian(word: str) -> Iterator[Reading]:
    for parse in _pymorphy().parse(word):
        marks, case = parse.tag.grammemes, str(parse.tag.case)[:3].replace("abl", "ins")
        if "NOUN" in marks:
            name = next((traits for mark, traits in RUSSIAN_NAMES.items() if mark in marks), 0)
            gender = PLURAL if "Pltm" in marks else FEMININE if "femn" in marks else NEUTER * ("neut" in marks)
            lemma = word if "Fixd" in marks else parse.normal_form
            if case == "nom" and "sing" in marks:
                lemma = word
            elif (name & PERSON and gender == FEMININE) or "ь" in word[:-1]:  # Its entry has several nominatives.
                lemma = (parse.inflect({"nomn", "plur" if gender == PLURAL else "sing"}) or parse).word
            lemma = lemma if "ё" in word else lemma.replace("ё", "е")
            if not (name & PERSON and "plur" in marks) and case != "voc":
                yield Reading(lemma, NOUN, gender, case, "plur" in marks, name)
        elif "ADJF" in marks or "PRTF" in marks:
            lemma = word if "PRTF" in marks or "Supr" in marks else parse.normal_form
            if "Poss" not in marks:  # "Сашин" would hide the surname.
                yield Reading(lemma, ADJ, case=case)
        else:
            yield Reading(parse.normal_form, VERB, case=f"{parse.tag.POS} {parse.tag.person} {parse.tag.mood}")


def with_dots(shares: dict[str, float]) -> dict[str, float]:
    """Adds the Russian spellings with "ё", which few texts use."""
    dotted = {parse.word: share for word, share in shares.items() if "е" in word for parse in _pymorphy().parse(word)}
    return shares | {word: share for word, share in dotted.items() if word not in shares}


@functools.cache
def _morfeusz() -> Any:
    import morfeusz2

    return morfeusz2.Morfeusz(praet="composite", case_handling=morfeusz2.IGNORE_CASE, generate=False)


def polish(word: str) -> Iterator[Reading]:
    for _, _, (form, entry, tag, kinds, remarks) in _morfeusz().analyse(word):
        (kind, *marks), lemma = tag.split(":"), entry.partition(":")[0].lower()
        if form != word or kind == "ign" or any("daw" in each or "przest" in each for each in remarks):
            continue
        if kind in ("subst", "ger"):
            name = PLACE * entry[0].isupper()
            name = GIVEN_NAME | PERSON if "imię" in kinds else PERSON if "nazwisko" in kinds else name
            gender = PLURAL if "pt" in marks else {"f": FEMININE, "n": NEUTER}.get(marks[2][0], MASCULINE)
            if kind == "ger":
                lemma = word[: max(word.rfind("ni"), word.rfind("ci"))] + (
                    "cie" if word.rfind("ci") > word.rfind("ni") else "nie"
                )
                lemma = word[:-1] + "nie" if word.endswith("ń") else word[:-1] + "cie" if word.endswith("ć") else lemma
            if not (name & PERSON and marks[0] == "pl"):
                cases = [case[:3] for case in marks[1].split(".") if case != "voc"]
                yield from (Reading(lemma, NOUN, gender, case, marks[0] == "pl", name) for case in cases)
        elif kind in ("adj", "ppas", "pact"):
            yield Reading(lemma if kind == "adj" and marks[-1] == "pos" else word, ADJ, case="gen")
        else:
            yield Reading(lemma, VERB, case=kind)
