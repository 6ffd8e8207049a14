"""The signals of a phrase by itself: how it is used, and what it is made of.

Counts and positions are binary logarithms, and shares run from 0 to 1.
"""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed, single
from keyrank.fusion.evidence import (
    EARLIEST,
    FREQUENCY,
    GLUE,
    RANK,
    SALIENCE,
    TITLE_LIKENESS,
    TOPICALITY,
    WEIGHT,
    Evidence,
)
from keyrank.fusion.marks import ROLES
from keyrank.fusion.rows import log, write
from keyrank.fusion.usage import Frequency, Position, Standing, usage
from keyrank.records import (
    ADJ,
    CASELESS,
    DIGIT,
    FILLER,
    GERUND,
    HYPHEN,
    INNER_CAPITAL,
    LINK,
    NUM,
    ORDINARY,
    PART,
    PARTICIPLE,
    PROPN,
    SMALL,
    Floats,
    Ints,
    Tokens,
    Words,
)
from keyrank.text.grammar import NOUNS

MODIFIERS = 1 << ADJ | 1 << GERUND | 1 << PARTICIPLE


class Parts(NamedTuple):
    """Its words: the least, the most and the mean over them."""

    least_frequency: float
    most_frequency: float
    least_position_rank: float
    most_position_rank: float
    mean_position_rank: float
    most_tfidf: float
    mean_tfidf: float
    least_topicality: float
    mean_topicality: float
    mean_title_likeness: float
    title_share: float
    mean_earliest: float
    least_background: float
    most_background: float
    mean_background: float


class Ends(NamedTuple):
    """Its first and its last word."""

    first_frequency: float
    last_frequency: float
    first_background: float
    last_background: float
    first_topicality: float
    last_topicality: float
    first_position_rank: float
    last_position_rank: float
    first_is_filler: float
    last_is_filler: float
    last_word_length: float


class Salience(NamedTuple):
    """How far its words decide what a text is about, as a sentence encoder sees them."""

    first_salience: float
    last_salience: float
    least_salience: float
    most_salience: float
    mean_salience: float


class Form(NamedTuple):
    """How it is written. Linking words do not count as words."""

    one_word: float
    two_words: float
    three_words: float
    words: float
    characters: float
    has_hyphen: float
    has_digit: float
    has_acronym: float
    has_unknown_word: float
    ordinary_share: float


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
    *(name for group in (Position, Frequency, Standing, Parts, Ends, Salience, Form, Syntax) for name in group._fields),
    *(f"after_{role}" for role in ROLES),
    *(f"before_{role}" for role in ROLES),
)
"""The last ones are the shares of mentions that follow, and that precede, a token of each role."""
WIDTH = len(NAMES)
CONTEXT = WIDTH - 2 * len(ROLES)


@kernel
def signals_of(evidence: Evidence, phrases: Ints) -> Floats:
    """A row for each of `phrases`, which are in order of document."""
    rows, document = np.empty((len(phrases), WIDTH), np.float32), 0
    for index in range(len(phrases)):
        while evidence.phrases.offsets[document + 1] <= phrases[index]:
            document += 1
        describe(evidence, document, phrases[index], rows[index])
    return rows


@inner
def describe(evidence: Evidence, document: int, phrase: int, row: Floats) -> None:
    """Write the signals of a phrase at the start of `row`."""
    tokens, words, mentions = evidence.tokens, evidence.words, evidence.phrases.mentions
    start, end = mentions.start[evidence.phrases.first[phrase]], mentions.end[evidence.phrases.first[phrase]]
    for column in range(CONTEXT, WIDTH):
        row[column] = 0
    parts = _parts(tokens, words, evidence, document, start, end)
    position, frequency, standing = usage(evidence, document, phrase, parts.least_frequency, row[CONTEXT:])
    at = write(row, write(row, write(row, 0, position), frequency), standing)
    at = write(row, write(row, at, parts), _ends(tokens, words, evidence, start, end - 1))
    at = write(row, at, _salience(evidence, start, end))
    write(row, write(row, at, _form(tokens, words, start, end)), _syntax(tokens, start, end))


