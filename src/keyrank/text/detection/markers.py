"""Fast language identification from a few dozen words, which is enough for most documents.

A marker word is a common word that is far commoner in one language than in any other. Where markers leave no doubt,
this names English or another built-in language. Any other text is left to `identifier`.
"""

import functools

import numpy as np

from keyrank import assets
from keyrank.assets import stored_words
from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import EMPTY, extend, find, hash_all, index_of, prefetch_hash
from keyrank.records import Bytes, Chars, Hashes, Ints, Strings
from keyrank.text.languages.loading import load_language
from keyrank.text.tokens.characters import APOSTROPHE, IGNORED, LOWER, NUMERAL, folded_range, is_latin, kind_of

# What a word can count for. A built-in language's number is `BUILT_IN` plus its place in `built_in()`.
ENGLISH, UNSURE = 0, 255
OTHER_LANGUAGE = 1
"""A marker of a language that is not built in."""
SHARED = 2
"""A word of several languages, but not of English."""
UNKNOWN_WORD, UNKNOWN_NAME = 3, 4
"""A word that the English lexicon lacks, in lower case or not."""
CAPITALIZED = 5
"""A foreign word with a capital, which may be part of a name."""
AMBIGUOUS = 6
"""A foreign word that has a capital or is also English. A few of them prove nothing."""
OTHER_SCRIPT, WORDS, BUILT_IN = 7, 8, 9
ALSO_ENGLISH = 32
"""Added to the number of a foreign word such as "die", "suite" or "per"."""

WINDOW = 120
"""In characters. A long document is judged by several such stretches, since parts may be in another language."""
FEWEST_WINDOWS, MOST_WINDOWS, LONGEST_STEP = 3, 16, 500
SURE_LEAD = 3
FEW_WORDS = 12
BLANK, DOT, SLASH, AT, UNDERSCORE = map(ord, " ./@_")


@functools.cache
def built_in() -> list[str]:
    """The codes of the languages besides English that markers can identify."""
    return str(assets.load("markers")["codes"].tobytes().decode()).split()


@functools.cache
def _tables() -> tuple[Chars, Hashes, Bytes, Hashes]:
    arrays, english = assets.load("markers"), load_language("en").lexicon
    return english.characters, index_of(hash_all(stored_words(arrays))), arrays["owner"], english.table


