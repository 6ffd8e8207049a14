"""What kind each character is and what it folds to, from a built-in table.

The table ships with keyrank, so keys do not change with Python's version of Unicode. Element `c` packs the kind of
code point `c` (5 bits), the length of its folded form (3 bits) and where in the same array that form starts.
"""

import functools

from keyrank import assets
from keyrank.compiled import inner, signed
from keyrank.compiled.lanes import LANES
from keyrank.compiled.scanning import between
from keyrank.records import Chars

# Kinds up to IGNORED make up words. IGNORED is for soft hyphens, joiners and direction marks.
LOWER, UPPER, NUMERAL, MARK, IGNORED, SPACE, TAB, NEWLINE, PAGE = range(9)
TERMINATOR, DASH, APOSTROPHE, CLOSER, BULLET, SUPERSCRIPT, PUNCTUATION, PICTURE = range(9, 17)

TABLED = 0x32400
"""Code points from here on (tags, private use) are read as the one before, which is no part of a word."""
MAX_FOLDED = 4
SOFT_HYPHEN, EN_DASH = 0xAD, 0x2013


@functools.cache
def character_table() -> Chars:
    return assets.load("characters")["table"]


@inner
def kind_of(table: Chars, char: int) -> int:
    return signed(table[min(char, TABLED - 1)]) & 31


@inner
def folded_range(table: Chars, char: int) -> tuple[int, int]:
    """Where the table holds a character's folded form: decomposed (NFKD) and case-folded."""
    packed = signed(table[min(char, TABLED - 1)])
    return packed >> 8, (packed >> 8) + (packed >> 5 & 7)


@inner
def plain(table: Chars, char: int) -> int:
    """The one character that a character folds to, or 0."""
    start, end = folded_range(table, char)
    return signed(table[start]) if end == start + 1 else 0


@inner
def kind_at(chars: Chars, table: Chars, at: int) -> int:
    return kind_of(table, chars[at]) if 0 <= at < len(chars) else SPACE


@inner
def plain_at(chars: Chars, table: Chars, at: int) -> int:
    return plain(table, chars[at]) if 0 <= at < len(chars) else 0


@inner
def run_end(chars: Chars, table: Chars, at: int) -> int:
    """The end of a run of letters, digits and marks."""
    while at < len(chars) and kind_of(table, chars[at]) <= IGNORED:
        at += 1
    return at


@inner
def ascii_letters(chars: Chars, at: int) -> tuple[int, int]:
    """Which of the `LANES` characters from `at` on are a to z, and which A to Z, as bits. None if too few are left."""
    if at + LANES > len(chars):
        return 0, 0
    return between(chars, at, ord("a"), ord("z")), between(chars, at, ord("A"), ord("Z"))


@inner
def is_space(kind: int) -> bool:
    return SPACE <= kind <= PAGE


@inner
def is_latin(char: int) -> bool:
    """Whether a character of a word is a Latin letter, ligature or mathematical letter, or a digit or an accent."""
    return (
        char < 0x370
        or 0x1D00 <= char < 0x1F00
        or 0x2000 <= char < 0x2C00
        or 0xFB00 <= char < 0xFB07
        or (0xFF10 <= char < 0xFF5B or 0x1D400 <= char < 0x1D800)
    )


@inner
def is_caseless(letter: int) -> bool:
    """Whether a letter is of a script without capitals, such as Hebrew, Arabic, Devanagari or Hangul."""
    return 0x5D0 <= letter < 0x1D00 or 0x3041 <= letter < 0xD7A4 or 0xFB1D <= letter < 0xFE00


def fold(text: str) -> str:
    """Fold a word as the tokenizer does."""
    table = character_table()
    packed = (int(table[min(ord(char), TABLED - 1)]) for char in text)
    return "".join(chr(code) for entry in packed for code in table[entry >> 8 :][: entry >> 5 & 7])
