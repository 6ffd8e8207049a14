"""Cut off the conjunctions and prepositions that Arabic writes as part of the next word."""

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, find
from keyrank.records import SKIPPED, Bytes, Chars, Hashes, Ints, Strings
from keyrank.text.tokens.lexicon import extend_folded

AND, SO, WITH, FOR, ALEF = map(ord, "وفبلا")
ALEF_HAMZA, YEH, TEH = map(ord, "أيت")
SHORTEST_STEM = 3


@kernel
def cut_prefixes(
    text: Strings, offsets: Ints, start: Ints, end: Ints, flags: Ints, characters: Chars, table: Hashes, lengths: Bytes
) -> tuple[Ints, Ints, Ints, Ints]:
    """`table` gives a word's place in `lengths`, if the usual rule is wrong for it."""
    out, edges, count = np.zeros((3, 2 * len(start)), np.int32), np.zeros(len(offsets), np.int32), 0
    for document in range(len(offsets) - 1):
        chars = text.chars[text.offsets[document] : text.offsets[document + 1]]
        for token in range(offsets[document], offsets[document + 1]):
            cut = 0 if flags[token] & SKIPPED else _cut(chars[start[token] : end[token]], characters, table, lengths)
            out[0, count], out[2, count] = start[token], flags[token]
            if cut:
                out[1, count] = out[0, count + 1] = start[token] + cut
            count += 1 + (cut > 0)
            out[1, count - 1] = end[token]
        edges[document + 1] = count
    return edges, out[0, :count], out[1, :count], out[2, :count]


@inner
def _cut(word: Chars, characters: Chars, table: Hashes, lengths: Bytes) -> int:
    """Where the word goes on after its prefix, or 0."""
    if len(word) < SHORTEST_STEM or not (word[0] == AND or word[0] == WITH or SO <= word[0] <= FOR):
        return 0
    digest = EMPTY
    for index in range(len(word)):
        digest = digest if _is_vowel_sign(word[index]) else extend_folded(digest, characters, word, index, index + 1)
    listed, at = find(table, digest), 0
    for _ in range(np.int64(lengths[listed]) if listed >= 0 else usual_prefix(word)):
        at = _next_letter(word, at)
    return at if at < len(word) else 0


@inner
def usual_prefix(word: Chars) -> int:
    """The number of letters before the article or a verb, as in "وال", or of "لل", which takes the article's place."""
    count = 1 if word[0] == AND else 0
    at = _next_letter(word, 0) if count else 0
    if len(word) < at + 2 + SHORTEST_STEM - count:
        return 0
    second = min(_next_letter(word, at), len(word) - 1)
    third = min(_next_letter(word, second), len(word) - 1)
    if word[at] == FOR and word[second] == FOR:
        return count + 2
    if word[at] == WITH and word[second] == ALEF and word[third] == FOR:
        return count + 1
    starts_verb = word[at] == ALEF_HAMZA or word[at] == YEH or word[at] == TEH  # Few words start with "و" and these.
    return count if word[at] == ALEF or starts_verb else 0


@inner
def _next_letter(word: Chars, at: int) -> int:
    at += 1
    while at < len(word) and _is_vowel_sign(word[at]):
        at += 1
    return at


@inner
def _is_vowel_sign(char: int) -> bool:
    return 0x64B <= char <= 0x652 or char == 0x640  # The last only draws a word out.
