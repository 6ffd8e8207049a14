"""Find what a pronoun may refer to: names, noun phrases, lists of them, and other pronouns."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.coreference.mentions.word_classes import (
    AND,
    ARTICLE,
    COMMA,
    JUNIOR,
    OF,
    PARTICLE,
    POSSESSIVE,
    PRONOUN,
    TITLE,
    TokenClasses,
)
from keyrank.records import (
    ADJ,
    ADP,
    APART,
    AUX,
    CAPITAL,
    CASELESS,
    CONTENT,
    DET,
    DIGIT,
    GERUND,
    INNER_CAPITAL,
    LETTER,
    NOUN,
    NOUNS,
    ORDINARY,
    OTHER,
    PARTICIPLE,
    PROPN,
    STOP,
    VERB,
    Bytes,
    Ints,
    Tokens,
)

NAME, COMMON, LIST, PRONOMINAL = range(4)
LONGEST = 8
"""The most tokens in a name or a noun phrase. A list may have twice as many."""


class DetectedMentions(NamedTuple):
    """The mentions of each document, in order of `end`. A list comes after its last member."""

    offsets: Ints
    start: Ints
    end: Ints
    core: Ints
    """The first token after any title, as "Marta" in "Dr. Marta Okafor"."""
    form: Bytes


@kernel
def find_mentions(tokens: Tokens, traits: Ints, classes: TokenClasses) -> DetectedMentions:
    size = 2 * len(tokens.tag)
    out = DetectedMentions(
        np.zeros(len(tokens.offsets), np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.uint8),
    )
    for document in range(len(tokens.offsets) - 1):
        out.offsets[document + 1] = _scan(tokens, traits, classes, document, out)
    count = out.offsets[-1]
    return DetectedMentions(out.offsets, out.start[:count], out.end[:count], out.core[:count], out.form[:count])


@inner
def _scan(tokens: Tokens, traits: Ints, classes: TokenClasses, document: int, out: DetectedMentions) -> int:
    count, token, last = signed(out.offsets[document]), signed(tokens.offsets[document]), tokens.offsets[document + 1]
    run = token  # Where the adjectives and nouns before this token start.
    while token < last:
        tag, end = tokens.tag[token], token + 1
        if tokens.flags[token] & APART or (tag == ADJ and token > run and NOUNS >> tokens.tag[token - 1] & 1):
            run = token
        if classes.kinds[token] & PRONOUN:
            if not (tag == PROPN and tokens.flags[token] & INNER_CAPITAL):  # The "IT" of "an IT firm".
                count, run = _add(out, count, token, end, token, PRONOMINAL), end
        elif _starts_name(tokens, traits, classes, token, last):
            end = _name_end(tokens, traits, classes, token, last)
            count = _add(out, count, token, end, _core(classes, token, end), NAME)
        elif not CONTENT >> tag & 1:
            run = run if _is_attribute(tokens, token) else end
        elif tag != ADJ and (not _is_noun(tokens, end, last) or _starts_name(tokens, traits, classes, end, last)):
            end += _is_activity(tokens, end, last)
            count = _add(out, count, max(run, end - LONGEST), end, max(run, end - LONGEST), COMMON)
        if count > out.offsets[document] + 1 and out.end[count - 1] == end and not _is_noun(tokens, end, last):
            count = _add_list(tokens, classes, out, out.offsets[document], count)
        token = end
    return count


@inner
def _add(out: DetectedMentions, count: int, start: int, end: int, core: int, form: int) -> int:
    out.start[count], out.end[count], out.core[count], out.form[count] = start, end, core, form
    return count + 1


@inner
def _is_noun(tokens: Tokens, token: int, last: int) -> bool:
    """Whether a noun goes on from the token before."""
    return bool(token < last and NOUNS >> tokens.tag[token] & 1 and not tokens.flags[token] & APART)


@inner
def _is_attribute(tokens: Tokens, token: int) -> bool:
    """Whether a token is a verb form such as that of "a supervised method"."""
    if tokens.tag[token] != PARTICIPLE and tokens.tag[token] != GERUND:
        return False
    before = OTHER if tokens.flags[token] & APART else signed(tokens.tag[token - 1])
    return bool(
        before == DET or before == ADJ or (tokens.tag[token] == PARTICIPLE and (before == OTHER or before == ADP))
    )


@inner
def _is_activity(tokens: Tokens, token: int, last: int) -> bool:
    """Whether a token is a gerund that ends a noun phrase, as in "topic modelling is"."""
    if token + 1 >= last or tokens.tag[token] != GERUND or tokens.flags[token] & APART:
        return False
    return bool(tokens.tag[token + 1] == VERB or tokens.tag[token + 1] == AUX)


@inner
def _is_name_word(tokens: Tokens, traits: Ints, token: int) -> bool:
    """Whether a token is a name, or has a capital that its place does not explain."""
    flags = tokens.flags[token]
    if tokens.tag[token] == PROPN:
        return bool(flags & (CAPITAL | INNER_CAPITAL | DIGIT | CASELESS))
    if flags & (CAPITAL | LETTER | CASELESS) != CAPITAL | LETTER or traits[tokens.word[token]] & STOP:
        return False
    return not flags & APART or (tokens.tag[token] == NOUN and not traits[tokens.word[token]] & ORDINARY)


@inner
def _starts_name(tokens: Tokens, traits: Ints, classes: TokenClasses, token: int, last: int) -> bool:
    if tokens.tag[token] == PROPN:
        return _is_name_word(tokens, traits, token)
    if not tokens.flags[token] & CAPITAL:
        return False
    goes_on = token + 1 < last and not tokens.flags[token + 1] & APART and _is_name_word(tokens, traits, token + 1)
    if _is_name_word(tokens, traits, token):
        return goes_on or tokens.tag[token] == NOUN
    return goes_on and (tokens.tag[token] == NOUN or classes.kinds[token] & TITLE != 0)


@inner
def _name_end(tokens: Tokens, traits: Ints, classes: TokenClasses, start: int, last: int) -> int:
    """A name runs on over the "van" of "Ludwig van Beethoven" and the "of" of "Bank of England"."""
    end = start + 1
    for token in range(start + 1, min(last, start + LONGEST)):
        is_link = classes.kinds[token] & OF != 0 and traits[tokens.word[token - 1]] & ORDINARY != 0
        if tokens.flags[token] & APART or classes.kinds[token] & PRONOUN:
            break
        if _is_name_word(tokens, traits, token):
            end = token + 1
        elif not (is_link or classes.kinds[token] & PARTICLE):
            break
    return end


@inner
def _core(classes: TokenClasses, start: int, end: int) -> int:
    core = start
    for token in range(start, end - 1):
        if classes.kinds[token] & TITLE and not classes.kinds[token + 1] & (JUNIOR | OF):
            core = token + 1
    return core


@inner
def _add_list(tokens: Tokens, classes: TokenClasses, out: DetectedMentions, first: int, count: int) -> int:
    """Add "Ann, Bo and the dog" if the latest mention is the last of such a list."""
    end, start, joiner = signed(out.end[count - 1]), signed(out.start[count - 1]), AND
    if out.form[count - 1] == PRONOMINAL:
        return count
    for member in range(count - 2, max(first, count - LONGEST) - 1, -1):
        if out.end[member] > start or classes.kinds[out.start[member]] & POSSESSIVE:
            continue
        before = start - 1
        if before > out.end[member] and classes.kinds[before] & (ARTICLE | PRONOUN):
            before -= 1
        has_comma = before == out.end[member] + 1 and joiner == AND and classes.kinds[before - 1] & COMMA != 0
        if out.form[member] == PRONOMINAL and out.end[member] == start:
            continue
        is_joined = (before == out.end[member] or has_comma) and classes.kinds[before] & joiner != 0
        is_near = (
            end - out.start[member] <= 2 * LONGEST and tokens.sentence[out.start[member]] == tokens.sentence[start]
        )
        if not is_joined or not is_near or out.form[member] > COMMON:
            break
        start, joiner = signed(out.start[member]), COMMA
    return count if joiner == AND else _add(out, count, start, end, start, LIST)
