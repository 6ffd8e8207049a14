"""Group a document's opinions into statements by their keys, and write the best of them out.

A key is the aspect's key, the opinion's words that carry meaning in their base forms, and the polarity:
"staff: rude (negative)" or "not log in (negative)".
"""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import hash_all
from keyrank.keyphrase import POLARITIES
from keyrank.opinions.decoding import ASPECT_END, ASPECT_START, END, NO_ASPECT, POLARITY, START, Triples
from keyrank.opinions.edges import is_word, qualifier_start
from keyrank.records import (
    ADJ,
    GERUND,
    INTENSIFIER,
    LIGHT_VERB,
    NEGATOR,
    PARTICIPLE,
    PARTICLE,
    STOP,
    Candidates,
    Chars,
    Ints,
    Keys,
    Mentions,
    Scores,
    Strings,
    Tokens,
    Words,
)
from keyrank.text.keys.singulars import copy_row, word_digest
from keyrank.text.keys.verbs import Verbs, write_base_form
from keyrank.text.phrases.candidates import group_by, write_key, write_text

FIXED_PARTS = Strings.of([*(f"({name})" for name in POLARITIES), "not ", ": "])
NOT, COLON = len(POLARITIES), len(POLARITIES) + 1
UNABLE, WAY = word_digest("unable"), word_digest("way")
COMPLEMENTS = 1 << ADJ | 1 << GERUND | 1 << PARTICIPLE
SEPARATOR = ord("\n")


class Statements(NamedTuple):
    """A mention is one of the `triples`, and a candidate is a statement."""

    triples: Triples
    candidates: Candidates
    keys: Strings
    """Of each mention."""
    score: Scores
    """Of each statement: that of its likeliest mention."""


@kernel
def group_statements(
    text: Strings, tokens: Tokens, words: Words, keys: Keys, triples: Triples, verbs: Verbs, fixed: Strings
) -> Statements:
    size, room = len(triples.score), 0
    mentions = Mentions(np.zeros(len(tokens.offsets), np.int32), np.empty(size, np.int32), np.empty(size, np.int32))
    for row in triples.rows:
        room += 32 + _key_room(tokens, keys, row[START], row[END])
        room += _key_room(tokens, keys, row[ASPECT_START], row[ASPECT_END])
    written, mention = Strings(np.empty(room, np.uint32), np.zeros(size + 1, np.int32)), 0
    for document in range(len(tokens.offsets) - 1):
        chars = text.chars[text.offsets[document] :]
        while mention < size and triples.rows[mention, START] < tokens.offsets[document + 1]:
            row, stop = triples.rows[mention], signed(written.offsets[mention])
            aspect = signed(row[ASPECT_START]), signed(row[ASPECT_END])
            start = qualifier_start(tokens, words.traits, keys, row[START], aspect, tokens.offsets[document])
            mentions.start[mention] = start if aspect[0] == NO_ASPECT else min(start, aspect[0])
            mentions.end[mention] = max(row[END], aspect[1])
            if aspect[0] != NO_ASPECT:
                stop = write_key(chars, tokens, keys, aspect[0], aspect[1], written.chars, stop)
                stop = copy_row(fixed, COLON, written.chars, stop)
            if start < row[START] and words.traits[tokens.word[start]] & NEGATOR:
                stop = copy_row(fixed, NOT, written.chars, stop)
            stop = _write_opinion(tokens, words, keys, row, verbs, fixed, written.chars, stop)
            mention += 1
            written.offsets[mention] = copy_row(fixed, row[POLARITY], written.chars, stop)
        mentions.offsets[document + 1] = mention
    candidates = group_by(mentions, hash_all(written), size)
    score = np.zeros(len(candidates.first))
    for mention in range(size):
        score[candidates.phrase[mention]] = max(score[candidates.phrase[mention]], triples.score[mention])
    return Statements(triples, candidates, written, score)


@inner
def _key_room(tokens: Tokens, keys: Keys, start: int, end: int) -> int:
    """A base form is at most a few letters longer than its word."""
    room = 0
    for token in range(start, end):
        word = tokens.word[token]
        room += tokens.end[token] - tokens.start[token] + keys.text.offsets[word + 1] - keys.text.offsets[word] + 8
    return room


@inner
def _write_opinion(
    tokens: Tokens, words: Words, keys: Keys, row: Ints, verbs: Verbs, fixed: Strings, out: Chars, stop: int
) -> int:
    begin = stop
    for keeps_all in (False, True):  # The second time is for an opinion of function words alone.
        for token in range(row[START], row[END]):
            word, has_next = tokens.word[token], token + 1 < row[END]
            traits, digest = words.traits[word], keys.digest[word]
            is_light = traits & LIGHT_VERB and has_next and COMPLEMENTS >> tokens.tag[token + 1] & 1
            is_degree = (traits & INTENSIFIER or digest == WAY) and has_next
            if not is_word(tokens, token) or row[ASPECT_START] <= token < row[ASPECT_END]:
                continue
            if traits & NEGATOR or digest == UNABLE:
                stop = copy_row(fixed, NOT, out, stop)
            elif keeps_all or not (is_light or is_degree or (traits & STOP and not traits & PARTICLE)):
                stop = write_base_form(words, keys, verbs, word, out, stop)
        if stop > begin:
            break
    return stop


@kernel
def format_statements(
    text: Strings, characters: Chars, tokens: Tokens, statements: Statements, offsets: Ints, chosen: Ints
) -> tuple[Chars, Ints, Ints, Ints]:
    """The `chosen` statements' texts and keys as two lines each, their polarities, and their mentions with the ends.

    A mention is the start and end of itself, of its aspect or -1, and of its opinion.
    """
    candidates, mentions, rows = statements.candidates, statements.candidates.mentions, statements.triples.rows
    room = len(statements.keys.chars) + 2 * len(chosen)
    for mention in range(len(rows)):
        room += tokens.end[mentions.end[mention] - 1] - tokens.start[mentions.start[mention]]
    out, edges = np.empty(room, np.uint32), np.empty((len(rows), 6), np.int32)
    polarities, ends, stop = np.empty(len(chosen), np.int32), np.zeros(len(chosen) + 1, np.int32), 0
    for document in range(len(offsets) - 1):
        chars = text.chars[text.offsets[document] : text.offsets[document + 1]]
        for result in range(offsets[document], offsets[document + 1]):
            mention = shown = signed(candidates.first[chosen[result]])
            count, reached = signed(ends[result]), 0
            while mention >= 0:
                start, end, row = mentions.start[mention], mentions.end[mention], rows[mention]
                if start >= reached:
                    shown = mention if end - start < mentions.end[shown] - mentions.start[shown] else shown
                    _write_range(tokens, start, end, edges[count])
                    _write_range(tokens, row[ASPECT_START], row[ASPECT_END], edges[count][2:])
                    _write_range(tokens, row[START], row[END], edges[count][4:])
                    count, reached = count + 1, end
                mention = candidates.following[mention]
            ends[result + 1], polarities[result] = count, rows[shown, POLARITY]
            stop = write_text(chars, characters, tokens, mentions.start[shown], mentions.end[shown], out, stop)
            out[stop] = SEPARATOR
            stop = copy_row(statements.keys, shown, out, stop + 1)
            out[stop] = SEPARATOR
            stop += 1
    return out[:stop], polarities, edges[: ends[-1]], ends


@inner
def _write_range(tokens: Tokens, start: int, end: int, out: Ints) -> None:
    out[0], out[1] = (NO_ASPECT, NO_ASPECT) if start == NO_ASPECT else (tokens.start[start], tokens.end[end - 1])
