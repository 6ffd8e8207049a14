"""What each token is to the phrases around it, packed in one number."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import scramble
from keyrank.records import APART, LETTER, LINE, LINK, OTHER, PROPN, TAGS, VAGUE, Ints, Keys, Tokens, Words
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
TAG_ROLES = tuple(ROLES.index(_ROLE_OF_TAG.get(tag, "other")) for tag in TAGS)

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
    marks = np.zeros(len(tokens.tag) + 1, np.int32)
    for document in range(len(tokens.offsets) - 1):
        start, last = signed(tokens.offsets[document]), tokens.offsets[document + 1]
        for end in range(start + 1, last + 1):
            if end == last or tokens.sentence[end] != tokens.sentence[start]:
                _mark_sentence(tokens, words, keys, start, end, marks)
                start = end
    chunks = find_chunks(tokens, words.traits, grammar, LONGEST_CHUNK, False)
    for chunk in range(len(chunks.start)):
        for token in range(chunks.start[chunk] + 1, chunks.end[chunk]):
            marks[token] |= JOINED
    for token in range(1, len(tokens.tag) - 1):
        if _links_names(tokens, token):
            marks[token] |= JOINED
            marks[token + 1] |= JOINED
    return marks


@inner
def _links_names(tokens: Tokens, token: int) -> bool:
    """As in "Bank of England"."""
    if tokens.tag[token] != LINK or (tokens.flags[token] | tokens.flags[token + 1]) & APART:
        return False
    return bool(tokens.tag[token - 1] == PROPN and tokens.tag[token + 1] == PROPN)


@inner
def _mark_sentence(tokens: Tokens, words: Words, keys: Keys, start: int, end: int, marks: Ints) -> None:
    is_heading = end - start <= LONGEST_HEADING and tokens.flags[start] & LINE and tokens.flags[end - 1] & LETTER
    for token in range(start, end):
        word = tokens.word[token]
        first, last, key_end = words.text.offsets[word], words.text.offsets[word + 1], keys.text.offsets[word + 1]
        role = TAG_ROLES[tokens.tag[token]]
        if words.traits[word] & VAGUE:
            role = ARTICLE
        elif tokens.tag[token] == OTHER and not tokens.flags[token] & LETTER and first < last:
            role = _role_of_sign(words.text.chars[first])
        has_key = key_end - keys.text.offsets[word] > 1
        is_plural = has_key and words.text.chars[last - 1] != keys.text.chars[key_end - 2]
        marks[token] = role | is_plural * PLURAL | (HEADING if is_heading else 0) | min(token - start, LATE) << PLACE
        marks[token] |= (scramble(keys.digest[word]) & 63) << WORD_BIT


@inner
def _role_of_sign(sign: int) -> int:
    if sign == ord(",") or sign == ord(";"):
        return COMMA
    if sign == ord("(") or sign == ord(")") or sign == ord("["):
        return BRACKET
    return QUOTE if sign == ord('"') or sign == ord("'") or sign == ord("`") or sign == ord("«") else STOP
