"""Categorical features of each mention. Each value picks a row of the network's first layer."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.rows import log, write
from keyrank.coreference.mentions.detection import PRONOMINAL, DetectedMentions
from keyrank.coreference.mentions.names import SURE, Entities
from keyrank.coreference.mentions.roles import FINITE, SUBJECT, Place, governor_of, role_of, token_after_aside
from keyrank.coreference.mentions.word_classes import (
    CLAUSE,
    CLOSER,
    COMMA,
    CONNECTIVE,
    EDGE,
    OPENER,
    QUOTE,
    TokenClasses,
)
from keyrank.records import (
    AUX,
    PARAGRAPH,
    VERB,
    WORDLIKE,
    Bytes,
    Floats,
    Ints,
    Strings,
    Tokens,
)

REACH = 12
"""How many tokens are searched around a mention."""


class MentionRow(NamedTuple):
    """A word is given by its `WordTables.symbol`, and a large number by its `bucket`."""

    form: int
    role: int
    gender: int
    human: int
    is_plural: int
    length: int
    third_before: int
    second_before: int
    before: int
    head: int
    after: int
    second_after: int
    third_after: int
    governor: int
    """The word before the whole noun phrase."""
    before_governor: int
    after_aside: int
    """The next word after any aside in brackets or between commas."""
    next_connective: int
    verb_distance: int
    place: int
    """Tokens before it in its sentence, as the next three count other things."""
    verbs: int
    subjects: int
    commas: int
    opening: int
    """The first word of its sentence."""
    is_bracketed: int
    is_quoted: int
    repeats: int
    is_shortened: int
    ending: int
    """The last letter of a name outside the lexicon, which hints at its gender."""


MENTION_FEATURES = len(MentionRow._fields)
ROLE, PLACE, VERBS = map(MentionRow._fields.index, ("role", "place", "verbs"))


class MentionFeatures(NamedTuple):
    """An element or row for each mention. The counts are of what stands before it in its document."""

    rows: Bytes
    """`MentionRow`."""
    content: Ints
    """The lexicon entry of a head noun, or for a pronoun that of the next content word. It may be -1."""
    verbs: Ints
    commas: Ints
    clauses: Ints
    paragraphs: Ints


@inner
def bucket(number: int) -> int:
    """0 to 3 as they are, then two steps for each doubling, up to 17."""
    return number if number < 4 else min(int(2 * log(number)), 17)


@kernel
def describe(
    tokens: Tokens, words: Strings, classes: TokenClasses, found: DetectedMentions, entities: Entities
) -> MentionFeatures:
    """`words` is `Words.text`."""
    size = len(found.form)
    out = MentionFeatures(
        np.empty((size, MENTION_FEATURES), np.uint8),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
    )
    scratch = np.empty(MENTION_FEATURES, np.float32)
    for document in range(len(found.offsets) - 1):
        _describe_document(tokens, words, classes, found, entities, document, scratch, out)
    return out


@inner
def _describe_document(
    tokens: Tokens,
    words: Strings,
    classes: TokenClasses,
    found: DetectedMentions,
    entities: Entities,
    document: int,
    scratch: Floats,
    out: MentionFeatures,
) -> None:
    opening = reached = signed(tokens.offsets[document])
    verbs = commas = clauses = paragraphs = earlier_verbs = earlier_commas = subjects = depth = quotes = 0
    for mention in range(found.offsets[document], found.offsets[document + 1]):
        for token in range(reached, found.end[mention]):
            if tokens.sentence[token] != tokens.sentence[opening]:
                opening, earlier_verbs, earlier_commas, subjects, depth = token, verbs, commas, 0, 0
            if tokens.flags[token] & PARAGRAPH:
                paragraphs, quotes = paragraphs + 1, 0
            kinds = classes.kinds[token]
            verbs += FINITE >> tokens.tag[token] & 1 and (token == opening or tokens.tag[token - 1] != AUX)
            commas, clauses, quotes = commas + (kinds & COMMA != 0), clauses + (kinds & CLAUSE != 0), quotes ^ kinds
            depth = max(depth + (kinds & OPENER != 0) - (kinds & CLOSER != 0), 0)
        reached, last = signed(found.end[mention]), signed(tokens.offsets[document + 1])
        counts = verbs - earlier_verbs, subjects, commas - earlier_commas
        place = Place(opening, last, counts[0], counts[1], counts[2], depth > 0, quotes & QUOTE != 0)
        signals = _mention_row(tokens, words, classes, found, entities, mention, place)
        write(scratch, 0, signals)
        for column in range(MENTION_FEATURES):
            out.rows[mention, column] = signed(scratch[column])
        subjects += signals.role == SUBJECT
        is_pronoun = found.form[mention] == PRONOMINAL
        out.content[mention] = (
            _next_content(tokens, classes, reached, place) if is_pronoun else classes.entry[reached - 1]
        )
        out.verbs[mention], out.commas[mention] = verbs, commas
        out.clauses[mention], out.paragraphs[mention] = clauses, paragraphs


@inner
def _mention_row(
    tokens: Tokens,
    words: Strings,
    classes: TokenClasses,
    found: DetectedMentions,
    entities: Entities,
    mention: int,
    place: Place,
) -> MentionRow:
    start, end, main = signed(found.start[mention]), signed(found.end[mention]), entities.main[mention]
    stop = min(end + REACH, place.last)
    for token in range(stop - 1, end - 1, -1):
        stop -= tokens.sentence[token] != tokens.sentence[end - 1]
    symbols, floor = classes.symbol, max(place.opening, start - REACH)
    governor, after_aside = governor_of(tokens, classes, start, floor), token_after_aside(tokens, classes, end, stop)
    verb = next_connective = end
    while verb < stop and not FINITE >> tokens.tag[verb] & 1:
        verb += 1
    while next_connective < stop and not classes.kinds[next_connective] & (CONNECTIVE | COMMA):
        next_connective += 1
    last_letter = signed(words.chars[words.offsets[tokens.word[found.core[main]] + 1] - 1]) - ord("a") + 1
    ending = last_letter if 0 < last_letter <= 26 and classes.entry[found.core[main]] < 0 else 0
    verb_distance = bucket(verb - end) + 1 if verb < stop else 0
    return MentionRow(
        form=signed(found.form[mention]),
        role=role_of(tokens, classes, found.form[mention], end, governor, floor, after_aside, verb, stop, place),
        gender=gender_step(entities.gender[main]),
        human=signed(entities.human[main]) // 10,
        is_plural=signed(entities.is_plural[mention]),
        length=min(end - start, 4),
        third_before=_symbol(symbols, start - 3, floor, stop),
        second_before=_symbol(symbols, start - 2, floor, stop),
        before=_symbol(symbols, start - 1, floor, stop),
        head=signed(symbols[end - 1]),
        after=_symbol(symbols, end, floor, stop),
        second_after=_symbol(symbols, end + 1, floor, stop),
        third_after=_symbol(symbols, end + 2, floor, stop),
        governor=_symbol(symbols, governor, floor, stop),
        before_governor=_symbol(symbols, governor - 1, floor, stop),
        after_aside=_symbol(symbols, after_aside, floor, stop),
        next_connective=_symbol(symbols, next_connective, floor, min(stop, end + 6)),
        verb_distance=verb_distance,
        place=min(bucket(start - place.opening), 11),
        verbs=min(place.verbs, 3),
        subjects=min(place.subjects, 3),
        commas=min(place.commas, 3),
        opening=signed(symbols[place.opening]),
        is_bracketed=signed(place.is_bracketed),
        is_quoted=signed(place.is_quoted),
        repeats=min(bucket(entities.size[main]), 6),
        is_shortened=signed(found.end[main] - found.core[main] > end - found.core[mention]),
        ending=ending,
    )


@inner
def gender_step(gender: int) -> int:
    """From 0 for a stated male to 8 for a stated female."""
    return 0 if gender == -SURE else 8 if gender == SURE else 1 + (gender + SURE) * 7 // (2 * SURE)


@inner
def _symbol(symbols: Bytes, token: int, floor: int, stop: int) -> int:
    return signed(symbols[token]) if floor <= token < stop else EDGE


@inner
def _next_content(tokens: Tokens, classes: TokenClasses, start: int, place: Place) -> int:
    for token in range(start, min(start + 4, place.last)):
        if tokens.sentence[token] == tokens.sentence[start - 1] and (WORDLIKE | 1 << VERB) >> tokens.tag[token] & 1:
            return signed(classes.entry[token])
    return -1
