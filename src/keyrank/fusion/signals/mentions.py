"""The signals that come from a phrase's mentions: where they are, how many, and what stands around them."""

from typing import NamedTuple

from keyrank.compiled import inner, signed, single
from keyrank.compiled.rows import log
from keyrank.fusion.signals.inputs import SignalInputs
from keyrank.fusion.signals.priors import WORD_PRIORS
from keyrank.fusion.signals.tokens import EDGE, HEADING, JOINED, PLACE, PLURAL, ROLE, ROLES, WORD_BIT
from keyrank.records import APART, CAPITAL, CASELESS, DET, LINK, PROPN, STAND_IN, Bytes, Floats
from keyrank.text.terms.knowledge import STEP

OPENING, INTRODUCTION = 250, 1000
"""In tokens."""
NAME = 1 << PROPN | 1 << LINK
ROLE_COUNT = len(ROLES)
CUE_BEFORE, CUE_AFTER, MODIFIER_RATE, HEAD_RATE = map(
    WORD_PRIORS.index, ("cue_before", "cue_after", "modifier_rate", "head_rate")
)


class Position(NamedTuple):
    position: float
    second_position: float
    first_relative: float
    last_relative: float
    first_place_in_sentence: float
    sentence_weight: float
    """Liang and Zaki's p: the sum of 1 / n over the sentences n of its mentions."""
    in_title: float
    spread: float
    """In how many sixteenths of the document it occurs."""
    cohesion: float
    """At its first mention: see `document.py`."""
    position_in_part: float
    """The least of its mentions'."""
    in_part_opening: float
    density: float
    """Its mentions over the tokens from the first to the last."""


class Frequency(NamedTuple):
    mentions: float
    in_opening: float
    in_introduction: float
    in_first_fifth: float
    in_last_tenth: float
    in_headings: float
    stand_in_share: float
    """Of mentions through an acronym or a pronoun."""
    capitalized_share: float
    plural_share: float
    sentences: float


class Context(NamedTuple):
    words_before: float
    """About how many different ones."""
    words_after: float
    best_cue_before: float
    """Of the words next to its mentions, past an article: see `priors.py`."""
    best_cue_after: float
    usual_cue_before: float
    usual_cue_after: float
    front_modifier_rate: float
    """Of the word that its first mention is cut from, if any, as is the next."""
    behind_head_rate: float


class Nesting(NamedTuple):
    """Whether it stands alone, or is nested in a longer run of adjectives and nouns."""

    alone: float
    alone_share: float
    first_alone: float
    alone_in_title: float
    alone_in_opening: float
    cut_in_front_share: float
    cut_behind_share: float
    splits_name_share: float
    inside_longer_share: float
    """The largest share of its mentions that one longer phrase accounts for."""
    share_of_tail: float
    """Its share of the mentions of itself less its first word."""
    share_of_front: float
    share_of_rarest_word: float


