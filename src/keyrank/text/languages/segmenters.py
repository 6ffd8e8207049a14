"""Words and tags for Chinese, Japanese, Korean and Thai, where spaces do not mark off the nouns.

A segmenter cuts up the stretches in its own script. The usual tokenizer reads the rest, so that addresses, numbers
and names in Latin letters come out as in any other language.
"""

import importlib.util
import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from keyrank._util.errors import require
from keyrank.records import (
    ADJ,
    ADP,
    APART,
    GERUND,
    LINE,
    LINK,
    NO_JOIN,
    NOUN,
    NUM,
    OTHER,
    PART,
    PROPN,
    SMALL,
    TAGS,
    VERB,
    Strings,
    Tokens,
    Words,
)
from keyrank.text.keys.stems import Stems
from keyrank.text.tags.rules import TagRules
from keyrank.text.tokens.lexicon import Lexicon
from keyrank.text.tokens.sentences import split_sentences
from keyrank.text.tokens.tokenizer import tokenize
from keyrank.text.tokens.words import collect_words

Piece = tuple[int, int, int]
"""A start, an end and a tag."""

IDEOGRAPHS = "々〆〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
LONGEST_STRETCH = 2000
"""Sudachi refuses a text of more than 49,149 bytes."""


class Segmenter(Protocol):
    def pieces(self, text: str) -> Iterator[Piece]:
        """The words of `text` that are in the segmenter's script, in order."""
        ...


class Chinese:
    """jieba-rs. The language's `classes` give keyrank's tag for each of jieba's."""

    stretches = re.compile(f"[{IDEOGRAPHS}]{{1,{LONGEST_STRETCH}}}")

    def __init__(self, description: Mapping[str, Any]) -> None:
        self.jieba = require("rjieba", "zh")
        self.tags, self.verbs = _tags(description["classes"]), set(description["verbs"].split())
        self.simplified = Stems(**description["keys"]).translation  # jieba's dictionary has no traditional characters.

    def pieces(self, text: str) -> Iterator[Piece]:
        for stretch in self.stretches.finditer(text):
            start, found = stretch.start(), self.jieba.tag(stretch[0].translate(self.simplified))
            tags = [OTHER, *(self._tag(*each) for each in found), OTHER]
            for place, (word, _) in enumerate(found, 1):
                if tags[place] == GERUND and _is_nominal(tags[place - 1], tags[place + 1]):
                    tags[place] = NOUN
                yield start, start + len(word), tags[place]
                start += len(word)

    def _tag(self, word: str, kind: str) -> int:
        tag = self.tags.get(kind, OTHER)
        return VERB if word in self.verbs or (tag == GERUND and len(word) == 1) else tag


def _is_nominal(before: int, after: int) -> bool:
    """Whether a Chinese verb serves as a noun: without an object after a noun, or in the object of another word."""
    if before in (NOUN, PROPN):
        return after not in (NOUN, PROPN, NUM, ADJ, PART)
    return before in (VERB, ADP, LINK) and after in (NOUN, GERUND)


class Japanese:
    """Sudachi. The language's `classes` are beginnings of Sudachi's parts of speech, and the longest decides."""

    # Digits stay in, or the "年" of "2023年" would be a noun.
    stretches = re.compile(f"[0-9０-９]?[{IDEOGRAPHS}{KANA}]{{1,{LONGEST_STRETCH}}}")

    def __init__(self, description: Mapping[str, Any]) -> None:
        require("sudachidict_small", "ja")
        self.dictionary = require("sudachipy", "ja").Dictionary(dict="small")
        self.threads = threading.local()  # A tokenizer serves one thread.
        self.stop = set(description["words"]["stop"].split())
        classes = _tags(description["classes"])
        self.tags: list[int] = []
        while (levels := self.dictionary.pos_of(len(self.tags))) is not None:
            names = ("-".join(levels[:depth]) for depth in (3, 2, 1))
            self.tags.append(next((classes[name] for name in names if name in classes), OTHER))

    def pieces(self, text: str) -> Iterator[Piece]:
        """Morphemes, except that a suffix joins the one before it, and an adjective before a noun is a noun."""
        pieces: list[Piece] = []
        for start, end, tag in self._morphemes(text):
            before_start, before_end, before = pieces[-1] if pieces else (0, -1, OTHER)
            if (
                before_end == start
                and tag == PART
                and before in (NOUN, PROPN, ADJ)
                and text[start:end] not in self.stop
            ):
                pieces[-1] = (before_start, end, NOUN)
                continue
            if before_end == start and before == ADJ and tag in (NOUN, PROPN):
                pieces[-1] = (before_start, before_end, NOUN)
            pieces.append((start, end, tag))
        return iter(pieces)

    def _morphemes(self, text: str) -> Iterator[Piece]:
        if not hasattr(self.threads, "tokenizer"):
            self.threads.tokenizer = self.dictionary.tokenizer(fields={"pos"})
        for stretch in self.stretches.finditer(text):
            offset, skip = stretch.start(), stretch[0][0].isdecimal()
            for word in self.threads.tokenizer.tokenize(stretch[0]):
                start, end = max(word.begin(), skip), word.end()
                if start < end:
                    yield offset + start, offset + end, self.tags[word.part_of_speech_id()]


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
                edges = (word.start(), at, tag), (at, word.end(), OTHER)
                yield from ((stretch.start() + a, stretch.start() + b, own) for a, b, own in edges if a < b)