@inner
def _parts(tokens: Tokens, words: Words, evidence: Evidence, document: int, start: int, end: int) -> Parts:
    least_frequency = least_rank = least_topicality = least_zipf = single(np.inf)
    most_frequency = most_rank = most_weight = most_zipf = single(-np.inf)
    rank = weight = topicality = likeness = titled = earliest = zipfs = count = single(0)
    title = log(evidence.title_end[document] - tokens.offsets[document] + 0.5)
    for token in range(start, end):
        if start < token < end - 1 and GLUE >> tokens.tag[token] & 1:
            continue
        facts, zipf = evidence.facts[evidence.vertex[token]], words.zipf[tokens.word[token]]
        least_frequency, most_frequency = min(least_frequency, facts[FREQUENCY]), max(most_frequency, facts[FREQUENCY])
        least_rank, most_rank, rank = min(least_rank, facts[RANK]), max(most_rank, facts[RANK]), rank + facts[RANK]
        most_weight, weight = max(most_weight, facts[WEIGHT]), weight + facts[WEIGHT]
        least_topicality, topicality = min(least_topicality, facts[TOPICALITY]), topicality + facts[TOPICALITY]
        least_zipf, most_zipf, zipfs = min(least_zipf, zipf), max(most_zipf, zipf), zipfs + zipf
        likeness += facts[TITLE_LIKENESS]
        titled += single(facts[EARLIEST] < title)
        earliest += facts[EARLIEST]
        count += single(1)
    return Parts(
        least_frequency=least_frequency,
        most_frequency=most_frequency,
        least_position_rank=least_rank,
        most_position_rank=most_rank,
        mean_position_rank=rank / count,
        most_tfidf=most_weight,
        mean_tfidf=weight / count,
        least_topicality=least_topicality,
        mean_topicality=topicality / count,
        mean_title_likeness=likeness / count,
        title_share=titled / count,
        mean_earliest=earliest / count,
        least_background=least_zipf,
        most_background=most_zipf,
        mean_background=zipfs / count,
    )


@inner
def _ends(tokens: Tokens, words: Words, evidence: Evidence, first: int, last: int) -> Ends:
    opening, closing = evidence.facts[evidence.vertex[first]], evidence.facts[evidence.vertex[last]]
    first_word, last_word = tokens.word[first], tokens.word[last]
    return Ends(
        first_frequency=opening[FREQUENCY],
        last_frequency=closing[FREQUENCY],
        first_background=words.zipf[first_word],
        last_background=words.zipf[last_word],
        first_topicality=opening[TOPICALITY],
        last_topicality=closing[TOPICALITY],
        first_position_rank=opening[RANK],
        last_position_rank=closing[RANK],
        first_is_filler=words.traits[first_word] & FILLER != 0,
        last_is_filler=words.traits[last_word] & FILLER != 0,
        last_word_length=log(words.text.offsets[last_word + 1] - words.text.offsets[last_word] + 1),
    )


@inner
def _salience(evidence: Evidence, start: int, end: int) -> Salience:
    first = last = least = most = total = evidence.facts[evidence.vertex[start], SALIENCE]
    for token in range(start + 1, end):
        last = evidence.facts[evidence.vertex[token], SALIENCE]
        least, most, total = min(least, last), max(most, last), total + last
    return Salience(first, last, least, most, total / single(end - start))


@inner
def _form(tokens: Tokens, words: Words, start: int, end: int) -> Form:
    flags = characters = acronyms = unknown = ordinary = size = 0
    for token in range(start, end):
        word = tokens.word[token]
        size += token == start or not GLUE >> tokens.tag[token] & 1
        flags |= tokens.flags[token]
        characters += words.text.offsets[word + 1] - words.text.offsets[word]
        acronyms += tokens.flags[token] & (INNER_CAPITAL | SMALL | CASELESS) == INNER_CAPITAL
        unknown += words.entry[word] < 0 and not tokens.flags[token] & HYPHEN
        ordinary += words.traits[word] & ORDINARY != 0
    return Form(
        one_word=size == 1,
        two_words=size == 2,
        three_words=size == 3,
        words=min(size, 6),
        characters=log(characters + 1),
        has_hyphen=flags & HYPHEN != 0,
        has_digit=flags & DIGIT != 0,
        has_acronym=acronyms > 0,
        has_unknown_word=unknown > 0,
        ordinary_share=ordinary / (end - start),
    )


@inner
def _syntax(tokens: Tokens, start: int, end: int) -> Syntax:
    tags = names = adjectives = late = 0
    for token in range(start, end):
        tag = signed(tokens.tag[token])
        late += start < token < end - 1 and NOUNS >> tokens.tag[token - 1] & MODIFIERS >> tag & 1 != 0
        tags |= 1 << tag
        names += tag == PROPN
        adjectives += tag == ADJ
    first, last = tokens.tag[start], tokens.tag[end - 1]
    return Syntax(
        starts_with_adjective=first == ADJ,
        starts_with_gerund=first == GERUND,
        starts_with_participle=first == PARTICIPLE,
        starts_with_number=first == NUM,
        ends_with_gerund=last == GERUND,
        ends_with_number=last == NUM,
        name_share=names / (end - start),
        adjectives=adjectives,
        has_link=tags >> LINK & 1,
        has_possessive=tags >> PART & 1,
        has_verb_form=tags & (1 << GERUND | 1 << PARTICIPLE) != 0,
        has_modifier_after_noun=late > 0,
    )