@inner
def describe_mentions(
    inputs: SignalInputs, document: int, phrase: int, rarest: float, roles: Floats
) -> tuple[Position, Frequency, Context, Nesting]:
    """One pass over the mentions. It adds to `roles` the shares of the roles before them, then of those after."""
    tokens, phrases, marks = inputs.tokens, inputs.phrases, inputs.marks
    first, last = signed(tokens.offsets[document]), signed(tokens.offsets[document + 1])
    size, count, mention = last - first, phrases.count[phrase], signed(phrases.first[phrase])
    share, step = single(1) / single(count), single(1) / single(size)
    earliest, first_alone, weight = phrases.mentions.start[mention] - first, size, 0.0
    second = phrases.mentions.start[phrases.following[mention]] - first if count > 1 else size
    position = opening = introduction = fifth = closing = headed = stand_ins = capitalized = plural = 0
    spread = alone = alone_early = cut_in_front = cut_behind = splits = 0
    sentences = seen_before = seen_after = befores = afters = 0
    sentence = sixteenth = -1
    front, behind, priors = phrases.mentions.start[mention], phrases.mentions.end[mention], inputs.word_priors
    in_part, part_opening, cues_before, cues_after, best_before, best_after = size, 0, 0, 0, -128, -128
    while mention >= 0:
        start, end = signed(phrases.mentions.start[mention]), signed(phrases.mentions.end[mention])
        position, flags = start - first, tokens.flags[start]
        roles[EDGE if flags & APART else marks[start - 1] & ROLE] += share
        roles[ROLE_COUNT + (EDGE if end == last or tokens.flags[end] & APART else marks[end] & ROLE)] += share
        weight += single(1) / single(tokens.sentence[start] + 1)
        sentences, sentence = sentences + (tokens.sentence[start] != sentence), tokens.sentence[start]
        before, after = _bit(inputs, max(start - 1, first)), _bit(inputs, min(end, last - 1))
        befores, afters = befores + (seen_before & before == 0), afters + (seen_after & after == 0)
        seen_before, seen_after = seen_before | before, seen_after | after
        cue = start - 1 - (tokens.tag[max(start - 1, first)] == DET)
        cue_before = signed(priors[tokens.word[cue], CUE_BEFORE]) if cue >= first else 0
        cue_after = signed(priors[tokens.word[end], CUE_AFTER]) if end < last else 0
        cues_before, best_before = cues_before + cue_before, max(best_before, cue_before)
        cues_after, best_after = cues_after + cue_after, max(best_after, cue_after)
        in_part = min(in_part, start - inputs.part[start])
        part_opening += start - inputs.part[start] < OPENING
        opening += position < OPENING
        introduction += position < INTRODUCTION
        fifth += 5 * position < size
        closing += 10 * position > 9 * size
        latest, sixteenth = sixteenth, int(single(16 * position) * step)
        spread += sixteenth != latest
        headed += marks[start] & HEADING != 0
        stand_ins += flags & STAND_IN != 0
        capitalized += tokens.flags[end - 1] & (CAPITAL | CASELESS | APART) == CAPITAL
        plural += marks[end - 1] & PLURAL != 0
        in_front, at_end = marks[start] & JOINED != 0, marks[end] & JOINED != 0
        if in_front or at_end:
            cut_in_front, cut_behind = cut_in_front + in_front, cut_behind + at_end
            splits += (in_front and joins_names(tokens.tag, start)) or (at_end and joins_names(tokens.tag, end))
        else:
            alone, alone_early, first_alone = alone + 1, alone_early + (position < OPENING), min(first_alone, position)
        mention = phrases.following[mention]

    title, nesting = inputs.title_end[document] - first, inputs.nesting[3 * phrase :]
    where = Position(
        position=log(earliest + 1),
        second_position=log(second + 1),
        first_relative=single(earliest) * step,
        last_relative=single(position) * step,
        first_place_in_sentence=marks[first + earliest] >> PLACE,
        sentence_weight=log(weight),
        in_title=earliest < title,
        spread=log(spread),
        cohesion=inputs.cohesion[first + earliest],
        position_in_part=log(in_part + 1),
        in_part_opening=log(part_opening + 1),
        density=log(count) - log(position - earliest + OPENING),
    )
    frequency = Frequency(
        mentions=log(count),
        in_opening=log(opening + 1),
        in_introduction=log(introduction + 1),
        in_first_fifth=log(fifth + 1),
        in_last_tenth=log(closing + 1),
        in_headings=log(headed + 1),
        stand_in_share=stand_ins * share,
        capitalized_share=capitalized * share,
        plural_share=plural * share,
        sentences=log(sentences),
    )
    context = Context(
        words_before=log(befores),
        words_after=log(afters),
        best_cue_before=best_before * STEP,
        best_cue_after=best_after * STEP,
        usual_cue_before=cues_before * share * STEP,
        usual_cue_after=cues_after * share * STEP,
        front_modifier_rate=priors[tokens.word[front - 1], MODIFIER_RATE] * STEP if marks[front] & JOINED else 0.0,
        behind_head_rate=priors[tokens.word[behind], HEAD_RATE] * STEP if marks[behind] & JOINED else 0.0,
    )
    nested = Nesting(
        alone=log(alone + 1),
        alone_share=alone * share,
        first_alone=log(first_alone + 1),
        alone_in_title=first_alone < title,
        alone_in_opening=log(alone_early + 1),
        cut_in_front_share=cut_in_front * share,
        cut_behind_share=cut_behind * share,
        splits_name_share=splits * share,
        inside_longer_share=min(nesting[2], count) * share,
        share_of_tail=single(count) / single(max(nesting[0], count)),
        share_of_front=single(count) / single(max(nesting[1], count)),
        share_of_rarest_word=log(count) - rarest,
    )
    return where, frequency, context, nested


@inner
def _bit(inputs: SignalInputs, token: int) -> int:
    return 1 << (signed(inputs.marks[token]) >> WORD_BIT & 63)


@inner
def joins_names(tags: Bytes, token: int) -> bool:
    return bool(NAME >> tags[token - 1] & NAME >> tags[token] & 1)
