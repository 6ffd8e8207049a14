"""Group mentions into candidate phrases, and write a phrase's text and key."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import EMPTY, put, slots_for
from keyrank.records import (
    APART,
    CAPITAL,
    CASED,
    CASELESS,
    STAND_IN,
    Candidates,
    Chars,
    Hashes,
    Ints,
    Keys,
    Mentions,
    Tokens,
)
from keyrank.text.keys.cased import keeps_case
from keyrank.text.keys.singulars import BLANK, DOT, copy_row
from keyrank.text.tokens.characters import DASH, SOFT_HYPHEN, is_space, kind_of
from keyrank.text.tokens.words import is_mended_away


@kernel
def group(mentions: Mentions, tokens: Tokens, keys: Keys) -> Candidates:
    """Make one phrase of the mentions in a document that have the same key."""
    hashes, is_cased = mention_hashes(mentions, tokens.word, keys), np.zeros(len(mentions.start), np.uint8)
    before = np.zeros(len(tokens.flags) + 1, np.int32)  # How many tokens are cased, which few are.
    for token in range(len(tokens.flags)):
        before[token + 1] = before[token] + (tokens.flags[token] & CASED != 0)
    for mention in range(len(hashes)):
        start, end = mentions.start[mention], mentions.end[mention]
        for token in range(start, end if before[end] > before[start] else start):
            is_cased[mention] |= keeps_case(tokens, token, start, end)
        hashes[mention] += is_cased[mention]
    phrases = group_by(mentions, hashes, len(hashes))
    for phrase in range(len(phrases.first)):
        phrases.digest[phrase] -= is_cased[phrases.first[phrase]]
    return phrases


@kernel
def mention_hashes(mentions: Mentions, word: Ints, keys: Keys) -> Hashes:
    hashes = np.zeros(len(mentions.start), np.uint64)
    for mention in range(len(hashes)):
        for token in range(mentions.start[mention], mentions.end[mention]):
            hashes[mention] = hashes[mention] * keys.shift[word[token]] + keys.digest[word[token]]
    return hashes


@kernel
def group_by(mentions: Mentions, hashes: Hashes, most: int) -> Candidates:
    """There are at `most` so many different `hashes` in a document."""
    out, size = new_candidates(mentions), len(mentions.start)
    table = np.empty((slots_for(min(size, most)), 2), np.uint64)
    return first_candidates(out, _group(hashes, out, table, np.empty(size, np.int32)))


@kernel
def new_candidates(mentions: Mentions) -> Candidates:
    """Room for a phrase for each mention."""
    size = len(mentions.start)
    return Candidates(
        np.zeros(len(mentions.offsets), np.int32),
        np.empty(size, np.uint64),
        np.empty(size, np.int32),
        np.zeros(size, np.int32),
        mentions,
        np.empty(size, np.int32),
        np.empty(size, np.int32),
    )


@kernel
def first_candidates(room: Candidates, count: int) -> Candidates:
    digest, first, counts = room.digest[:count], room.first[:count], room.count[:count]
    return Candidates(room.offsets, digest, first, counts, room.mentions, room.phrase, room.following)


@inner
def _group(hashes: Hashes, out: Candidates, space: Hashes, latest: Ints) -> int:
    mentions, count = out.mentions, 0
    for document in range(len(mentions.offsets) - 1):
        table = space[: slots_for(mentions.offsets[document + 1] - mentions.offsets[document])]
        for slot in range(len(table)):
            table[slot, 1] = EMPTY
        for mention in range(mentions.offsets[document], mentions.offsets[document + 1]):
            phrase = put(table, hashes[mention], count)
            if phrase == count:
                out.digest[phrase], out.first[phrase] = hashes[mention], mention
                count += 1
            else:
                out.following[latest[phrase]] = mention
            out.phrase[mention], out.following[mention], latest[phrase] = phrase, -1, mention
            out.count[phrase] += 1
        out.offsets[document + 1] = count
    return count


@inner
def shown_mention(tokens: Tokens, candidates: Candidates, phrase: int) -> int:
    """The mention to show: the first that is no stand-in, and owes no capital to a heading or a sentence's start."""
    best, least, mention = 0, 4, signed(candidates.first[phrase])
    while mention >= 0 and least > 0:
        start, end = candidates.mentions.start[mention], candidates.mentions.end[mention]
        penalty = 0
        for token in range(start, end):
            flags = tokens.flags[token]
            if flags & STAND_IN:
                penalty = 3
            elif flags & CAPITAL and flags & (CASELESS | APART):
                penalty = max(penalty, 2 if flags & CASELESS else 1)
        if penalty < least:
            best, least = mention, penalty
        mention = candidates.following[mention]
    return best


@inner
def write_key(chars: Chars, tokens: Tokens, keys: Keys, start: int, end: int, out: Chars, stop: int) -> int:
    """Append the key of a run of tokens to `out`, which is filled up to `stop`. `chars` is their document."""
    begin = stop
    for token in range(start, end):
        if keeps_case(tokens, token, start, end) and not tokens.flags[token] & STAND_IN:
            for index in range(tokens.start[token], tokens.end[token]):
                out[stop], stop = chars[index], stop + (chars[index] != DOT)  # "U.S." is "US".
            out[stop], stop = BLANK, stop + 1
        else:
            stop = copy_row(keys.text, tokens.word[token], out, stop)
    return stop - 1 if stop > begin and out[stop - 1] == BLANK else stop


@inner
def write_text(chars: Chars, characters: Chars, tokens: Tokens, start: int, end: int, out: Chars, stop: int) -> int:
    """Append a run of tokens as the document writes it, on one line."""
    written = tokens.start[start]
    for token in range(start, end):
        if tokens.start[token] > written:
            out[stop] = BLANK
            stop += 1
        flags, last = tokens.flags[token], tokens.end[token]
        for index in range(max(tokens.start[token], written), last):
            char = chars[index]
            kind = kind_of(characters, char)
            if kind == DASH and is_mended_away(chars, index, last, flags, characters):
                continue
            if not is_space(kind) and char != SOFT_HYPHEN:
                out[stop] = char
                stop += 1
        written = last
    return stop
