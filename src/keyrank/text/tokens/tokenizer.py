"""Cut text into tokens with exact offsets.

A term stays whole (COVID-19, C++, .NET, R&D, 401(k), Navier–Stokes, fail-safe, U.S., doesn't), also across the end of
a line. A web or mail address is one skipped token.
"""

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.scanning import trailing_ones
from keyrank.limits import MAX_TOKEN
from keyrank.records import ABBREVIATION, CLITIC, ELISION, NUMBERED, ORDINARY, SKIPPED, STOP, Chars, Ints, Strings
from keyrank.text.tokens.addresses import address_end, is_address, is_in_address
from keyrank.text.tokens.characters import (
    APOSTROPHE,
    DASH,
    EN_DASH,
    IGNORED,
    LOWER,
    MARK,
    NEWLINE,
    NUMERAL,
    PICTURE,
    SOFT_HYPHEN,
    SPACE,
    SUPERSCRIPT,
    UPPER,
    ascii_letters,
    is_space,
    kind_at,
    kind_of,
    plain_at,
    run_end,
)
from keyrank.text.tokens.lexicon import Lexicon, entry_of, traits_of

DOT, COMMA, COLON, SEMICOLON, SLASH, AT, AMPERSAND, PLUS, HASH, UNDERSCORE, OPENER = map(ord, ".,:;/@&+#_(")
LETTER_L, MIDDLE_DOT, BLANK = map(ord, "l· ")
ESCAPE = 0x1B
SUSPENDED = 6.5
"""A word this frequent after a line's last hyphen is "and", "or" or "to", as in "pre- and post-war"."""


@kernel
def tokenize(text: Strings, lexicon: Lexicon) -> tuple[Ints, Ints, Ints, Ints]:
    """The `offsets`, `start`, `end` and first `flags` of `Tokens`."""
    offsets = np.zeros(len(text.offsets), np.int32)
    start = np.empty(len(text.chars), np.int32)
    end = np.empty(len(text.chars), np.int32)
    flags = np.empty(len(text.chars), np.int32)
    for document in range(len(offsets) - 1):
        chars = text.chars[text.offsets[document] : text.offsets[document + 1]]
        first = offsets[document]
        offsets[document + 1] = first + _scan(chars, lexicon, start[first:], end[first:], flags[first:])
    return offsets, start[: offsets[-1]], end[: offsets[-1]], flags[: offsets[-1]]


@inner
def _scan(chars: Chars, lexicon: Lexicon, start: Ints, end: Ints, flags: Ints) -> int:
    table = lexicon.characters
    count = at = 0
    while at < len(chars):
        small, capitals = ascii_letters(chars, at)
        stop = at + trailing_ones(small | capitals)
        if at < stop < len(chars) and chars[stop] == BLANK:  # Most tokens are plain words.
            start[count], end[count], flags[count] = at, stop, 0
            count, at = count + 1, stop + 1
            continue
        kind = kind_of(table, chars[at])
        if kind >= MARK and (kind <= IGNORED or is_space(kind)):
            at += 1
            continue
        flag = 0
        if kind <= NUMERAL or _starts_dotted_name(chars, table, at):
            stop = run_end(chars, table, max(stop, at + 1))
            if kind_at(chars, table, stop) != SPACE or chars[stop - 1] == SOFT_HYPHEN:
                stop = _word_end(chars, lexicon, at, stop)
                if is_address(chars, table, at, stop):
                    while count and end[count - 1] == at and is_in_address(chars, table, start[count - 1]):
                        count -= 1
                        at = start[count]
                    stop, flag = address_end(chars, table, stop), SKIPPED
                elif plain_at(chars, table, stop) == DOT and _owns_full_stop(chars, lexicon, at, stop):
                    stop += 1
                elif kind == NUMERAL and _subsection_end(chars, table, at, stop) > stop:
                    stop, flag = _subsection_end(chars, table, at, stop), NUMBERED
        else:
            stop, flag = _symbol_end(chars, lexicon, at)
        start[count], end[count], flags[count] = at, stop, SKIPPED if stop - at > MAX_TOKEN else flag
        count, at = count + 1, stop + (stop < len(chars) and chars[stop] == BLANK)
    return count


