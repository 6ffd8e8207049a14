"""Tags without a tagger: a word is a noun unless it is a function word or a number, or a rule says otherwise."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import extend, find, hash_all, hash_of, index_of
from keyrank.records import (
    APART,
    CAPITAL,
    CASELESS,
    DIGIT,
    LETTER,
    LINK,
    NOUN,
    NUM,
    OTHER,
    PROPN,
    SMALL,
    STOP,
    TAGS,
    Bytes,
    Chars,
    Hashes,
    Strings,
    Tokens,
    Words,
)
from keyrank.text.tokens.characters import fold, is_caseless

LONGEST_ENDING = 9
SHORTEST_STEM = 3
HYPHEN_SIGN = ord("-")


class TagRules(NamedTuple):
    table: Hashes
    """From a word, or an ending with a hyphen before it, to its place in `tags`."""
    tags: Bytes
    shortest_word: int
    """A shorter word in lower case is taken for a function word."""

    @classmethod
    def of(cls, lists: Mapping[str, str], shortest_word: int) -> Self:
        """`lists` holds the words and endings of each tag. The longest that fits a word decides."""
        rules = {fold(rule): TAGS.index(tag) for tag, listed in lists.items() for rule in listed.split()}
        tags = np.array(list(rules.values()), np.uint8)
        return cls(index_of(hash_all(Strings.of(list(rules)))), tags, shortest_word)

    def tag(self, tokens: Tokens, words: Words) -> None:
        """Fill in `tokens.tag`."""
        _tag(tokens, words, self)


@kernel
def _tag(tokens: Tokens, words: Words, rules: TagRules) -> None:
    usual = np.empty(len(words.entry), np.uint8)
    for word in range(len(usual)):
        chars = words.text.chars[words.text.offsets[word] : words.text.offsets[word + 1]]
        usual[word] = _usual_tag(chars, words.traits[word], rules)
    for token in range(len(tokens.tag)):
        flags, word = tokens.flags[token], tokens.word[token]
        tag = signed(usual[word])
        if not flags & LETTER:
            tag = NUM if flags & DIGIT else OTHER
        elif flags & CAPITAL and not words.traits[word] & STOP:
            is_name = not flags & (APART | CASELESS) or not flags & (SMALL | CASELESS)
            tag = PROPN if is_name else tag
        tokens.tag[token] = tag


@inner
def _usual_tag(chars: Chars, traits: int, rules: TagRules) -> int:
    rule = find(rules.table, hash_of(chars, 0, len(chars)))
    if rule >= 0 and (rules.tags[rule] == LINK or not traits & STOP):
        return signed(rules.tags[rule])
    if traits & STOP or (0 < len(chars) < rules.shortest_word and not is_caseless(chars[0])):
        return OTHER
    for start in range(max(len(chars) - LONGEST_ENDING, SHORTEST_STEM), len(chars)):
        digest = np.uint64(HYPHEN_SIGN)
        for index in range(start, len(chars)):
            digest = extend(digest, chars[index])
        rule = find(rules.table, digest)
        if rule >= 0:
            return signed(rules.tags[rule])
    return NOUN