def sample(text: str, windows: int = FEWEST_WINDOWS) -> str:
    """At least so many windows, at even steps through a text. The words that they cut get a digit, and do not count."""
    if len(text) <= windows * WINDOW:
        return text
    if len(text) > windows * LONGEST_STEP:
        windows = min(len(text) // LONGEST_STEP, MOST_WINDOWS)
    step = len(text) // windows
    return "0".join([text[start : start + WINDOW - 1] for start in range(0, windows * step, step)]) + "0"


def classify(texts: list[str]) -> bytes:
    """For each text `ENGLISH`, `UNSURE` or the number of a built-in language."""
    return _classify(*Strings.of(texts), *_tables()).tobytes()


@kernel
def _classify(
    chars: Chars, offsets: Ints, characters: Chars, marker_words: Hashes, owner: Bytes, english: Hashes
) -> Bytes:
    out, votes = np.empty(len(offsets) - 1, np.uint8), np.empty(ALSO_ENGLISH, np.int32)
    for document in range(len(out)):
        for kind in range(len(votes)):
            votes[kind] = 0
        _count(chars[offsets[document] : offsets[document + 1]], characters, marker_words, owner, english, votes)
        out[document] = _decide(votes)
    return out


@inner
def _count(chars: Chars, characters: Chars, marker_words: Hashes, owner: Bytes, english: Hashes, votes: Ints) -> None:
    """Fill in `votes`. A window is left as soon as it is plainly English."""
    at = lead = 0
    while at < len(chars):
        first = kind_of(characters, chars[at])
        if first > NUMERAL:
            at += 1
            continue
        start = at
        at, digest, foreign, accents, digits = _read_word(chars, characters, start)
        if foreign > 1:  # One such letter may be a symbol, as in "β-cell".
            votes[OTHER_SCRIPT] += (foreign + 1) // 2
            lead -= 2
        elif not digits and not _is_part_of_token(chars, characters, start, at):
            votes[WORDS] += 1
            prefetch_hash(english, digest)
            marker = find(marker_words, digest)
            if marker < 0:
                if find(english, digest) < 0:
                    votes[UNKNOWN_WORD if first == LOWER else UNKNOWN_NAME] += 1
                    votes[SHARED] += accents > 0 and first == LOWER
                    lead -= first == LOWER
            elif owner[marker] != ENGLISH:
                votes[owner[marker] % ALSO_ENGLISH] += 1
                votes[AMBIGUOUS] += first != LOWER or owner[marker] >= ALSO_ENGLISH
                votes[CAPITALIZED] += first != LOWER
                lead -= 2
            else:
                votes[ENGLISH] += 1
                lead += 1
        if lead >= SURE_LEAD:
            at, lead = max(at, (start // WINDOW + 1) * WINDOW), 0


@inner
def _read_word(chars: Chars, characters: Chars, at: int) -> tuple[int, np.uint64, int, int, int]:
    """A word's end, the hash of its folded form, and its numbers of non-Latin letters, accents and digits."""
    digest, foreign, accents, digits = EMPTY, 0, 0, 0
    while at < len(chars) and kind_of(characters, chars[at]) <= IGNORED:
        begin, end = folded_range(characters, chars[at])
        for place in range(begin, end):
            digest = extend(digest, characters[place])
        foreign += not is_latin(chars[at])
        accents += 0xC0 <= chars[at] < 0x370
        digits += kind_of(characters, chars[at]) == NUMERAL
        at += 1
    return at, digest, foreign, accents, digits


@inner
def _is_part_of_token(chars: Chars, characters: Chars, start: int, end: int) -> bool:
    """Whether a run of letters is part of an address, a name in code or a contraction such as "we've" or "didn't"."""
    if start and chars[start - 1] != BLANK:
        before, kind = chars[start - 1], kind_of(characters, chars[start - 1])
        is_joined = before == DOT or before == SLASH or before == AT or before == UNDERSCORE
        if is_joined or kind <= IGNORED or (kind == APOSTROPHE and end - start <= 2):
            return True
    if end + 1 >= len(chars) or chars[end] == BLANK or kind_of(characters, chars[end + 1]) > NUMERAL:
        return False
    is_negated = kind_of(characters, chars[end]) == APOSTROPHE and chars[end + 1] == ord("t")
    return bool(is_negated or chars[end] == DOT or chars[end] == AT or chars[end] == UNDERSCORE)


@inner
def _decide(votes: Ints) -> int:
    best, owned = BUILT_IN, 0
    for language in range(BUILT_IN, len(votes)):
        owned += votes[language]
        best = language if votes[language] > votes[best] else best
    english, foreign, words = votes[ENGLISH], owned + votes[OTHER_LANGUAGE] + votes[SHARED], votes[WORDS]
    against = foreign - min(votes[AMBIGUOUS], 2 + english) + votes[OTHER_SCRIPT]
    is_known = english > 0 or words < FEW_WORDS or 2 * votes[UNKNOWN_NAME] < words
    is_known &= english > 0 or foreign == 0 or votes[UNKNOWN_NAME] == 0  # German's nouns have capitals.
    if 3 * against <= english and votes[UNKNOWN_WORD] <= max(english, 1) and is_known:
        return ENGLISH
    others = owned - votes[best] + votes[OTHER_LANGUAGE] + english + votes[OTHER_SCRIPT]
    is_clear = votes[best] >= max(3 + 3 * others, words / 8) and foreign - votes[CAPITALIZED] >= 4
    return best if is_clear else UNSURE