@inner
def _starts_dotted_name(chars: Chars, table: Chars, at: int) -> bool:
    """As in ".NET" and ".gitignore", but not in "the end .The next"."""
    if chars[at] != DOT or not (is_space(kind_at(chars, table, at - 1)) or chars[at - 1] == OPENER):
        return False
    first, second = kind_at(chars, table, at + 1), kind_at(chars, table, at + 2)
    is_net = run_end(chars, table, at + 1) == at + 4 and plain_at(chars, table, at + 1) == ord("n")
    return (first <= UPPER and second == first) or (is_net and plain_at(chars, table, at + 3) == ord("t"))


@inner
def _word_end(chars: Chars, lexicon: Lexicon, start: int, at: int) -> int:
    """Extend a word, whose first run ends at `at`, over the signs that hold a term together."""
    table = lexicon.characters
    run = start
    while at < len(chars):
        resume = _after_line_break(chars, lexicon, at)
        if resume < 0 and kind_at(chars, table, at + 1) <= NUMERAL and _joins(chars, lexicon, run, at):
            resume = at + 1
        if resume < 0:
            resume = _suffix_end(chars, table, run, at)
            if resume == at:
                break
        run, at = resume, run_end(chars, table, resume)
    if kind_at(chars, table, at) == APOSTROPHE and traits_of(lexicon, chars, start, at + 1) & ELISION:
        return at + 1
    return at


@inner
def _after_line_break(chars: Chars, lexicon: Lexicon, at: int) -> int:
    """Where a word that a hyphen breaks at the end of a line goes on, or -1."""
    table = lexicon.characters
    if kind_at(chars, table, at) == DASH:
        at += 1
    elif chars[at - 1] != SOFT_HYPHEN:
        return -1
    hyphen, breaks = at - 1, 0
    while at < len(chars) and SPACE <= kind_of(table, chars[at]) <= NEWLINE:
        breaks += ends_line(chars, table, at)
        at += 1
    if breaks != 1 or kind_at(chars, table, at) > NUMERAL:
        return -1
    stop = run_end(chars, table, at)
    entry = entry_of(lexicon, chars, at, stop)
    if entry >= 0 and lexicon.traits[entry] & STOP and kind_at(chars, table, stop) == SPACE:
        # "pre-\nand post-war" has a second hyphen coming; "col-\nor film" has not.
        after = run_end(chars, table, stop + 1)
        if lexicon.zipf[entry] > SUSPENDED and chars[hyphen] != SOFT_HYPHEN and kind_at(chars, table, after) == DASH:
            return -1
    return at


@inner
def ends_line(chars: Chars, table: Chars, at: int) -> bool:
    """Whether a line ends here. CR LF ends one line, not two."""
    is_pair = chars[at] == ord("\r") and at + 1 < len(chars) and chars[at + 1] == ord("\n")
    return kind_of(table, chars[at]) == NEWLINE and not is_pair


@inner
def _joins(chars: Chars, lexicon: Lexicon, run: int, at: int) -> bool:
    """Whether the sign at `at` joins the run before it to the one after it."""
    table = lexicon.characters
    sign, kind = plain_at(chars, table, at), kind_at(chars, table, at)
    if kind == DASH or sign == UNDERSCORE:
        return True
    if is_space(kind):
        return False
    stop = run_end(chars, table, at + 1)
    before, after = kind_at(chars, table, at - 1), kind_at(chars, table, at + 1)
    if kind == APOSTROPHE:
        return not (traits_of(lexicon, chars, at, stop) & CLITIC or traits_of(lexicon, chars, run, at + 1) & ELISION)
    if before == NUMERAL and after == NUMERAL:
        return sign == DOT or sign == COLON or sign == SLASH or (sign == COMMA and stop - at == 4)
    is_function_word = stop - at > 2 and traits_of(lexicon, chars, at + 1, stop) & STOP != 0
    if sign == DOT:  # "Node.js" and "U.S", but not a missing space: "late.The", "late.the"
        is_sentence = before != UPPER and after == UPPER and kind_at(chars, table, at + 2) != UPPER and at - run > 2
        return not (is_sentence or is_function_word)
    if chars[at] == EN_DASH:  # "Navier–Stokes" and "dose–response", but not a dash between clauses: "late–and then"
        is_content = not is_function_word and stop - at > 2 and not traits_of(lexicon, chars, run, at) & STOP
        return is_content and before <= UPPER and after <= UPPER
    if sign == MIDDLE_DOT:  # Catalan's "instal·lació"
        return plain_at(chars, table, at - 1) == LETTER_L and plain_at(chars, table, at + 1) == LETTER_L
    if sign == AMPERSAND:
        return at - run <= 3 and stop - at <= 4 and not (plain_at(chars, table, stop) == SEMICOLON and after == LOWER)
    if sign == SLASH:  # "TCP/IP" and "I/O", but not "and/or" or "cat/dog"
        is_short = at - run <= 4 and stop - at <= 5 and not is_function_word
        return is_short and (stop - at <= 3 or (before == UPPER and after == UPPER and stop - run <= 7))
    return False


