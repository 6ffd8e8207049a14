"""Rows without lemmas: a word's class follows from the forms that its dictionary entry has, or from its relatives."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from simplemma.strategies import DefaultDictionaryFactory

from keyrank.records import ADJ, NOUN, VERB
from keyrank.text.languages.endings import CLOSES, MAY_BE_ADJECTIVE, MAY_BE_NOUN, MAY_BE_OTHER, OPENS
from keyrank.text.languages.language import description
from keyrank.text.tokens.characters import fold
from training.endings.rules import Example, Row

UNKNOWN_WEIGHT = 0.1
"""A word that the dictionary lacks is mostly a name or a term, and counts a little as a noun."""
RELATIVE_SHARE = 0.03
CONDITIONS = ("noun", "verb", "adjective", "no_adjective", "no_other", "closes", "opens")


def class_rows(
    code: str, config: dict[str, Any], weights: dict[str, float], shares: dict[str, float]
) -> Iterator[Example]:
    """See `training/languages/endings.toml` for the `config`."""
    name = config.get("lemmas", description(code).get("lemmas"))
    dictionary = dict(DefaultDictionaryFactory().get_dictionary(name).items()) if name else {}
    lemmas = {word.casefold(): lemma for word, lemma in dictionary.items()} if code == "el" else dictionary
    forms = defaultdict(list)
    for form, lemma in dictionary.items():
        forms[lemma].append(form)
    listed = {
        word: tag
        for tag, key in ((VERB, "verbs"), (ADJ, "adjectives"), (NOUN, "nouns"))
        for word in config.get(key, "").split()
    }
    tests = {name: _test(config.get(name), forms, shares) for name in CONDITIONS}
    for word, weight in (weights | dict.fromkeys(listed, 1.0)).items():
        lemma = lemmas.get(word) or lemmas.get(word.removeprefix(config.get("negation", "")))
        found = {name: test(word, lemma or "") for name, test in tests.items()}
        tag = NOUN if found["noun"] else VERB if found["verb"] else ADJ if found["adjective"] else NOUN
        tag = listed.get(word, tag)
        if tag == VERB:
            traits = MAY_BE_OTHER | MAY_BE_ADJECTIVE * config.get("has_participles", False)
        else:
            traits = MAY_BE_NOUN | CLOSES * found["closes"] | OPENS * found["opens"]
            traits |= MAY_BE_ADJECTIVE * (found["adjective"] or not found["no_adjective"])
            traits |= MAY_BE_OTHER * (not found["no_other"])
        if not dictionary or lemma or tag != NOUN or word in listed:
            yield Example(fold(word), Row(tag, traits), weight)
        elif shares[word] > config.get("least_unknown", 0):
            yield Example(fold(word), Row(tag, traits), min(weight, 1) * UNKNOWN_WEIGHT)


def _test(
    conditions: list[dict[str, str]] | None, forms: dict[str, list[str]], shares: dict[str, float]
) -> Callable[[str, str], bool]:
    """Whether a word and its lemma meet all parts of one of the conditions."""
    paradigms: dict[tuple[str, str], bool] = {}

    def has_form(lemma: str, pattern: str) -> bool:
        if (lemma, pattern) not in paradigms:
            paradigms[lemma, pattern] = any(map(re.compile(pattern).search, forms.get(lemma, ())))
        return paradigms[lemma, pattern]

    def meets(word: str, lemma: str, condition: dict[str, Any]) -> bool:
        match = re.search(condition.get("word", ""), word)
        if not match or not re.search(condition.get("lemma", ""), lemma):
            return False
        if condition.get("is_lemma", word == lemma) != (word == lemma):
            return False
        if not all(has_form(lemma, pattern) for pattern in condition.get("forms", "").split()):
            return False
        least = shares.get(word, 0) * condition.get("share", RELATIVE_SHARE)
        relatives = [
            re.sub(r"\\(\d)", lambda at: match[int(at[1])] or "", each).replace("LEMMA", lemma)
            for each in condition.get("relatives", "").split()
        ]
        return all(max(shares.get(form, 0) for form in each.split("|")) > least for each in relatives)

    return lambda word, lemma: any(meets(word, lemma, condition) for condition in conditions or ())
