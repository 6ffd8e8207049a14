"""Describe each mention by small whole numbers, each of which picks a row of the network's first layer."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.coreference.glossary import (
    CLAUSE,
    CLOSER,
    COMMA,
    EDGE,
    OPENER,
    QUOTE,
    SEQUEL,
    Reading,
)
from keyrank.coreference.mentions import PRONOMINAL, Found
from keyrank.coreference.names import SURE, Entities
from keyrank.coreference.roles import FINITE, SUBJECT, Place, governor_of, resumption_of, role_of
from keyrank.fusion.rows import log, write
from keyrank.records import (
    AUX,
    PARAGRAPH,
    VERB,
    Bytes,
    Floats,
    Ints,
    Strings,
    Tokens,
)
from keyrank.text.grammar import WORDLIKE

REACH = 12
"""How many tokens are searched around a mention."""


class Signals(NamedTuple):
    """A word is given by its symbol in the glossary, and a large number by its `scale`."""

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
    resumption: int
    """The next word after any aside in brackets or between commas."""
    sequel: int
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


SIGNALS = len(Signals._fields)
ROLE, PLACE, VERBS = map(Signals._fields.index, ("role", "place", "verbs"))


class Described(NamedTuple):
    """An element or row for each mention. The counts are of what stands before it in its document."""

    rows: Bytes
    """`Signals`."""
    content: Ints
    """The lexicon entry of a head noun, or for a pronoun that of the next content word. It may be -1."""
    verbs: Ints
    commas: Ints
    clauses: Ints
    paragraphs: Ints


@inner
def scale(number: int) -> int:
    """0 to 3 as they are, then two steps for each doubling, up to 17."""
    return number if number < 4 else min(int(2 * log(number)), 17)


@kernel
def describe(tokens: Tokens, words: Strings, reading: Reading, found: Found, entities: Entities) -> Described:
    """`words` is `Words.text`."""
    size = len(found.form)
    out = Described(
        np.empty((size, SIGNALS), np.uint8),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
    )
    scratch = np.empty(SIGNALS, np.float32)
    for document in range(len(found.offsets) - 1):
        _sweep(tokens, words, reading, found, entities, document, scratch, out)
    return out


@inner
def _sweep(
    tokens: Tokens,
    words: Strings,
    reading: Reading,
    found: Found,
    entities: Entities,
    document: int,
    scratch: Floats,
    out: Described,
) -> None:
    opening = reached = signed(tokens.offsets[document])
    verbs = commas = clauses = paragraphs = earlier_verbs = earlier_commas = subjects = depth = quotes = 0
    for mention in range(found.offsets[document], found.offsets[document + 1]):
        for token in range(reached, found.end[mention]):
            if tokens.sentence[token] != tokens.sentence[opening]:
                opening, earlier_verbs, earlier_commas, subjects, depth = token, verbs, commas, 0, 0
            if tokens.flags[token] & PARAGRAPH:
                paragraphs, quotes = paragraphs + 1, 0
            kinds = reading.kinds[token]
            verbs += FINITE >> tokens.tag[token] & 1 and (token == opening or tokens.tag[token - 1] != AUX)
            commas, clauses, quotes = commas + (kinds & COMMA != 0), clauses + (kinds & CLAUSE != 0), quotes ^ kinds
            depth = max(depth + (kinds & OPENER != 0) - (kinds & CLOSER != 0), 0)
        reached, last = signed(found.end[mention]), signed(tokens.offsets[document + 1])
        counts = verbs - earlier_verbs, subjects, commas - earlier_commas
        place = Place(opening, last, counts[0], counts[1], counts[2], depth > 0, quotes & QUOTE != 0)
        signals = _signals(tokens, words, reading, found, entities, mention, place)
        write(scratch, 0, signals)
        for column in range(SIGNALS):
            out.rows[mention, column] = signed(scratch[column])
        subjects += signals.role == SUBJECT
        is_pronoun = found.form[mention] == PRONOMINAL
        out.content[mention] = (
            _next_content(tokens, reading, reached, place) if is_pronoun else reading.entry[reached - 1]
        )
        out.verbs[mention], out.commas[mention] = verbs, commas
        out.clauses[mention], out.paragraphs[mention] = clauses, paragraphs


@inner
def _signals(
    tokens: Tokens, words: Strings, reading: Reading, found: Found, entities: Entities, mention: int, place: Place
) -> Signals:
    start, end, main = signed(found.start[mention]), signed(found.end[mention]), entities.main[mention]
    stop = min(end + REACH, place.last)
    for token in range(stop - 1, end - 1, -1):
        stop -= tokens.sentence[token] != tokens.sentence[end - 1]
    symbols, floor = reading.symbol, max(place.opening, start - REACH)
    governor, resumption = governor_of(tokens, reading, start, floor), resumption_of(tokens, reading, end, stop)
    verb = sequel = end
    while verb < stop and not FINITE >> tokens.tag[verb] & 1:
        verb += 1
    while sequel < stop and not reading.kinds[sequel] & (SEQUEL | COMMA):
        sequel += 1
    last_letter = signed(words.chars[words.offsets[tokens.word[found.core[main]] + 1] - 1]) - ord("a") + 1
    ending = last_letter if 0 < last_letter <= 26 and reading.entry[found.core[main]] < 0 else 0
    verb_distance = scale(verb - end) + 1 if verb < stop else 0
    return Signals(
        form=signed(found.form[mention]),
        role=role_of(tokens, reading, found.form[mention], end, governor, floor, resumption, verb, stop, place),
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
        resumption=_symbol(symbols, resumption, floor, stop),
        sequel=_symbol(symbols, sequel, floor, min(stop, end + 6)),
        verb_distance=verb_distance,
        place=min(scale(start - place.opening), 11),
        verbs=min(place.verbs, 3),
        subjects=min(place.subjects, 3),
        commas=min(place.commas, 3),
        opening=signed(symbols[place.opening]),
        is_bracketed=signed(place.is_bracketed),
        is_quoted=signed(place.is_quoted),
        repeats=min(scale(entities.size[main]), 6),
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
def _next_content(tokens: Tokens, reading: Reading, start: int, place: Place) -> int:
    for token in range(start, min(start + 4, place.last)):
        if tokens.sentence[token] == tokens.sentence[start - 1] and (WORDLIKE | 1 << VERB) >> tokens.tag[token] & 1:
            return signed(reading.entry[token])
    return -1
