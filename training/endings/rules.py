"""Find a short list of endings that gives each word its row."""

from collections import defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from keyrank.records import NOUN
from keyrank.text.languages.endings import ANY_CLASS, LONGEST_ADDITION, WHOLE_WORD
from training.store import packed

LOST_NOUN, WRONG_LEMMA = 8, 3
"""How much worse these are than other errors. A rare noun that passes for a verb may be the document's subject."""
NOUN_VOTES = 2
SHORTEST_RULE = 6
"""A rule that serves one word holds at least so many of its letters, so that it misleads few others."""


class Row(NamedTuple):
    tag: int = NOUN
    traits: int = ANY_CLASS
    gender: int = 0
    removed: str = ""
    added: str = ""


class Example(NamedTuple):
    word: str
    """Folded."""
    row: Row
    weight: float
    """A rule must put right a weight of 1."""


def edit(word: str, lemma: str) -> tuple[str, str]:
    """What comes off a word and what goes on, to make its lemma."""
    shared = len(commonprefix([word, lemma]))
    return (word[shared:], lemma[shared:]) if len(lemma) - shared <= LONGEST_ADDITION else ("", "")


def _cost(right: Row, guessed: Row) -> int:
    if right.tag == NOUN and guessed.tag != NOUN:
        return LOST_NOUN
    return WRONG_LEMMA if right.tag == NOUN and right[2:] != guessed[2:] else 1


def rules_of(examples: list[Example], depth: int, inherited: Row) -> Iterator[tuple[str, Row]]:
    """The words are in the order of reading, and share their first `depth` letters."""
    if all(each.row == inherited for each in examples):
        return
    word = examples[0].word
    if len(examples) == 1:
        if examples[0].weight * _cost(examples[0].row, inherited) >= 1:
            yield word[: max(depth, SHORTEST_RULE, len(examples[0].row.removed) + 2)], examples[0].row
        return
    votes: dict[Row, float] = defaultdict(float)
    branches = defaultdict(list)
    for each in examples:
        votes[each.row] += min(each.weight, 1) ** 0.5 * (NOUN_VOTES if each.row.tag == NOUN else 1)
        branches[each.word[depth]].append(each)
    best = max(votes, key=lambda row: votes[row] * (len(row.removed) <= depth))
    is_worth = sum(each.weight for each in examples if each.row == best) >= 1
    if depth and len(best.removed) <= depth and votes[best] >= votes[inherited] + 1.5 and is_worth:
        yield word[:depth], (inherited := best)
    for letter in sorted(branches):
        yield from rules_of(branches[letter], depth + 1, inherited)


def table_of(examples: list[Example], reads_prefixes: bool = False) -> dict[str, np.ndarray]:
    """The arrays of an `Endings`."""
    step = 1 if reads_prefixes else -1
    turned = {each.word: each._replace(word=each.word[::step] + chr(WHOLE_WORD)) for each in reversed(examples)}
    rules = {"": Row()} | dict(rules_of(list(turned.values()), 0, Row()))
    rows = {row: number for number, row in enumerate(dict.fromkeys(rules.values()))}
    columns = {name: [getattr(row, name) for row in rows] for name in ("tag", "traits", "gender")}
    columns |= {"cut": [len(row.removed) for row in rows], "reads_prefixes": [reads_prefixes]}
    added = packed([row.added for row in rows])
    return {
        **packed(list(rules)),
        **{name: np.array(values, np.uint8) for name, values in columns.items()},
        "row": np.array([rows[row] for row in rules.values()], np.uint16),
        "added": added["words"],
        "added_lengths": added["lengths"],
    }
