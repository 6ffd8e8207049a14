"""The signals of a phrase by itself. Counts and positions are binary logarithms, and shares run from 0 to 1."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.fusion.evidence import (
    ADJECTIVE,
    EARLIEST,
    EDGE,
    FREQUENCY,
    NOMINAL,
    RANK,
    ROLES,
    TITLE_LIKENESS,
    TOPICALITY,
    WEIGHT,
    Evidence,
)
from keyrank.fusion.rows import log, write
from keyrank.records import (
    ADJ,
    APART,
    CAPITAL,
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
    STAND_IN,
    Candidates,
    Floats,
    Ints,
    Tokens,
    Words,
)
from keyrank.text.grammar import NOUNS


class Usage(NamedTuple):
    """Where and how the document mentions the phrase."""

    document_length: float
    mentions: float
    first_position: float
    first_relative: float
    last_relative: float
    sentence_weight: float
    """The sum of 1 / n over the sentences n of its mentions."""
    in_title: float
    in_opening: float
    """Mentions in the first 250 tokens."""
    in_first_fifth: float
    spread: float
    """In how many sixteenths of the document it occurs."""
    standing_alone: float
    """Mentions that no noun or adjective extends."""
    alone_share: float
    first_alone: float
    abbreviated_share: float
    capitalized_share: float


class Nesting(NamedTuple):
    inside_longer_share: float
    """The largest share of its mentions that one longer phrase accounts for."""
    share_of_tail: float
    """Its share of the mentions of itself less its first word."""
    share_of_front: float
    share_of_rarest_word: float
    splits_name: float
    alone_in_title: float
    alone_in_opening: float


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


class Form(NamedTuple):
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


GROUPS = (Usage, Nesting, Parts, Ends, Form, Syntax)
NAMED = sum(len(group._fields) for group in GROUPS)
WIDTH = NAMED + 2 * ROLES
"""After the named signals come the shares of mentions that follow, and that precede, a token of each role."""


@kernel
def phrase_signals(tokens: Tokens, words: Words, phrases: Candidates, evidence: Evidence, chosen: Ints) -> Floats:
    """A row for each of the `chosen` phrases, which are in order of document."""
    rows = np.zeros((len(chosen), WIDTH), np.float32)
    document = 0
    for index in range(len(chosen)):
        phrase = chosen[index]
        while phrases.offsets[document + 1] <= phrase:
            document += 1
        _describe(tokens, words, phrases, evidence, document, phrase, rows[index])
    return rows


@inner
def _describe(
    tokens: Tokens, words: Words, phrases: Candidates, evidence: Evidence, document: int, phrase: int, row: Floats
) -> None:
    start, end = phrases.mentions.start[phrases.first[phrase]], phrases.mentions.end[phrases.first[phrase]]
    parts = _parts(tokens, words, evidence, document, start, end)
    usage, nesting = _usage(tokens, phrases, evidence, document, phrase, parts.least_frequency, row[NAMED:])
    at = write(row, write(row, write(row, 0, usage), nesting), parts)
    at = write(row, at, _ends(tokens, words, evidence, start, end - 1))
    write(row, write(row, at, _form(tokens, words, start, end)), _syntax(tokens, start, end))


@inner
def _usage(
    tokens: Tokens, phrases: Candidates, evidence: Evidence, document: int, phrase: int, rarest: float, roles: Floats
) -> tuple[Usage, Nesting]:
    first, last = signed(tokens.offsets[document]), signed(tokens.offsets[document + 1])
    size, count, share = last - first, phrases.count[phrase], np.float32(1) / np.float32(phrases.count[phrase])
    mention = signed(phrases.first[phrase])
    earliest, position, first_alone, weight, slice_end = phrases.mentions.start[mention] - first, 0, size, 0.0, 0
    opening = fifth = spread = alone = abbreviated = capitalized = splits = alone_early = 0
    while mention >= 0:
        start, end = signed(phrases.mentions.start[mention]), signed(phrases.mentions.end[mention])
        position, flags = start - first, tokens.flags[start]
        before = EDGE if flags & APART else evidence.role[start - 1]
        after = EDGE if end == last or tokens.flags[end] & APART else evidence.role[end]
        roles[before] += share
        roles[ROLES + after] += share
        is_alone = (before != NOMINAL) & (before != ADJECTIVE) & (after != NOMINAL)
        alone += is_alone
        alone_early += is_alone & (position < 250)
        first_alone = min(first_alone, position if is_alone else size)
        weight += 1 / (tokens.sentence[start] + 1)
        opening += position < 250
        fifth += 5 * position < size
        spread += 16 * position >= slice_end
        slice_end = slice_end if 16 * position < slice_end else (16 * position // size + 1) * size
        abbreviated += flags & STAND_IN != 0
        capitalized += tokens.flags[end - 1] & (CAPITAL | CASELESS | APART) == CAPITAL
        splits += (before == NOMINAL and tokens.tag[start - 1] == PROPN and tokens.tag[start] == PROPN) or (
            after == NOMINAL and tokens.tag[end] == PROPN and tokens.tag[end - 1] == PROPN
        )
        mention = phrases.following[mention]
    title = evidence.title_end[document] - first
    usage = Usage(
        document_length=log(size),
        mentions=log(count),
        first_position=log(earliest + 1),
        first_relative=earliest / size,
        last_relative=position / size,
        sentence_weight=log(weight),
        in_title=earliest < title,
        in_opening=log(opening + 1),
        in_first_fifth=log(fifth + 1),
        spread=log(spread),
        standing_alone=log(alone + 1),
        alone_share=alone * share,
        first_alone=log(first_alone + 1),
        abbreviated_share=abbreviated * share,
        capitalized_share=capitalized * share,
    )
    nesting = Nesting(
        inside_longer_share=evidence.container[phrase] * share,
        share_of_tail=count / max(evidence.parts[2 * phrase], count),
        share_of_front=count / max(evidence.parts[2 * phrase + 1], count),
        share_of_rarest_word=log(count) - rarest,
        splits_name=splits * share,
        alone_in_title=first_alone < min(title, size),
        alone_in_opening=log(alone_early + 1),
    )
    return usage, nesting


@inner
def _parts(tokens: Tokens, words: Words, evidence: Evidence, document: int, start: int, end: int) -> Parts:
    least_frequency = least_rank = least_topicality = least_zipf = np.float32(np.inf)
    most_frequency = most_rank = most_weight = most_zipf = np.float32(-np.inf)
    rank = weight = topicality = likeness = titled = earliest = zipfs = count = np.float32(0)
    title = log(evidence.title_end[document] - tokens.offsets[document] + 0.5)
    for token in range(start, end):
        if start < token < end - 1 and (tokens.tag[token] == LINK or tokens.tag[token] == PART):
            continue
        facts, zipf = evidence.facts[evidence.vertex[token]], words.zipf[tokens.word[token]]
        least_frequency, most_frequency = min(least_frequency, facts[FREQUENCY]), max(most_frequency, facts[FREQUENCY])
        least_rank, most_rank, rank = min(least_rank, facts[RANK]), max(most_rank, facts[RANK]), rank + facts[RANK]
        most_weight, weight = max(most_weight, facts[WEIGHT]), weight + facts[WEIGHT]
        least_topicality, topicality = min(least_topicality, facts[TOPICALITY]), topicality + facts[TOPICALITY]
        least_zipf, most_zipf, zipfs = min(least_zipf, zipf), max(most_zipf, zipf), zipfs + zipf
        likeness += facts[TITLE_LIKENESS]
        titled += np.float32(facts[EARLIEST] < title)
        earliest += facts[EARLIEST]
        count += np.float32(1)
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
def _form(tokens: Tokens, words: Words, start: int, end: int) -> Form:
    flags = characters = acronyms = unknown = ordinary = 0
    for token in range(start, end):
        word = tokens.word[token]
        flags |= tokens.flags[token]
        characters += words.text.offsets[word + 1] - words.text.offsets[word]
        acronyms += tokens.flags[token] & (INNER_CAPITAL | SMALL | CASELESS) == INNER_CAPITAL
        unknown += words.entry[word] < 0 and not tokens.flags[token] & HYPHEN
        ordinary += words.traits[word] & ORDINARY != 0
    size = end - start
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
        ordinary_share=ordinary / size,
    )


@inner
def _syntax(tokens: Tokens, start: int, end: int) -> Syntax:
    tags = names = adjectives = late = 0
    for token in range(start, end):
        tag = signed(tokens.tag[token])
        late += (
            token < end - 1
            and token > start
            and NOUNS >> tokens.tag[token - 1] & 1
            and (tag == ADJ or tag == GERUND or tag == PARTICIPLE)
        )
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
