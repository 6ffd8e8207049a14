"""Find where a text defines an acronym: "support vector machine (SVM)", or "SVM (support vector machine)".

The pattern is Schwartz and Hearst's (2003). The test is stricter than theirs, since a wrong link is worse than none:
each word of the long form gives its first letter, and may give more. Only a function word, or one word of a name,
may give nothing.
"""

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.records import APART, CAPITAL, DIGIT, INNER_CAPITAL, LETTER, STOP, Chars, Ints, Tokens, Words
from keyrank.text.tokens.characters import NUMERAL, kind_of

LONGEST_ACRONYM = 12
"""In characters."""
LONGEST_FORM = 14
"""In tokens."""
OPENER, CLOSER, COMMA, SEMICOLON, AMPERSAND, QUOTE, LEFT_QUOTE, LETTER_E, LETTER_S, LETTER_X = map(ord, '(),;&"“esx')


@kernel
def find_definitions(chars: Chars, offsets: Ints, tokens: Tokens, words: Words, characters: Chars) -> Ints:
    """Four numbers for each definition, in order: its document, its acronym, and its long form's start and end."""
    found, letters = np.empty(4 * len(tokens.tag), np.int32), np.empty(4 * LONGEST_ACRONYM, np.int32)
    count = 0
    for document in range(len(offsets) - 1):
        count = _scan(chars[offsets[document] :], tokens, words, characters, document, letters, found, count)
    return found[:count]


@inner
def _scan(
    text: Chars, tokens: Tokens, words: Words, characters: Chars, document: int, letters: Ints, found: Ints, count: int
) -> int:
    first, last = tokens.offsets[document], tokens.offsets[document + 1]
    for token in range(first, last - 1):
        if tokens.flags[token] & INNER_CAPITAL and tokens.end[token] - tokens.start[token] <= LONGEST_ACRONYM:
            start, end = _long_form(text, tokens, words, characters, first, token, last, letters)
            if start >= 0:
                found[count], found[count + 1], found[count + 2], found[count + 3] = document, token, start, end
                count += 4
    return count


@inner
def _long_form(
    text: Chars, tokens: Tokens, words: Words, characters: Chars, first: int, acronym: int, last: int, letters: Ints
) -> tuple[int, int]:
    """The tokens that spell out `acronym` on the other side of a bracket. The start is -1 if there are none."""
    before, after = text[tokens.start[max(acronym - 1, first)]], text[tokens.start[acronym + 1]]
    if after == OPENER:
        floor = end = acronym + 2
        while end < min(last, floor + LONGEST_FORM) and not _closes(text[tokens.start[end]]):
            end += 1
    elif before == OPENER and _closes(after):
        floor, end = first, acronym - 1
    elif (before == QUOTE or before == LEFT_QUOTE) and text[tokens.start[max(acronym - 2, first)]] == OPENER:
        floor, end = first, acronym - 2
    else:
        return -1, -1
    size, word = 0, tokens.word[acronym]
    plural = text[tokens.end[acronym] - 1] == LETTER_S
    for index in range(words.text.offsets[word], words.text.offsets[word + 1] - plural):
        letters[size] = words.text.chars[index]
        size += kind_of(characters, letters[size]) <= NUMERAL
    start = _long_form_start(text, tokens, words, max(floor, end - LONGEST_FORM), end, letters, size)
    if start < 0 or size < 2 or (after == OPENER and start != floor):
        return -1, -1
    is_longer = tokens.end[end - 1] - tokens.start[start] > tokens.end[acronym] - tokens.start[acronym] + 1
    return start if is_longer else -1, end


@inner
def _closes(char: int) -> bool:
    return char == CLOSER or char == COMMA or char == SEMICOLON


@inner
def _long_form_start(text: Chars, tokens: Tokens, words: Words, floor: int, end: int, letters: Ints, size: int) -> int:
    """The first token of the longest run that ends at `end` and gives `size` letters, or -1."""
    start, wanted, has_skipped = -1, 1 << size, False  # Bit n of `wanted`: the first n letters may be left to find.
    for token in range(end - 1, floor - 1, -1):
        word, flags = tokens.word[token], tokens.flags[token]
        left = _after_word(words.text.chars, words.text.offsets[word], words.text.offsets[word + 1], letters, wanted)
        if words.traits[word] & STOP or (text[tokens.start[token]] == AMPERSAND and not flags & (LETTER | DIGIT)):
            wanted = left | (wanted if token < end - 1 else 0)
        elif not left and flags & CAPITAL and not has_skipped:
            has_skipped = True
        else:
            start, wanted = token if left & 1 else start, left
        if wanted <= 1 or flags & APART:
            break
    return start


@inner
def _after_word(chars: Chars, start: int, end: int, letters: Ints, wanted: int) -> int:
    """How many letters may be left once the word from `start` to `end` has given some, as bits like `wanted`."""
    left = first = 0
    while wanted >> first > 1 and start < end:
        is_x = end - start > 1 and chars[start] == LETTER_E and chars[start + 1] == LETTER_X  # "Extensible" in "XML"
        if chars[start] == letters[first] or (is_x and letters[first] == LETTER_X):
            given = first
            for index in range(start, end):
                given += wanted >> given > 1 and chars[index] == letters[given]
                left |= (given > first and wanted >> given & 1 != 0) << first
        first += 1
    return left