@inner
def _suffix_end(chars: Chars, table: Chars, run: int, at: int) -> int:
    """The end of the signs that close a term such as "C++", "CD4+", "C#" or "m²"."""
    sign = plain_at(chars, table, at)
    if at == run:
        return at
    if kind_at(chars, table, at) == SUPERSCRIPT:
        return at + 1 if at - run <= 2 else at
    if sign == PLUS and plain_at(chars, table, at + 1) == PLUS:
        return at + 2 if kind_at(chars, table, at + 2) > UPPER else at
    if (sign == PLUS or (sign == HASH and at - run == 1)) and kind_at(chars, table, at + 1) > NUMERAL:
        return at + 1
    return at


@inner
def _subsection_end(chars: Chars, table: Chars, start: int, at: int) -> int:
    """The end of the brackets of "401(k)" or "501(c)(3)". The "2(a)" of a figure has too few digits."""
    if at - start < 2 or kind_at(chars, table, at - 1) != NUMERAL or kind_at(chars, table, at + 1) > UPPER:
        return at
    while plain_at(chars, table, at) == OPENER:
        stop = run_end(chars, table, at + 1)
        if not at + 1 < stop <= at + 4 or plain_at(chars, table, stop) != ord(")"):
            break
        at = stop + 1
    return at


@inner
def _owns_full_stop(chars: Chars, lexicon: Lexicon, start: int, at: int) -> bool:
    """Whether the full stop after a word marks an abbreviation or an initial."""
    table = lexicon.characters
    if plain_at(chars, table, at + 1) == DOT or kind_at(chars, table, at - 1) > UPPER:
        return False
    if at - start >= 3 and chars[at - 2] == DOT and (at - start == 3 or chars[at - 4] == DOT):
        return True
    if at - start > 1 or kind_at(chars, table, start) != UPPER:
        return at - start <= 6 and traits_of(lexicon, chars, start, at) & ABBREVIATION != 0
    # "E. coli" and "J. Smith" have initials, but "vitamin D. Doctors" ends a sentence.
    if kind_at(chars, table, at + 1) != SPACE or kind_at(chars, table, at + 2) > UPPER:
        return False
    stop = run_end(chars, table, at + 2)
    if kind_at(chars, table, at + 2) == LOWER or (stop == at + 3 and plain_at(chars, table, stop) == DOT):
        return True
    return traits_of(lexicon, chars, at + 2, stop) & (ORDINARY | STOP) == 0


@inner
def _symbol_end(chars: Chars, lexicon: Lexicon, at: int) -> tuple[int, int]:
    """The end and flags of a token that starts with neither a letter nor a digit."""
    table = lexicon.characters
    kind = kind_of(table, chars[at])
    if (kind == APOSTROPHE or chars[at] == AT or chars[at] == AMPERSAND) and kind_at(chars, table, at + 1) <= UPPER:
        stop = run_end(chars, table, at + 1)
        if chars[at] == AT:  # a handle
            return _word_end(chars, lexicon, at + 1, stop), SKIPPED
        if chars[at] == AMPERSAND and plain_at(chars, table, stop) == SEMICOLON:  # an HTML entity
            return stop + 1, SKIPPED
        if traits_of(lexicon, chars, at, stop) & CLITIC and kind_at(chars, table, stop) != APOSTROPHE:
            return stop, 0
    if chars[at] == ESCAPE and plain_at(chars, table, at + 1) == ord("["):  # a terminal's colour code
        stop = at + 2
        while stop < len(chars) and ord("0") <= chars[stop] <= ord("?"):
            stop += 1
        return stop + (kind_at(chars, table, stop) <= UPPER), SKIPPED
    stop = at + 1
    while (
        stop < len(chars)
        and chars[stop] != ESCAPE
        and (chars[stop] == chars[at] or (kind == PICTURE and kind_at(chars, table, stop) == kind))
    ):
        stop += 1
    return stop, SKIPPED if kind == PICTURE else 0