class Thai:
    """PyThaiNLP's dictionary and its tagger. A space in Thai ends a clause."""

    stretches = re.compile(f"[\u0e01-\u0e3a\u0e40-\u0e4e]{{1,{LONGEST_STRETCH}}}")

    def __init__(self, description: Mapping[str, Any]) -> None:
        self.library, self.tags = require("pythainlp", "th"), _tags(description["classes"])

    def pieces(self, text: str) -> Iterator[Piece]:
        for stretch in self.stretches.finditer(text):
            start, words = stretch.start(), self.library.word_tokenize(stretch[0], engine="newmm-safe")
            for word, kind in self.library.pos_tag(words, corpus="tud"):
                yield start, start + len(word), self.tags.get(kind, OTHER)
                start += len(word)


def segmenter_for(description: Mapping[str, Any]) -> Segmenter | None:
    """Korean and Thai are read as well as they can be without their extras."""
    name = description.get("segmenter")
    if name == "kiwi":
        return Kiwi(description) if importlib.util.find_spec("kiwipiepy") else Korean(description)
    if name == "pythainlp":
        return Thai(description) if importlib.util.find_spec("pythainlp") else None
    return None if name is None else Chinese(description) if name == "jieba" else Japanese(description)


def _tags(classes: Mapping[str, str]) -> dict[str, int]:
    return {name: TAGS.index(tag) for tag, listed in classes.items() for name in listed.split()}


def read_segmented(
    texts: Sequence[str], text: Strings, segmenter: Segmenter, lexicon: Lexicon, rules: TagRules
) -> tuple[Tokens, Words]:
    """Tagged tokens of `texts`, whose code points are `text`."""
    found = [(document, *piece) for document, each in enumerate(texts) for piece in segmenter.pieces(each)]
    owner, start, end, tag = np.array(found, np.int32).reshape(-1, 4).T
    offsets, other_start, other_end, flags = tokenize(_blanked(text, owner, start, end), lexicon)
    other_owner = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(offsets))

    columns = ((owner, other_owner), (start, other_start), (end, other_end), (np.zeros_like(tag), flags))
    owner, start, end, flags = map(np.concatenate, columns)
    order = np.lexsort((start, owner))
    offsets = np.searchsorted(owner[order], np.arange(len(texts) + 1)).astype(np.int32)
    tokens, words = collect_words(text, offsets, start[order], end[order], flags[order], lexicon)
    split_sentences(text, tokens, words.traits, lexicon.characters)
    rules.tag(tokens, words)

    is_piece = order < len(tag)
    tokens.tag[is_piece] = tag
    tokens.flags[is_piece] &= ~SMALL  # One ideograph is a word, and no stray letter.
    if not isinstance(segmenter, Korean):  # A phrase that ran over a line's end would be shown with a space.
        tokens.flags[tokens.flags & LINE != 0] |= APART
    if isinstance(segmenter, Thai):
        tokens.flags[1:][(tokens.start[1:] > tokens.end[:-1]) & is_piece[1:] & is_piece[:-1]] |= NO_JOIN
    return tokens, words


def _blanked(text: Strings, owner: np.ndarray, start: np.ndarray, end: np.ndarray) -> Strings:
    """The text with a form feed, which no token crosses, in place of each character of the pieces."""
    size, base = len(text.chars), text.offsets[owner]
    depth = np.bincount(base + start, minlength=size + 1) - np.bincount(base + end, minlength=size + 1)
    return Strings(np.where(np.cumsum(depth[:size]) > 0, np.uint32(ord("\f")), text.chars), text.offsets)
