"""The verb and adjective phrases of a short English text that has no noun phrase: "can't log in", "too slow"."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.records import (
    ADJ,
    ADV,
    APART,
    AUX,
    CALENDAR,
    CONTENTLESS,
    GERUND,
    INTENSIFIER,
    LETTER,
    LIGHT_VERB,
    NEGATOR,
    NOUNS,
    PARTICIPLE,
    PARTICLE,
    PRON,
    SKIPPED,
    STOP,
    TIME_UNIT,
    VAGUE,
    VERB,
    Ints,
    Keys,
    Mentions,
    Tokens,
)
from keyrank.text.keys.singulars import word_digest

HEADS = 1 << VERB | 1 << ADJ | 1 << GERUND | 1 << PARTICIPLE
TO, TOO = word_digest("to"), word_digest("too")


@kernel
def find_predicates(tokens: Tokens, traits: Ints, keys: Keys) -> Mentions:
    size, count = len(tokens.tag), 0
    found = Mentions(np.zeros(len(tokens.offsets), np.int32), np.empty(size, np.int32), np.empty(size, np.int32))
    for document in range(len(tokens.offsets) - 1):
        token, last = signed(tokens.offsets[document]), signed(tokens.offsets[document + 1])
        reached = token
        for other in range(token, last):
            is_topic = not traits[tokens.word[other]] & (CONTENTLESS | CALENDAR | TIME_UNIT)
            token = last if NOUNS >> tokens.tag[other] & 1 and is_topic else token
        while token < last:
            if _is_head(tokens, traits, token):
                found.start[count] = _start(tokens, traits, keys, token, reached)
                found.end[count] = reached = _end(tokens, traits, keys, token, last)
                count += 1
            token = max(token + 1, reached)
        found.offsets[document + 1] = count
    return Mentions(found.offsets, found.start[:count], found.end[:count])


@inner
def _is_head(tokens: Tokens, traits: Ints, token: int) -> bool:
    is_word = tokens.flags[token] & (LETTER | SKIPPED) == LETTER
    return bool(
        is_word and HEADS >> tokens.tag[token] & 1 and not traits[tokens.word[token]] & (STOP | VAGUE | CONTENTLESS)
    )


@inner
def _start(tokens: Tokens, traits: Ints, keys: Keys, head: int, first: int) -> int:
    """From its negation, with the auxiliary of a "not", or from "too"."""
    start = token = head
    while token > first and not tokens.flags[token] & APART and tokens.flags[token - 1] & LETTER:
        token -= 1
        own = traits[tokens.word[token]]
        if own & NEGATOR:
            return token - (token > first and tokens.tag[token - 1] == AUX and tokens.tag[head] == VERB)
        if keys.digest[tokens.word[token]] == TOO:
            start = token
        elif not own & (STOP | INTENSIFIER | LIGHT_VERB) and tokens.tag[token] != ADV:
            break
    return start


@inner
def _end(tokens: Tokens, traits: Ints, keys: Keys, head: int, last: int) -> int:
    """Through particles, adverbs and further verbs: "logs me out", "unable to connect", "keeps crashing"."""
    end = head + 1
    for token in range(head + 1, last):
        own, word = traits[tokens.word[token]], keys.digest[tokens.word[token]]
        if tokens.flags[token] & APART or tokens.flags[token] & (LETTER | SKIPPED) != LETTER:
            break
        if _is_head(tokens, traits, token) or own & PARTICLE or (tokens.tag[token] == ADV and not own & STOP):
            end = token + 1
        elif not (word == TO or word == TOO or own & NEGATOR or tokens.tag[token] == PRON or tokens.tag[token] == ADV):
            break
    return end
