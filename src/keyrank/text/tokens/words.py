"""Fold each token to a word, and collect the distinct words of a batch."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import BASE, EMPTY, extend, find, find_all, new_table, prefetch_ahead, put
from keyrank.compiled.lanes import LANES
from keyrank.compiled.scanning import trailing_ones
from keyrank.records import (
    BROKEN,
    CAPITAL,
    DIGIT,
    HYPHEN,
    INNER_CAPITAL,
    LETTER,
    MENDED,
    SKIPPED,
    SMALL,
    Chars,
    Hashes,
    Ints,
    Strings,
    Tokens,
    Words,
)
from keyrank.text.tokens.characters import (
    DASH,
    EN_DASH,
    IGNORED,
    LOWER,
    MAX_FOLDED,
    NEWLINE,
    NUMERAL,
    SOFT_HYPHEN,
    UPPER,
    ascii_letters,
    folded_range,
    is_space,
    kind_of,
)
from keyrank.text.tokens.lexicon import UNKNOWN_ZIPF, Lexicon, entry_of, extend_folded

FULL_STOP, DOT_ABOVE = ord("."), 0x307
FEW_WORDS, USUAL_WORDS = 1_000, 150_000
CASE_BIT = np.uint32(32)
POWERS = np.array([pow(int(BASE), power, 2**64) for power in reversed(range(LANES))] + [0] * LANES, np.uint64)
"""What each character of a word of `LANES` letters is multiplied by in its hash, and then zeros."""


@kernel
def collect_words(
    text: Strings, offsets: Ints, start: Ints, end: Ints, flags: Ints, lexicon: Lexicon
) -> tuple[Tokens, Words]:
    """Make tokens of spans of text, with the flags that say how they are written. Sentences and tags are left at 0."""
    size = len(start)
    tokens = Tokens(
        offsets, start, end, np.zeros(size, np.int32), flags, np.zeros(size, np.int32), np.zeros(size, np.uint8)
    )
    letters = Strings(np.empty(MAX_FOLDED * len(text.chars) + LANES, np.uint32), np.zeros(size + 1, np.int32))
    words = Words(letters, np.empty(0, np.int32), np.empty(size, np.int32), np.empty(size, np.float32))
    digests = np.empty(size, np.uint64)
    count, room = -1, min(size, size // 2 + FEW_WORDS, USUAL_WORDS)
    while count < 0:  # A batch has far fewer words than tokens, and a small table is much faster.
        count = _collect(text, tokens, lexicon, words, digests, new_table(room + 1), np.empty(room + 1, np.int32))
        room = min(8 * room, size)
    entries = find_all(lexicon.table, digests[:count])
    for word in range(count):
        prefetch_ahead(lexicon.traits, entries, word, 0)
        prefetch_ahead(lexicon.zipf, entries, word, 0)
        entry = entries[word]
        words.traits[word] = lexicon.traits[entry] if entry >= 0 else 0
        words.zipf[word] = lexicon.zipf[entry] if entry >= 0 else UNKNOWN_ZIPF
    letters = Strings(letters.chars[: letters.offsets[count]], letters.offsets[: count + 1])
    return tokens, Words(letters, entries, words.traits[:count], words.zipf[:count])


@inner
def _collect(
    text: Strings, tokens: Tokens, lexicon: Lexicon, words: Words, digests: Hashes, table: Hashes, last_seen: Ints
) -> int:
    """The number of words, or -1 if there are more than `last_seen` has room for."""
    count = 0
    for document in range(len(tokens.offsets) - 1):
        chars = text.chars[text.offsets[document] : text.offsets[document + 1]]
        # Broken words wait for a second round, when the document's whole words can say how to mend them.
        for second_round in range(2):
            has_broken = False
            for token in range(tokens.offsets[document], tokens.offsets[document + 1]):
                start, end, flags = tokens.start[token], tokens.end[token], tokens.flags[token]
                if second_round:
                    if not flags & BROKEN:
                        continue
                    if _loses_hyphen(chars, start, end, lexicon, table, last_seen, document):
                        flags |= MENDED
                digest, stop, flags = _fold(chars, start, end, flags, lexicon.characters, words.text, count)
                tokens.flags[token] = flags
                if flags & BROKEN and not second_round:
                    has_broken = True
                    continue
                if count == len(last_seen):
                    return -1
                word = put(table, digest, count)
                tokens.word[token] = word
                last_seen[word] = document
                if word == count:
                    words.text.offsets[word + 1], digests[word] = stop, digest
                    count += 1
            if not has_broken:
                break
    return count


@inner
def _fold(
    chars: Chars, start: int, end: int, flags: int, characters: Chars, out: Strings, row: int
) -> tuple[np.uint64, int, int]:
    """Write a token's folded form as row `row` of `out`. Return its hash, its end there, and the token's flags."""
    digest, stop = EMPTY, out.offsets[row]
    if flags & SKIPPED:
        return digest, stop, flags
    small, capitals = ascii_letters(chars, start)
    if 0 < end - start <= trailing_ones(small | capitals):
        own = (1 << end - start) - 1
        flags |= LETTER | SMALL * (small & own != 0) | CAPITAL * (capitals & 1) | INNER_CAPITAL * (capitals & own > 1)
        for lane in range(LANES):
            out.chars[stop + lane] = chars[start + lane] | CASE_BIT
        for lane in range(LANES):
            digest += np.uint64(chars[start + lane] | CASE_BIT) * POWERS[LANES - (end - start) + lane]
        return digest, stop + end - start, flags
    if end - start > 1 and chars[end - 1] == FULL_STOP and kind_of(characters, chars[end - 2]) <= UPPER:
        end -= 1
    for index in range(start, end):
        char = signed(chars[index])
        kind = kind_of(characters, char)
        if kind == LOWER:
            flags |= LETTER | SMALL
        elif kind == UPPER:
            flags |= LETTER | (CAPITAL if index == start else INNER_CAPITAL)
        elif kind == NUMERAL:
            flags |= DIGIT
        elif kind == NEWLINE:
            flags |= BROKEN
        elif kind == DASH:
            if is_mended_away(chars, index, end, flags, characters):
                continue
            flags |= HYPHEN
        elif char == EN_DASH and flags & LETTER:
            char, flags = ord("-"), flags | HYPHEN
        elif char == DOT_ABOVE and index > start and chars[index - 1] | 32 == ord("i"):  # "İ" folds to "i".
            continue
        first, last = folded_range(characters, char)
        for place in range(first, last):
            out.chars[stop] = characters[place]
            digest = extend(digest, characters[place])
            stop += 1
    return digest, stop, flags


@inner
def is_mended_away(chars: Chars, index: int, end: int, flags: int, characters: Chars) -> bool:
    """Whether the hyphen at `index` is there only because the line ended."""
    return flags & MENDED != 0 and index + 1 < end and is_space(kind_of(characters, chars[index + 1]))


@inner
def _loses_hyphen(
    chars: Chars, start: int, end: int, lexicon: Lexicon, table: Hashes, last_seen: Ints, document: int
) -> bool:
    """Whether a word broken across lines is "photosynthesis" rather than "fail-safe"."""
    characters = lexicon.characters
    hyphen = start
    while not is_space(kind_of(characters, chars[hyphen + 1])):
        hyphen += 1
    resume = hyphen + 1
    while is_space(kind_of(characters, chars[resume])):
        resume += 1
    if chars[hyphen] == SOFT_HYPHEN:
        return True

    head = extend_folded(EMPTY, characters, chars, start, hyphen)
    for loses in (False, True):  # The document's own spelling decides.
        word = find(table, extend_folded(head, characters, chars, resume if loses else hyphen, end))
        if word >= 0 and last_seen[word] == document:
            return loses

    before, after = kind_of(characters, chars[hyphen - 1]), kind_of(characters, chars[resume])
    if before != after or before == NUMERAL:  # "anti-\nSoviet", "COVID-\n19"
        return False
    left, right = hyphen, resume
    while left > start and kind_of(characters, chars[left - 1]) <= IGNORED:
        left -= 1
    while right < end and kind_of(characters, chars[right]) <= IGNORED:
        right += 1
    head = extend_folded(EMPTY, characters, chars, left, hyphen)
    joined = _zipf(lexicon, find(lexicon.table, extend_folded(head, characters, chars, resume, right)))
    parts = min(_zipf(lexicon, find(lexicon.table, head)), _zipf(lexicon, entry_of(lexicon, chars, resume, right)))
    # The hyphen stays between two real words that are both far commoner than what they would make together.
    return parts < max(joined + (2.5 if joined >= 3.2 else 1.3), 3.0)


@inner
def _zipf(lexicon: Lexicon, entry: int) -> float:
    return lexicon.zipf[entry] if entry >= 0 else 0.0
