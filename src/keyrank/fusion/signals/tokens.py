"""Each token's marks, packed in one number: its word class as context, and whether it continues a noun phrase."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import scramble
from keyrank.records import (
    APART,
    CAPITAL,
    CASELESS,
    LETTER,
    LINE,
    LINK,
    NO_JOIN,
    NO_START,
    NUM,
    OTHER,
    PROPN,
    TAGS,
    VAGUE,
    Ints,
    Keys,
    Tokens,
    Words,
)
from keyrank.text.keys.singulars import is_inflected
from keyrank.text.phrases.grammar import find_chunks

ROLES = (
    *("edge", "noun", "adjective", "verb_form", "number", "article", "link"),
    *("preposition", "verb", "comma", "bracket", "quote", "stop", "other"),
)
EDGE, ARTICLE, COMMA, BRACKET, QUOTE, STOP, REST = map(
    ROLES.index, ("edge", "article", "comma", "bracket", "quote", "stop", "other")
)
_ROLE_OF_TAG = {
    **{"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "GERUND": "verb_form", "PARTICIPLE": "verb_form"},
    **{"NUM": "number", "DET": "article", "LINK": "link", "ADP": "preposition"},
    **{"VERB": "verb", "AUX": "verb", "CONJ": "comma"},
}
TAG_ROLES = np.array([ROLES.index(_ROLE_OF_TAG.get(tag, "other")) for tag in TAGS], np.uint8)

ROLE = 15
"""The bits that hold the role."""
JOINED = 1 << 4  # in one plain phrase, or one name, with the token before
PLURAL = 1 << 5
HEADING = 1 << 6  # in a short line that does not end as a sentence does
WORD_BIT = 7
"""Six bits from here hold a hash of the word's key."""
PLACE = 13
"""The bits from here on hold the token's position in its sentence, up to `LATE`."""
LATE = 30
LONGEST_HEADING = 13
LONGEST_CHUNK = 1 << 30


@kernel
def mark_tokens(tokens: Tokens, words: Words, keys: Keys, grammar: Ints) -> Ints:
    """With one more mark, of 0, after the last token."""
    marks, of_word = np.zeros(len(tokens.tag) + 1, np.int32), np.empty(len(words.entry), np.int32)
    for word in range(len(of_word)):
        of_word[word] = _word_marks(words, keys, word)
    for document in range(len(tokens.offsets) - 1):
        start, last = signed(tokens.offsets[document]), tokens.offsets[document + 1]
        for end in range(start + 1, last + 1):
            if end == last or tokens.sentence[end] != tokens.sentence[start]:
                _mark_sentence(tokens, of_word, start, end, marks)
                start = end
    chunks = find_chunks(tokens, words.traits, grammar, LONGEST_CHUNK, False)
    for chunk in range(len(chunks.start)):
        for token in range(chunks.start[chunk] + 1, chunks.end[chunk]):
            marks[token] |= JOINED
    for token in range(1, len(tokens.tag) - 1):
        if _links_names(tokens, token):
            marks[token] |= JOINED
            marks[token + 1] |= JOINED
    for token in range(1, len(tokens.tag)):
        if tokens.tag[token] == NUM and tokens.flags[token] & (NO_START | NO_JOIN) == NO_START:  # "iPhone 13 Pro"
            marks[token] |= JOINED
            if token + 1 < len(tokens.tag) and tokens.flags[token + 1] & (CAPITAL | APART | CASELESS) == CAPITAL:
                marks[token + 1] |= JOINED * (tokens.tag[token + 1] == PROPN)
    return marks


@inner
def _links_names(tokens: Tokens, token: int) -> bool:
    """As in "Bank of England"."""
    if tokens.tag[token] != LINK or (tokens.flags[token] | tokens.flags[token + 1]) & APART:
        return False
    return bool(tokens.tag[token - 1] == PROPN and tokens.tag[token + 1] == PROPN)


@inner
def _word_marks(words: Words, keys: Keys, word: int) -> int:
    """The marks that all of a word's tokens share. The role is ARTICLE for a vague word, else what it has as a sign."""
    first, last, key_end = words.text.offsets[word], words.text.offsets[word + 1], keys.text.offsets[word + 1]
    role = ARTICLE if words.traits[word] & VAGUE else _role_of_sign(words.text.chars[first]) if first < last else REST
    has_key = key_end - keys.text.offsets[word] > 1
    is_plural = has_key and is_inflected(words, word, words.text.chars[last - 1] != keys.text.chars[key_end - 2])
    return int(role | is_plural * PLURAL | (scramble(keys.digest[word]) & 63) << WORD_BIT)


@inner
def _mark_sentence(tokens: Tokens, of_word: Ints, start: int, end: int, marks: Ints) -> None:
    is_heading = end - start <= LONGEST_HEADING and tokens.flags[start] & LINE and tokens.flags[end - 1] & LETTER
    heading = HEADING if is_heading else 0
    for token in range(start, end):
        shared, tag = of_word[tokens.word[token]], signed(tokens.tag[token])
        keeps_role = (shared & ROLE == ARTICLE) | ((tag == OTHER) & (tokens.flags[token] & LETTER == 0))
        role = shared & ROLE if keeps_role else TAG_ROLES[tag]
        marks[token] = shared & ~ROLE | role | heading | min(token - start, LATE) << PLACE


@inner
def _role_of_sign(sign: int) -> int:
    if sign == ord(",") or sign == ord(";"):
        return COMMA
    if sign == ord("(") or sign == ord(")") or sign == ord("["):
        return BRACKET
    return QUOTE if sign == ord('"') or sign == ord("'") or sign == ord("`") or sign == ord("«") else STOP
