"""The signals of a phrase by itself: what it is made of, and how it is used.

Counts and positions are binary logarithms, and shares run from 0 to 1.
"""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed, single
from keyrank.compiled.lanes import LANES, add_product, larger, load, repeat, smaller, store
from keyrank.compiled.rows import write
from keyrank.fusion.signals.document import Genre
from keyrank.fusion.signals.inputs import FUNCTION_TAGS, GENRE_WIDTH, SignalInputs
from keyrank.fusion.signals.mentions import Context, Frequency, Nesting, Position, describe_mentions
from keyrank.fusion.signals.priors import PHRASE_PRIORS, WORD_PRIORS
from keyrank.fusion.signals.tokens import ROLES
from keyrank.fusion.signals.words import WordSignals
from keyrank.records import (
    ADJ,
    BOUND,
    EVALUATIVE,
    GERUND,
    LINK,
    NOUNS,
    NUM,
    PART,
    PARTICIPLE,
    PROPN,
    STAND_IN,
    Floats,
    Ints,
)
from keyrank.text.terms.knowledge import STEP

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
    starts_with_evaluative: float
    has_fixed_term: float


NAMES = (
    *(
        f"{summary}_{signal}"
        for summary in ("first", "last", "least", "most", "mean")
        for signal in WordSignals._fields
    ),
    *(f"{summary}_{prior}" for summary in ("first", "last", "mean") for prior in WORD_PRIORS),
    *(name for group in (Length, Syntax, Position, Frequency, Context, Nesting, Genre) for name in group._fields),
    *PHRASE_PRIORS,
    *(f"after_{role}" for role in ROLES),
    *(f"before_{role}" for role in ROLES),
)
"""The first summarize its words. The last are the shares of mentions next to a token of each role."""
WIDTH, PRIORS_WIDTH = len(NAMES), len(PHRASE_PRIORS)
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
    position, frequency, context, nested = describe_mentions(
        inputs, document, phrase, row[LEAST_FREQUENCY], row[CONTEXT:]
    )
    at = write(row, write(row, write(row, at, position), frequency), context)
    at = write(row, at, nested)
    genre, priors = inputs.genre[document], inputs.phrase_priors[phrase]
    for column in range(GENRE_WIDTH):
        row[at + column] = genre[column]
    for column in range(PRIORS_WIDTH):
        row[at + GENRE_WIDTH + column] = priors[column] * single(STEP)


@inner
def _describe_words(inputs: SignalInputs, start: int, end: int, row: Floats) -> int:
    tags, word, one, zero = inputs.tokens.tag, inputs.tokens.word, repeat(1.0), repeat(0.0)
    first = last = least = most = total = load(inputs.word_signals, inputs.vertex[start] * LANES)
    first_priors = last_priors = all_priors = load(inputs.word_priors, word[start] * LANES)
    opening = tag = signed(tags[start])
    size, seen, names, adjectives, late = 1, 1 << tag, signed(tag == PROPN), signed(tag == ADJ), 0
    flags = 0
    for token in range(start + 1, end):
        flags |= inputs.tokens.flags[token]
        follows_noun, tag = NOUNS >> tag & 1, signed(tags[token])
        seen, names, adjectives = seen | 1 << tag, names + (tag == PROPN), adjectives + (tag == ADJ)
        late |= follows_noun & (VERB_FORMS | 1 << ADJ) >> tag & (token < end - 1)
        if not FUNCTION_TAGS >> tag & 1:
            last, size = load(inputs.word_signals, inputs.vertex[token] * LANES), size + 1
            least, most, total = smaller(least, last), larger(most, last), add_product(total, last, one)
            last_priors = load(inputs.word_priors, word[token] * LANES)
            all_priors = add_product(all_priors, last_priors, one)
    store(row, 0, first)
    store(row, LANES, last)
    store(row, 2 * LANES, least)
    store(row, 3 * LANES, most)
    store(row, 4 * LANES, add_product(zero, total, repeat(single(1) / single(size))))
    store(row, 5 * LANES, add_product(zero, first_priors, repeat(STEP)))
    store(row, 6 * LANES, add_product(zero, last_priors, repeat(STEP)))
    store(row, 7 * LANES, add_product(zero, all_priors, repeat(single(STEP) / single(size))))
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
        starts_with_evaluative=inputs.words.traits[word[start]] & EVALUATIVE != 0,
        has_fixed_term=flags & (BOUND | STAND_IN) == BOUND,
    )
    return int(write(row, write(row, 8 * LANES, Length(size == 1, size == 2, size == 3, min(size, 6))), syntax))
