"""Gender, number and animacy, and which names are of one entity: "Marta Okafor", "Dr. Okafor" and "Marta"."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import BASE, EMPTY, extend, find, put, slots_for
from keyrank.coreference.mentions.detection import COMMON, LIST, NAME, DetectedMentions
from keyrank.coreference.mentions.word_classes import (
    COMPANY,
    FEMALE,
    HUMAN,
    JUNIOR,
    MALE,
    MAN,
    OF,
    PLACE,
    PLURAL,
    THE,
    THING,
    WOMAN,
    TokenClasses,
    row_of,
)
from keyrank.records import APART, DIGIT, ORDINARY, SMALL, Array, Bytes, Hashes, Ints, Keys, Mask, Tokens, Words
from keyrank.text.keys.singulars import is_inflected

SURE = 100
PERSONAL = 92
"""The least probability that a name shaped like "Marta Okafor" is a person's."""
LIKELY = 50
DOT = ord(".")
_ALIAS = np.uint64(1)


class Entities(NamedTuple):
    """An element for each mention."""

    main: Ints
    """The fullest mention of the same name, or else the mention itself."""
    gender: Array
    """int8, from -100 for surely male to 100 for surely female."""
    human: Bytes
    """The probability, in hundredths, that it is a person."""
    is_plural: Mask
    size: Ints
    """For a main mention, how many mentions it is the main one of."""


@kernel
def link_names(
    tokens: Tokens, words: Words, keys: Keys, classes: TokenClasses, profile: Bytes, found: DetectedMentions
) -> Entities:
    size = len(found.form)
    out = Entities(
        np.empty(size, np.int32),
        np.zeros(size, np.int8),
        np.zeros(size, np.uint8),
        np.zeros(size, np.bool_),
        np.zeros(size, np.int32),
    )
    space = np.empty((slots_for(5 * size), 2), np.uint64)
    for document in range(len(found.offsets) - 1):
        names = 0
        for mention in range(found.offsets[document], found.offsets[document + 1]):
            _describe(tokens, words, keys, classes, profile, found, mention, out)
            names += found.form[mention] == NAME
        table = space[: slots_for(5 * names)]
        for slot in range(len(table)):
            table[slot, 1] = EMPTY
        _link(tokens, words.traits, classes, profile, found, document, table, out)
    return out


@inner
def _describe(
    tokens: Tokens,
    words: Words,
    keys: Keys,
    classes: TokenClasses,
    profile: Bytes,
    found: DetectedMentions,
    mention: int,
    out: Entities,
) -> None:
    start, core, head = found.start[mention], found.core[mention], found.end[mention] - 1
    out.main[mention], out.is_plural[mention] = mention, found.form[mention] == LIST
    if found.form[mention] == COMMON:
        out.gender[mention] = _stated_gender(classes.kinds[head])
        out.human[mention] = SURE if out.gender[mention] else profile[row_of(profile, classes.entry[head]), HUMAN]
    elif found.form[mention] == NAME:
        stated = _stated_gender(classes.kinds[core]) if head == core or classes.kinds[core + 1] & OF else 0
        for token in range(start, core):
            stated = _stated_gender(classes.kinds[token]) or stated
        given, family = profile[row_of(profile, classes.entry[core])], profile[row_of(profile, classes.entry[head])]
        guessed = signed(given[WOMAN]) - signed(given[MAN]) if core < head or core == start else 0
        out.gender[mention] = stated or guessed * (SURE - 1) // SURE
        out.human[mention] = SURE if stated or core > start else SURE - (2 * signed(given[THING]) + family[THING]) // 3
    if found.form[mention] <= COMMON:
        out.is_plural[mention] = classes.kinds[head] & PLURAL != 0 or _has_singular(words, keys, tokens.word[head])


@inner
def _stated_gender(kinds: int) -> int:
    return SURE if kinds & FEMALE else -SURE if kinds & MALE else 0


@inner
def _has_singular(words: Words, keys: Keys, word: int) -> bool:
    """Whether a word's key differs from it in length, and not only for the full stops of "U.S."."""
    start, end = words.text.offsets[word], words.text.offsets[word + 1]
    differs = keys.text.offsets[word + 1] - keys.text.offsets[word] - 1 != end - start
    return bool(is_inflected(words, word, differs) and end - start > 2 and words.text.chars[end - 2] != DOT)


