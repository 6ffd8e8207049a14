"""Chinese words and tags."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from keyrank._util.errors import require
from keyrank.records import (
    ADJ,
    ADP,
    GERUND,
    LINK,
    NOUN,
    NUM,
    OTHER,
    PART,
    PROPN,
    VERB,
)
from keyrank.text.keys.stems import Stems
from keyrank.text.languages.segmenters.protocol import IDEOGRAPHS, LONGEST_STRETCH, Piece, class_tags


class Chinese:
    """jieba-rs. The language's `classes` give keyrank's tag for each of jieba's."""

    stretches = re.compile(f"[{IDEOGRAPHS}]{{1,{LONGEST_STRETCH}}}")

    def __init__(self, description: Mapping[str, Any]) -> None:
        self.jieba = require("rjieba", "zh")
        self.tags, self.verbs = class_tags(description["classes"]), set(description["verbs"].split())
        self.prefixes = set(description["prefixes_of_terms"].split())
        self.simplified = Stems(**description["keys"]).translation  # jieba's dictionary has no traditional characters.

    def pieces(self, text: str) -> Iterator[Piece]:
        for stretch in self.stretches.finditer(text):
            start, found = stretch.start(), self._words(stretch[0].translate(self.simplified))
            tags = [OTHER, *(self._tag(*each) for each in found), OTHER]
            for place, (word, _) in enumerate(found, 1):
                if tags[place] == GERUND and _is_nominal(tags[place - 1], tags[place + 1]):
                    tags[place] = NOUN
                yield start, start + len(word), tags[place]
                start += len(word)

    def _words(self, text: str) -> list[tuple[str, str]]:
        """jieba's words and tags, with a prefix joined to its word: "自适应", "非线性"."""
        words: list[tuple[str, str]] = []
        for word, kind in self.jieba.tag(text):
            if words and words[-1][0] in self.prefixes and len(word) > 1 and self._tag(word, kind) in (NOUN, GERUND):
                words[-1] = words[-1][0] + word, "n"
            elif len(word) == 4 and word[2:] in self.verbs:  # "结果表明" is a clause.
                words += [(word[:2], "n"), (word[2:], "v")]
            else:
                words.append((word, kind))
        return words

    def _tag(self, word: str, kind: str) -> int:
        tag = self.tags.get(kind, OTHER)
        return VERB if word in self.verbs or (tag == GERUND and len(word) == 1) else tag


def _is_nominal(before: int, after: int) -> bool:
    """Whether a Chinese verb serves as a noun: without an object after a noun, or in the object of another word."""
    if before in (NOUN, PROPN):
        return after not in (NOUN, PROPN, NUM, ADJ, PART)
    return before in (VERB, ADP, LINK) and after in (NOUN, GERUND)
