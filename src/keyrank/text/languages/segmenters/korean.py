"""Korean nouns without their particles, by lists or by Kiwi."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from keyrank._util.errors import require
from keyrank.records import (
    NOUN,
    OTHER,
    PROPN,
    VERB,
)
from keyrank.text.languages.segmenters.protocol import LONGEST_STRETCH, Piece


class Korean:
    """Takes the particle or the verb's ending off each word, by the language's lists of `suffixes`."""

    words = re.compile("[가-힣]+")

    def __init__(self, description: Mapping[str, Any]) -> None:
        self.suffixes = {name: set(listed.split()) for name, listed in description["suffixes"].items()}
        self.stop = set(description["words"]["stop"].split())

    def pieces(self, text: str) -> Iterator[Piece]:
        for match in self.words.finditer(text):
            start, end = match.span()
            stem, tag = self._stem(match[0], is_attached=start > 0 and text[start - 1].isalnum())
            if stem:
                yield start, start + stem, tag
            if start + stem < end:
                yield start + stem, end, OTHER

    def _stem(self, word: str, is_attached: bool) -> tuple[int, int]:
        """The length of the word's stem, and its tag. What follows a number or a foreign word has no stem."""
        if is_attached or word in self.stop or word in self.suffixes["particles"]:
            return 0, OTHER
        for cut in range(max(len(word) - 5, 1), len(word)):
            suffix = word[cut:]
            if suffix in self.suffixes["sure_particles"] or (cut > 1 and suffix in self.suffixes["particles"]):
                is_noun_ending = word[cut - 1 :] in self.suffixes["noun_endings"]
                return len(word) if is_noun_ending else cut, NOUN
            if suffix in self.suffixes["verb_endings"]:
                return len(word), VERB
        return len(word), NOUN


class Kiwi(Korean):
    """Kiwi's morphemes. The nouns that a word starts with make one piece, unless an ending makes a verb of them."""

    stretches = re.compile(f"[ -\ud7a3]{{1,{LONGEST_STRETCH}}}")
    NOUN_PARTS = ("NNG", "NNP", "XPN", "XSN")
    ADVERB_OR_ADJECTIVE = re.compile("(?<=..)적(?:으로|인|이[다고며])")

    def __init__(self, description: Mapping[str, Any]) -> None:
        super().__init__(description)
        self.kiwi = require("kiwipiepy", "ko").Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)

    def pieces(self, text: str) -> Iterator[Piece]:
        for stretch in self.stretches.finditer(text):
            starting = {each.start: each for each in reversed(self.kiwi.tokenize(stretch[0]))}
            for word in self.words.finditer(stretch[0]):
                at, tag = word.start(), OTHER
                while at < word.end() and (part := starting.get(at)) and part.len and part.tag in self.NOUN_PARTS:
                    if part.tag == "XSN" and (tag == OTHER or part.form in self.suffixes["particles"]):
                        break
                    at, tag = min(at + part.len, word.end()), PROPN if part.tag == "NNP" else NOUN
                if at < word.end() and at in starting and starting[at].tag.startswith(("XSV", "XSA", "VV", "VA")):
                    at, tag = word.end(), VERB
                elif self.ADVERB_OR_ADJECTIVE.search(word[0]):
                    at, tag = word.end(), OTHER
                edges = (word.start(), at, tag), (at, word.end(), OTHER)
                yield from ((stretch.start() + a, stretch.start() + b, own) for a, b, own in edges if a < b)