@inner
def _link(
    tokens: Tokens,
    traits: Ints,
    classes: TokenClasses,
    profile: Bytes,
    found: DetectedMentions,
    document: int,
    table: Hashes,
    out: Entities,
) -> None:
    """Give equal names one main mention and register their short forms, then look each name up among those."""
    first, last = found.offsets[document], found.offsets[document + 1]
    for mention in range(first, last):
        if found.form[mention] == NAME:
            core, end = found.core[mention], found.end[mention]
            out.main[mention] = put(table, _digest(tokens, core, end, _title_gender(found, out, mention)), mention)
            if out.main[mention] == mention and end - core > 1:
                _add_short_forms(tokens, traits, classes, profile, found, mention, table, out)
    for mention in range(first, last):
        start, core = found.start[mention], found.core[mention]
        if found.form[mention] == NAME:
            alias = _digest(tokens, core, found.end[mention], _title_gender(found, out, mention)) * BASE + _ALIAS
            full, before = find(table, alias), classes.kinds[max(start - 1, tokens.offsets[document])]
            if full >= 0 and find(table, ~alias) < 0:
                is_company = classes.kinds[found.end[full] - 1] & COMPANY != 0
                if is_company or core > start or not before & (THE | PLACE):  # Not "in Washington" or "the Ford".
                    out.main[mention] = full
        main = out.main[mention]
        out.size[main] += 1
        if found.form[mention] == NAME and abs(out.gender[mention]) == SURE:
            out.gender[main] = out.gender[mention]
        if core > start:
            out.human[main] = SURE


@inner
def _title_gender(found: DetectedMentions, entities: Entities, mention: int) -> int:
    """1 for "Mrs. Okafor", -1 for "Mr. Okafor", and 0 for a name that needs no title to tell it apart."""
    is_titled = found.end[mention] - found.core[mention] == 1 and abs(entities.gender[mention]) == SURE
    return signed(entities.gender[mention]) // SURE if is_titled else 0


@inner
def _digest(tokens: Tokens, start: int, end: int, gender: int) -> np.uint64:
    digest = extend(BASE, gender + 1)
    for token in range(start, end):
        digest = extend(digest, tokens.word[token] + 2)
    return digest


@inner
def _add_short_forms(
    tokens: Tokens,
    traits: Ints,
    classes: TokenClasses,
    profile: Bytes,
    found: DetectedMentions,
    mention: int,
    table: Hashes,
    out: Entities,
) -> None:
    core, end = found.core[mention], found.end[mention]
    if classes.kinds[end - 1] & COMPANY:
        is_tail = not tokens.flags[core] & APART and classes.kinds[core - 1] & OF  # "Gold Corp. of Canada Ltd."
        if not is_tail:
            _add_alias(table, _digest(tokens, core, end - 1, 0), mention)
        return
    family = end - 2 if classes.kinds[end - 1] & JUNIOR else end - 1
    if family == core or not _is_personal(tokens, traits, classes, profile, found, mention, family):
        return
    out.human[mention] = max(out.human[mention], PERSONAL)
    for gender in range(-1, 2):
        if gender * out.gender[mention] > -LIKELY // 2:
            _add_alias(table, _digest(tokens, family, family + 1, gender), mention)
    if tokens.flags[core] & SMALL:
        _add_alias(table, _digest(tokens, core, core + 1, 0), mention)


@inner
def _add_alias(table: Hashes, digest: np.uint64, mention: int) -> None:
    """A short form that fits two names is also stored inverted, and links to neither."""
    alias = digest * BASE + _ALIAS
    if put(table, alias, mention) != mention:
        put(table, ~alias, mention)


@inner
def _is_personal(
    tokens: Tokens,
    traits: Ints,
    classes: TokenClasses,
    profile: Bytes,
    found: DetectedMentions,
    mention: int,
    family: int,
) -> bool:
    """Whether a name of several words is a person's, and not "Victoria Station" or "San Francisco"."""
    core = found.core[mention]
    if family - core > 3 or tokens.end[family] - tokens.start[family] < 2:
        return False
    for token in range(core, family + 1):
        if classes.kinds[token] & OF or tokens.flags[token] & DIGIT:
            return False
    if core > found.start[mention]:
        return True
    given, surname = profile[row_of(profile, classes.entry[core])], profile[row_of(profile, classes.entry[family])]
    is_ordinary = traits[tokens.word[family]] & ORDINARY != 0
    if given[MAN] + given[WOMAN] >= LIKELY:
        return not (is_ordinary and surname[THING] > 75)
    is_plain = not is_ordinary and not traits[tokens.word[core]] & ORDINARY
    has_case = tokens.flags[core] & SMALL == tokens.flags[family] & SMALL or tokens.end[core] - tokens.start[core] <= 2
    return bool(is_plain and has_case and surname[THING] < LIKELY and given[THING] + surname[THING] < 80)
