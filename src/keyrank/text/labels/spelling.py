"""Change a word's ending, and keep its capitals."""

import re
from collections.abc import Mapping
from typing import Any

Rules = list[tuple[re.Pattern[str], list[str]]]
"""Each is a pattern, and what replaces it in each gender."""


def rules_of(table: Mapping[str, Any], name: str) -> Rules:
    ending = table.get("ending", "")
    return [(re.compile(pattern.replace("ENDING", ending)), forms) for pattern, *forms in table.get(name, ())]


def replaced(rules: Rules, word: str, column: int) -> str | None:
    for pattern, forms in rules:
        if match := pattern.search(word, 1):
            return word[: match.start()] + (match.expand(forms[column]) if match.lastindex else forms[column])
    return None


def as_written(word: str, lemma: str) -> str:
    """The lemma with the word's own capitals."""
    if word.islower():
        return lemma.lower()
    if word[0].lower()[0] != lemma[0].lower()[0] and word[0] not in "Iİ":
        return lemma.capitalize() if word[0].isupper() else lemma
    shared, most = 1, min(len(word), len(lemma))
    while shared < most and word[shared].lower() == lemma[shared].lower():
        shared += 1
    return word[:shared] + lemma[shared:]
