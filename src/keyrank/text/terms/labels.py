"""Keep a letter or a number with the noun that it labels ("vitamin A", "type 2"), and keep other numbers out."""

from keyrank.compiled import inner
from keyrank.records import (
    ADJ,
    APART,
    BOUND,
    CALENDAR,
    CAPITAL,
    CASELESS,
    CONTENT,
    DET,
    DIGIT,
    INNER_CAPITAL,
    LABEL,
    LETTER,
    NO_JOIN,
    NO_START,
    NOUN,
    NOUNS,
    NUM,
    SMALL,
    STAND_IN,
    TIME_UNIT,
    UNIT,
    VERB,
    Ints,
    Tokens,
    Words,
)
from keyrank.text.keys.singulars import ends_in_s
from keyrank.text.terms.names import bind, precedes_noun

LONGEST_LABEL = 4
LETTER_I, LETTER_V, LETTER_X, NINE = map(ord, "ivx9")


@inner
def bind_labels(tokens: Tokens, words: Words, traits: Ints, first: int, last: int) -> None:
    """`traits` has an element for each token."""
    for token in range(first, last):
        flags = tokens.flags[token]
        if flags & (BOUND | STAND_IN):
            continue
        if tokens.tag[token] == NUM:
            _place_number(tokens, words, traits, token, last)
        elif flags & (CAPITAL | SMALL | APART) == CAPITAL and _is_label(tokens, words, traits, token, last):
            bind(tokens, token - 1, token + 1)
        is_label = tokens.flags[token] & BOUND or flags & (LETTER | DIGIT) == LETTER | DIGIT
        if is_label and tokens.tag[token] == NOUN and precedes_noun(tokens, token + 1) and tokens.tag[token + 1] == ADJ:
            tokens.tag[token] = ADJ  # "stage 3 chronic kidney disease"


@inner
def _follows_label_noun(tokens: Tokens, traits: Ints, token: int) -> bool:
    return bool(not tokens.flags[token] & APART and traits[token - 1] & LABEL and tokens.tag[token - 1] != VERB)


@inner
def _place_number(tokens: Tokens, words: Words, traits: Ints, token: int, last: int) -> None:
    """A number that is no label joins a name before it ("iPhone 13"), or starts a term, or is in no phrase."""
    flags = tokens.flags[token]
    after = traits[token + 1] if token + 1 < last and not tokens.flags[token + 1] & APART else 0
    if after & TIME_UNIT and _measures_noun(tokens, words, traits, token):
        tokens.tag[token] = ADJ
        bind(tokens, token, token + 3)
    elif after & (TIME_UNIT | CALENDAR | UNIT):
        tokens.flags[token] |= NO_START | NO_JOIN
        tokens.flags[token + 1] |= NO_START | NO_JOIN if after & UNIT else 0
    elif flags & (DIGIT | CAPITAL) and _follows_label_noun(tokens, traits, token):
        bind(tokens, token - 1, token + 1)
    elif flags & DIGIT and words.text.chars[words.text.offsets[tokens.word[token]]] > NINE:  # "omega-3"
        tokens.tag[token] = NOUN
    elif _starts_term(tokens, words, token, last):
        tokens.tag[token] = ADJ
    else:
        follows_name = not flags & APART and NOUNS >> tokens.tag[token - 1] & 1
        is_version = follows_name and flags & DIGIT and tokens.flags[token - 1] & (CAPITAL | INNER_CAPITAL)
        tokens.flags[token] |= NO_START if is_version else NO_START | NO_JOIN


@inner
def _measures_noun(tokens: Tokens, words: Words, traits: Ints, token: int) -> bool:
    """Whether a number and a unit describe the next noun: "a 2 year warranty", but not "One day people will"."""
    if (
        tokens.flags[token] & CAPITAL
        or not precedes_noun(tokens, token + 2)
        or ends_in_s(words, tokens.word[token + 1])
    ):
        return False
    return bool(tokens.tag[token + 2] == NOUN and not traits[token + 2] & (TIME_UNIT | CALENDAR))


@inner
def _starts_term(tokens: Tokens, words: Words, token: int, last: int) -> bool:
    """Whether a number names a kind of thing: "3D printing", "a 529 plan"."""
    if token + 1 >= last or not NOUNS >> tokens.tag[token + 1] & 1 or tokens.flags[token + 1] & APART:
        return False
    if tokens.flags[token] & (DIGIT | INNER_CAPITAL) == DIGIT | INNER_CAPITAL:
        return True
    return bool(
        not tokens.flags[token] & APART
        and tokens.tag[token - 1] == DET
        and not ends_in_s(words, tokens.word[token + 1])
        and tokens.flags[token] & DIGIT
    )


@inner
def _is_label(tokens: Tokens, words: Words, traits: Ints, token: int, last: int) -> bool:
    """Whether a short word in capitals labels the noun before it: "Plan B", "Phase III", "Form W-2"."""
    flags, after_label = tokens.flags[token], _follows_label_noun(tokens, traits, token)
    length = tokens.end[token] - tokens.start[token]
    if length > LONGEST_LABEL or not (after_label or (NOUNS >> tokens.tag[token - 1] & 1 and not flags & CASELESS)):
        return False
    word = words.text.chars[words.text.offsets[tokens.word[token]] : words.text.offsets[tokens.word[token] + 1]]
    if len(word) == 1 and word[0] == LETTER_I:  # Mostly the pronoun.
        precedes = token + 1 < last and CONTENT >> tokens.tag[token + 1] & 1
        return bool(after_label and (precedes or tokens.flags[token - 1] & CAPITAL))
    others = 0
    for letter in word:
        others += letter != LETTER_I and letter != LETTER_V and letter != LETTER_X
    is_letter = length == 1  # With its full stop it is an initial: "John F. Kennedy".
    return bool(is_letter or (others == 0 and len(word) > 1) or (after_label and flags & DIGIT))
