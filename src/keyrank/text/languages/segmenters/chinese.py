"""Chinese words and tags."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from keyrank._util.errors import require
from keyrank.records import ADJ, ADV, GERUND, LINK, NOUN, NUM, OTHER, PART, PRON, PROPN, VERB
from keyrank.text.keys.stems import Stems
from keyrank.text.languages.segmenters.protocol import IDEOGRAPHS, LONGEST_STRETCH, Piece, class_tags

Word = tuple[str, int]
"""Its characters and its tag. A GERUND is a verb or a noun, as its place decides."""
IN_TERMS = (NOUN, PROPN, GERUND, ADJ)
LONGEST_GUESS = 3
PREPOSITIONS = re.compile("([基关对由]于)")
"""Cut out first, since "于" is also a surname in jieba's dictionary."""


class Chinese:
    """jieba-rs, which has one tag for each word. The language's `classes` give keyrank's tag for each of jieba's."""

    stretches = re.compile(f"[{IDEOGRAPHS}]{{1,{LONGEST_STRETCH}}}")

    def __init__(self, description: Mapping[str, Any]) -> None:
        self.jieba = require("rjieba", "zh")
        self.tags = class_tags(description["classes"])
        self.light = set(description["words"]["light"].split())
        self.listed = class_tags(description["listed"])
        self.prefixes, self.suffixes, self.surnames = (
            set(description[name]) for name in ("term_prefixes", "term_suffixes", "surnames")
        )
        self.simplified = Stems(**description["keys"]).translation  # jieba's dictionary has no traditional characters.

    def pieces(self, text: str) -> Iterator[Piece]:
        stretches = [
            (each.start(), self._words(each[0].translate(self.simplified))) for each in self.stretches.finditer(text)
        ]
        pairs = Counter((left[0], right[0]) for _, words in stretches for left, right in pairwise(words))
        for number, (start, words) in enumerate(stretches):
            is_title = number == 0 and "\n" in text[start : start + sum(len(word) for word, _ in words) + 1]
            before = LINK if is_title or text[start - 1 : start] in ("、", "《", "“") else OTHER
            for (word, tag), (following, after) in pairwise([*words, ("", OTHER)]):
                after = OTHER if following in self.light else after
                before = _in_context(before, after, pairs[word, following] > 1) if tag == GERUND else tag
                yield start, start + len(word), before
                start += len(word)

    def _words(self, text: str) -> list[Word]:
        """The words of jieba's dictionary. Its guesses at others take in function words, so those are made here."""
        words: list[Word] = []
        loose = 0  # How many single characters the last word is made of.
        for word, kind in (each for part in PREPOSITIONS.split(text) for each in self.jieba.tag(part, False)):
            last, last_tag = words[-1] if words else ("", OTHER)
            tag = self._tag(word, kind)
            is_loose = len(word) == 1 and word not in self.listed and kind != "m"
            if is_loose and 0 < loose < LONGEST_GUESS:
                words[-1], loose = (last + word, PROPN if last[0] in self.surnames else NOUN), loose + 1
                continue
            if (word in self.suffixes and last_tag in IN_TERMS) or (
                last in self.prefixes and tag in (NOUN, GERUND) and len(word) > 1
            ):
                words[-1] = last + word, NOUN
            elif len(word) == 4 and self.listed.get(word[2:]) == VERB:  # "结果表明" is a clause.
                words += [(word[:2], OTHER), (word[2:], VERB)]
            elif len(word) == 4 and self.listed.get(word[:2]) == VERB:  # So is "降低成本".
                words += [(word[:2], VERB), (word[2:], NOUN)]
            else:
                words.append((word, tag))
            loose = int(is_loose and words[-1][0] == word)
        return words

    def _tag(self, word: str, kind: str) -> int:
        if word in self.listed:
            return self.listed[word]
        if kind == "nr" and (word[0] not in self.surnames or len(word) == 1):  # jieba takes many terms for people.
            return NOUN
        tag = self.tags.get(kind, OTHER)
        return VERB if tag == GERUND and len(word) == 1 else tag


def _in_context(before: int, after: int, is_repeated: bool) -> int:
    """The tag of a word that is a verb or a noun. It `is_repeated` if the document has it twice with the next word."""
    if is_repeated and after in IN_TERMS:
        return NOUN
    if after in (PART, PRON, NUM) or (before in (ADV, PRON) and after != LINK):
        return VERB
    if before == OTHER:
        return VERB if after in (*IN_TERMS, VERB) else NOUN
    return GERUND if before in (NOUN, PROPN) and after in (NOUN, PROPN, ADJ) else NOUN
