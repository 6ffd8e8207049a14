"""The signals of a phrase by itself: what it is made of, and how it is used.

Counts and positions are binary logarithms, and shares run from 0 to 1.
"""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed, single
from keyrank.compiled.lanes import LANES, add_product, larger, load, repeat, smaller, store
from keyrank.compiled.rows import write
from keyrank.fusion.signals.inputs import FUNCTION_TAGS, SignalInputs
from keyrank.fusion.signals.mentions import Frequency, Nesting, Position, describe_mentions
from keyrank.fusion.signals.tokens import ROLES
from keyrank.fusion.signals.words import WordSignals
from keyrank.records import ADJ, GERUND, LINK, NOUNS, NUM, PART, PARTICIPLE, PROPN, Floats, Ints

VERB_FORMS = 1 << GERUND | 1 << PARTICIPLE


class Length(NamedTuple):
    """Linking words do not count."""

    one_word: float
    two_words: float
    three_words: float
    words: float


class Syntax(NamedTuple):
    """The tags of its first mention."""

    starts_with_adjective: float
    starts_with_gerund: float
    starts_with_participle: float
    starts_with_number: float
    ends_with_gerund: float
    ends_with_number: float
    name_share: float
    adjectives: float
    has_link: float
    has_possessive: float
    has_verb_form: float
    has_modifier_after_noun: float


NAMES = (
    *(
        f"{summary}_{signal}"
        for summary in ("first", "last", "least", "most", "mean")
        for signal in WordSignals._fields
    ),
    *(name for group in (Length, Syntax, Position, Frequency, Nesting) for name in group._fields),
    *(f"after_{role}" for role in ROLES),
    *(f"before_{role}" for role in ROLES),
)
"""The first sum up the word_signals of its words. The last are the shares of mentions next to a token of each role."""
WIDTH = len(NAMES)
CONTEXT = WIDTH - 2 * len(ROLES)
LEAST_FREQUENCY = NAMES.index("least_frequency")


@kernel
def signals_of(inputs: SignalInputs, phrases: Ints) -> Floats:
    """A row for each of `phrases`, which are in order of document."""
    rows, document = np.empty((len(phrases), WIDTH), np.float32), 0
    for index in range(len(phrases)):
        while inputs.phrases.offsets[document + 1] <= phrases[index]:
            document += 1
        describe(inputs, document, phrases[index], rows[index])
    return rows


@inner
def describe(inputs: SignalInputs, document: int, phrase: int, row: Floats) -> None:
    """Write the signals of a phrase at the start of `row`."""
    mentions, mention = inputs.phrases.mentions, inputs.phrases.first[phrase]
    at = _describe_words(inputs, mentions.start[mention], mentions.end[mention], row)
    for column in range(CONTEXT, WIDTH):
        row[column] = 0
    position, frequency, nested = describe_mentions(inputs, document, phrase, row[LEAST_FREQUENCY], row[CONTEXT:])
    write(row, write(row, write(row, at, position), frequency), nested)


@inner
def _describe_words(inputs: SignalInputs, start: int, end: int, row: Floats) -> int:
    tags, one = inputs.tokens.tag, repeat(1.0)
    first = last = least = most = total = load(inputs.word_signals, inputs.vertex[start] * LANES)
    opening = tag = signed(tags[start])
    size, seen, names, adjectives, late = 1, 1 << tag, signed(tag == PROPN), signed(tag == ADJ), 0
    for token in range(start + 1, end):
        follows_noun, tag = NOUNS >> tag & 1, signed(tags[token])
        seen, names, adjectives = seen | 1 << tag, names + (tag == PROPN), adjectives + (tag == ADJ)
        late |= follows_noun & (VERB_FORMS | 1 << ADJ) >> tag & (token < end - 1)
        if not FUNCTION_TAGS >> tag & 1:
            last, size = load(inputs.word_signals, inputs.vertex[token] * LANES), size + 1
            least, most, total = smaller(least, last), larger(most, last), add_product(total, last, one)
    store(row, 0, first)
    store(row, LANES, last)
    store(row, 2 * LANES, least)
    store(row, 3 * LANES, most)
    store(row, 4 * LANES, add_product(repeat(0.0), total, repeat(single(1) / single(size))))
    syntax = Syntax(
        starts_with_adjective=opening == ADJ,
        starts_with_gerund=opening == GERUND,
        starts_with_participle=opening == PARTICIPLE,
        starts_with_number=opening == NUM,
        ends_with_gerund=tag == GERUND,
        ends_with_number=tag == NUM,
        name_share=single(names) / single(size),
        adjectives=adjectives,
        has_link=seen >> LINK & 1,
        has_possessive=seen >> PART & 1,
        has_verb_form=seen & VERB_FORMS != 0,
        has_modifier_after_noun=late,
    )
    return int(write(row, write(row, 5 * LANES, Length(size == 1, size == 2, size == 3, min(size, 6))), syntax))
