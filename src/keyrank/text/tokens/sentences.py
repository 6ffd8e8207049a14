"""Find sentences, paragraphs and list items, and the line breaks that a phrase may not cross."""

from keyrank.compiled import inner, kernel
from keyrank.records import (
    APART,
    CAPITAL,
    CASELESS,
    DIGIT,
    INNER_CAPITAL,
    LETTER,
    LINE,
    ORDINARY,
    PARAGRAPH,
    SMALL,
    STOP,
    Chars,
    Ints,
    Strings,
    Tokens,
)
from keyrank.text.tokens.characters import (
    BULLET,
    CLOSER,
    DASH,
    PAGE,
    PICTURE,
    TAB,
    TERMINATOR,
    is_caseless,
    is_space,
    kind_of,
)
from keyrank.text.tokens.tokenizer import ends_line

DOT, COMMA, HASH, BRACKET = map(ord, ".,#)")
LONGEST_WRAP = 160
"""Nobody wraps lines longer than this, so such a line ends where its paragraph does."""
BARE_WORDS = 5


@kernel
def split_sentences(text: Strings, tokens: Tokens, traits: Ints, characters: Chars) -> None:
    """Fill in `tokens.sentence`, and the flags that say where a token stands."""
    for document in range(len(tokens.offsets) - 1):
        chars = text.chars[text.offsets[document] : text.offsets[document + 1]]
        first, last = tokens.offsets[document], tokens.offsets[document + 1]
        _mark_layout(chars, tokens, characters, first, last)
        _number_sentences(chars, tokens, traits, characters, first, last)


@inner
def _mark_layout(chars: Chars, tokens: Tokens, characters: Chars, first: int, last: int) -> None:
    """Read the white space before each token."""
    for token in range(first, last):
        breaks = 2 if token == first else 0
        for index in range(0 if token == first else tokens.end[token - 1], tokens.start[token]):
            if chars[index] != ord(" "):
                kind = kind_of(characters, chars[index])
                breaks += 2 if kind == PAGE else ends_line(chars, characters, index)
                if kind == TAB and not breaks:
                    tokens.flags[token] |= APART
        if breaks:
            tokens.flags[token] = tokens.flags[token] & ~APART | (LINE | PARAGRAPH | APART if breaks > 1 else LINE)


@inner
def _number_sentences(chars: Chars, tokens: Tokens, traits: Ints, characters: Chars, first: int, last: int) -> None:
    sentence, opening, line = 0, first, first
    has_word = is_closed = False
    for token in range(first, last):
        flags = tokens.flags[token]
        kind = kind_of(characters, chars[tokens.start[token]])
        is_attached = token > first and tokens.start[token] == tokens.end[token - 1]
        if is_closed:  # Closing quotes and brackets still belong to the sentence.
            starts = not (is_attached and TERMINATOR <= kind <= CLOSER)
        else:
            after_abbreviation = token > first and chars[tokens.end[token - 1] - 1] == DOT
            is_capitalized = flags & (CAPITAL | SMALL) == CAPITAL | SMALL
            starts = after_abbreviation and is_capitalized and traits[tokens.word[token]] & STOP != 0
        if flags & LINE and token > first:
            starts = starts or flags & PARAGRAPH != 0 or _breaks(chars, tokens, traits, characters, line, token, last)
            line = token
        if starts:
            tokens.flags[token] |= APART
            is_closed = False
            if has_word:  # A list's "1." or a row of dashes is no sentence.
                _mark_case(tokens, traits, opening, token)
                sentence, opening, has_word = sentence + 1, token, False
        tokens.sentence[token] = sentence
        has_word = has_word or flags & LETTER != 0
        is_closed = is_closed or (kind == TERMINATOR and not flags & LETTER)
    _mark_case(tokens, traits, opening, last)


@inner
def _breaks(chars: Chars, tokens: Tokens, traits: Ints, characters: Chars, line: int, token: int, last: int) -> bool:
    """Whether the writer meant the line from `line` to end before `token`, rather than it being wrapped."""
    end = token + 1
    while end < last and not tokens.flags[end] & LINE:
        end += 1
    if chars[tokens.start[line]] == HASH or _starts_item(chars, tokens, characters, token, end):
        return True
    if traits[tokens.word[token - 1]] & STOP or chars[tokens.start[token - 1]] == COMMA:
        return False
    if _is_bare(tokens, traits, line, token) and _is_bare(tokens, traits, token, end):
        return True
    length = tokens.end[token - 1] - tokens.start[line]
    is_short = length + tokens.end[token] - tokens.start[token] < 0.6 * (tokens.end[end - 1] - tokens.start[token])
    if not tokens.flags[token] & CAPITAL:
        return is_caseless(chars[tokens.start[token]]) and (is_short or length > LONGEST_WRAP)
    opens_sentence = tokens.flags[token] & SMALL and traits[tokens.word[token]] & (STOP | ORDINARY)
    is_name = tokens.flags[token - 1] & CAPITAL and not traits[tokens.word[token]] & STOP
    return is_short or length > LONGEST_WRAP or (opens_sentence != 0 and not is_name)


@inner
def _starts_item(chars: Chars, tokens: Tokens, characters: Chars, token: int, end: int) -> bool:
    """Whether a line starts with a bullet, a heading's mark, or a counter such as "2." or "b)"."""
    kind = kind_of(characters, chars[tokens.start[token]])
    if kind == BULLET or kind == DASH or kind == PICTURE or chars[tokens.start[token]] == HASH:
        return True
    is_counter = tokens.end[token] - tokens.start[token] <= (2 if tokens.flags[token] & DIGIT else 1)
    if not is_counter or token + 2 >= end or tokens.start[token + 1] != tokens.end[token]:
        return False
    sign = chars[tokens.start[token + 1]]
    return (sign == DOT or sign == BRACKET) and is_space(kind_of(characters, chars[tokens.end[token + 1]]))


@inner
def _is_bare(tokens: Tokens, traits: Ints, start: int, end: int) -> bool:
    """Whether a line is a few words with no grammar around them, like an item of a list without bullets."""
    if end - start > BARE_WORDS:
        return False
    for token in range(start, end):
        is_word = tokens.flags[token] & (LETTER | DIGIT)
        if traits[tokens.word[token]] & STOP or (not is_word and token > start):
            return False
    return True


@inner
def _mark_case(tokens: Tokens, traits: Ints, start: int, end: int) -> None:
    """Mark a sentence whose capitals do not tell names from other words."""
    capitals = lower_case = 0
    for token in range(start, end):
        flags = tokens.flags[token]
        if flags & (CAPITAL | INNER_CAPITAL):
            capitals += 1
        elif flags & LETTER and not flags & DIGIT and not traits[tokens.word[token]] & STOP:
            lower_case += 1
    if capitals == 0 or (lower_case == 0 and capitals > 1):
        for token in range(start, end):
            tokens.flags[token] |= CASELESS
