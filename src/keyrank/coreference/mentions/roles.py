"""Guess a mention's grammatical role (subject, object and so on) from the words around it, without a parser."""

from typing import NamedTuple

from keyrank.compiled import inner, signed
from keyrank.coreference.mentions.detection import LIST, PRONOMINAL
from keyrank.coreference.mentions.word_classes import (
    AND,
    CLAUSE,
    CLOSER,
    COMMA,
    OPENER,
    POSSESSIVE,
    PRONOUN,
    REFLEXIVE,
    SHE,
    TokenClasses,
)
from keyrank.records import (
    ADJ,
    ADP,
    ADV,
    AUX,
    DET,
    GERUND,
    LINK,
    NOUN,
    NOUNS,
    NUM,
    PART,
    PARTICIPLE,
    PROPN,
    VERB,
    Tokens,
)

SUBJECT, OBJECT, OBLIQUE, POSSESSOR, MODIFIER, APPOSITIVE, CONJUNCT, LOOSE = range(8)
FINITE = 1 << VERB | 1 << AUX
VERBAL = FINITE | 1 << GERUND | 1 << PARTICIPLE
IN_PHRASE = 1 << ADJ | 1 << NOUN | 1 << PROPN | 1 << NUM | 1 << DET


class Place(NamedTuple):
    """Where a mention stands in its sentence."""

    opening: int
    last: int
    """The end of the document."""
    verbs: int
    subjects: int
    commas: int
    is_bracketed: bool
    is_quoted: bool


@inner
def governor_of(tokens: Tokens, classes: TokenClasses, start: int, floor: int) -> int:
    """The token before the noun phrase that a mention is in, with its determiner and any possessor."""
    token = start - 1
    if classes.kinds[start] & PRONOUN:
        return token
    while token >= floor and (IN_PHRASE >> tokens.tag[token] & 1 or tokens.tag[token] == PART):
        token -= 1
        if tokens.tag[token + 1] == DET:
            break
    return token


@inner
def token_after_aside(tokens: Tokens, classes: TokenClasses, end: int, stop: int) -> int:
    token = end
    if token < stop and classes.kinds[token] & (OPENER | COMMA):
        closer = CLOSER if classes.kinds[token] & OPENER else COMMA
        token += 1
        while token < stop and not classes.kinds[token - 1 if token > end + 1 else token] & closer:
            token += 1
    while token < stop and tokens.tag[token] == ADV:
        token += 1
    return token


@inner
def is_possessive(tag: int, kinds: int) -> bool:
    """For a pronoun. Only the tagger can tell "her bakery" from "trust her"."""
    return kinds & POSSESSIVE != 0 or (kinds & (SHE | REFLEXIVE) == SHE and tag == DET)


@inner
def role_of(
    tokens: Tokens,
    classes: TokenClasses,
    form: int,
    end: int,
    governor: int,
    floor: int,
    after_aside: int,
    verb: int,
    stop: int,
    place: Place,
) -> int:
    """Tokens from `floor` up to `stop` are read. `verb` is the next finite one, or `stop`."""
    after = signed(tokens.tag[end]) if end < stop else -1
    if after == PART or (form == PRONOMINAL and is_possessive(tokens.tag[end - 1], classes.kinds[end - 1])):
        return POSSESSOR
    if form < LIST and after >= 0 and NOUNS >> after & 1:
        return MODIFIER
    tag, kinds = (signed(tokens.tag[governor]), signed(classes.kinds[governor])) if governor >= floor else (0, CLAUSE)
    has_verb = after_aside < stop and FINITE >> tokens.tag[after_aside] & 1 != 0
    if (tag == ADP or tag == LINK) and not kinds & CLAUSE:
        return SUBJECT if has_verb and tag == ADP and (place.subjects == 0 or place.verbs > 0) else OBLIQUE
    if VERBAL >> tag & 1:
        return SUBJECT if verb == end and has_verb else OBJECT
    if kinds & COMMA and place.subjects > place.verbs and verb > end:
        return APPOSITIVE
    if has_verb or (verb < stop and (kinds & CLAUSE or place.subjects == 0)):
        return SUBJECT
    return CONJUNCT if kinds & (AND | COMMA) else LOOSE
