"""Coreference clusters, and the substitutions that replace each mention with its cluster's main one."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.coreference.acronyms.uses import make_phrase
from keyrank.coreference.substitution import StandIns, add_stand_in, first_stand_ins, new_stand_ins
from keyrank.records import (
    APART,
    BOUND,
    CAPITAL,
    CONTENT,
    DET,
    DIGIT,
    INNER_CAPITAL,
    LETTER,
    PRON,
    STOP,
    Ints,
    Mask,
    Tokens,
)
from keyrank.text.languages.language import Analysis
from keyrank.text.phrases.grammar import is_stray_letter


class Clusters(NamedTuple):
    """Runs of tokens: an element for each mention of an entity that has several, in order of `end`."""

    start: Ints
    end: Ints
    main: Ints
    """The element that is the entity's main mention."""


class Linker(Protocol):
    """A resolver as the pipeline calls it."""

    def link(self, analysis: Analysis, texts: Sequence[str]) -> Clusters: ...


@inner
def is_pronoun(tokens: Tokens, traits: Ints, start: int, end: int) -> bool:
    """Whether a run is one function word, in any language."""
    tag = tokens.tag[start]
    return bool(end == start + 1 and (tag == PRON or tag == DET or traits[tokens.word[start]] & STOP))


@kernel
def replaceable(clusters: Clusters) -> Mask:
    """Which mentions may be replaced by their main one: the others, unless they hold or cross another mention."""
    out, nearest = np.empty(len(clusters.main), np.bool_), 2**31
    for each in range(len(out)):
        out[each] = clusters.main[each] != each and (each == 0 or clusters.end[each - 1] <= clusters.start[each])
    for each in range(len(out) - 1, 0, -1):  # A later mention that starts inside this one crosses it.
        nearest = min(nearest, signed(clusters.start[each]))
        if clusters.start[each - 1] < nearest < clusters.end[each - 1]:
            out[each - 1] = False
    return out


@kernel
def stand_ins_of(
    tokens: Tokens, traits: Ints, variant: Ints, grammar: Ints, clusters: Clusters
) -> tuple[StandIns, StandIns]:
    """Those for names and nouns, and those for pronouns. The main mentions are marked in `tokens` as phrases."""
    names, pronouns = new_stand_ins(len(clusters.main)), new_stand_ins(len(clusters.main))
    is_free, is_whole = replaceable(clusters), np.zeros(len(tokens.tag), np.bool_)
    for each in range(len(clusters.main)):  # What a noun's stand-in copies is one phrase, so nothing in it is replaced.
        main = clusters.main[each]
        if is_free[each] and not is_pronoun(tokens, traits, clusters.start[each], clusters.end[each]):
            for token in range(_bare(tokens, clusters.start[main], clusters.end[main]), clusters.end[main]):
                is_whole[token] = True
    for each in range(len(clusters.main)):
        is_free[each] = is_free[each] and not is_whole[clusters.end[each] - 1]
    name_count = _add_names(tokens, traits, variant, grammar, clusters, is_free, names)
    pronoun_count = _add_pronouns(tokens, traits, clusters, is_free, pronouns)
    return first_stand_ins(names, name_count), first_stand_ins(pronouns, pronoun_count)


@inner
def _add_names(
    tokens: Tokens, traits: Ints, variant: Ints, grammar: Ints, clusters: Clusters, is_free: Mask, out: StandIns
) -> int:
    count = 0
    for each in range(len(clusters.main)):
        main, end = clusters.main[each], signed(clusters.end[each])
        start, main_end = _bare(tokens, clusters.start[each], end), signed(clusters.end[main])
        main_start = _bare(tokens, clusters.start[main], main_end)
        if is_pronoun(tokens, traits, clusters.start[each], end) or _is_bound(tokens, start) or _is_bound(tokens, end):
            continue
        if _is_alike(tokens, variant, start, end, main_start, main_end):
            if end - start > 1 and start > 0 and tokens.flags[start - 1] & tokens.flags[start] & CAPITAL:
                _set_apart(tokens, traits, start, start - 1)  # From a title.
        elif is_free[each]:
            _block_joins(tokens, start, end)
            _block_joins(tokens, main_start, main_end)
            make_phrase(tokens, traits, grammar, main_start, main_end)
            _set_apart(tokens, traits, main_start, main_start - 1)
            count = add_stand_in(out, count, start, end, main_start, main_end)
    return count


@inner
def _add_pronouns(tokens: Tokens, traits: Ints, clusters: Clusters, is_free: Mask, out: StandIns) -> int:
    """With no word to run on into, a main mention gives the same phrases as its copies, and is the one shown."""
    count = 0
    for each in range(len(clusters.main)):
        main, pronoun = clusters.main[each], signed(clusters.start[each])
        if not is_free[each] or not is_pronoun(tokens, traits, pronoun, clusters.end[each]):
            continue
        start, end = _bare(tokens, clusters.start[main], clusters.end[main]), signed(clusters.end[main])
        while _is_bound(tokens, start):
            start -= 1
        while _is_bound(tokens, end):
            end += 1
        spelling = 0
        for token in range(start, end):
            spelling |= tokens.flags[token]
        is_before_acronym = pronoun < start and spelling & INNER_CAPITAL  # Of two stand-ins, the first is shown.
        if not (is_before_acronym or is_stray_letter(tokens, start, end) or _is_bound(tokens, pronoun)):
            _set_apart(tokens, traits, start, start - 1)
            _set_apart(tokens, traits, end, end)
            count = add_stand_in(out, count, pronoun, pronoun + 1, start, end)
    return count


@inner
def _is_bound(tokens: Tokens, token: int) -> bool:
    return bool(token < len(tokens.flags) and tokens.flags[token] & BOUND)


@inner
def _bare(tokens: Tokens, start: int, end: int) -> int:
    """Where a mention starts without its determiners."""
    while start < end - 1 and tokens.tag[start] == DET:
        start += 1
    return start


@inner
def _is_alike(tokens: Tokens, variant: Ints, start: int, end: int, other: int, other_end: int) -> bool:
    if end - start != other_end - other:
        return False
    while start < end and variant[tokens.word[start]] == variant[tokens.word[other]]:
        start, other = start + 1, other + 1
    return start == end


@inner
def _block_joins(tokens: Tokens, start: int, end: int) -> None:
    """A run is about to be read as a noun. Where it ended in anything else, it still joins no neighbour."""
    if not CONTENT >> tokens.tag[start] & 1:
        tokens.flags[start] |= APART
    if end < len(tokens.tag) and not CONTENT >> tokens.tag[end - 1] & 1:
        tokens.flags[end] |= APART


@inner
def _set_apart(tokens: Tokens, traits: Ints, token: int, neighbour: int) -> None:
    """Let no phrase run on into `token`, if `neighbour` is a word that some method could put in one."""
    if 0 <= neighbour < len(tokens.tag):
        is_word = tokens.flags[neighbour] & (LETTER | DIGIT) and not traits[tokens.word[neighbour]] & STOP
        if is_word or CONTENT >> tokens.tag[neighbour] & 1:
            tokens.flags[token] |= APART
