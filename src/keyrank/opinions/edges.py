"""Move the edges of an opinion or an aspect to where a reader would put them."""

from keyrank.compiled import inner
from keyrank.records import (
    ADJ,
    ADP,
    APART,
    AUX,
    CLITIC,
    CONJ,
    DET,
    DIGIT,
    INTENSIFIER,
    LETTER,
    LIGHT_VERB,
    LINK,
    NEGATOR,
    NOUNS,
    OTHER,
    PART,
    PARTICLE,
    PRON,
    SKIPPED,
    STOP,
    VERB,
    Ints,
    Keys,
    Tokens,
)
from keyrank.text.keys.singulars import word_digest

GRAMMAR = 1 << DET | 1 << PRON | 1 << CONJ | 1 << AUX | 1 << LINK | 1 << ADP | 1 << PART
NEGATION_REACH, COMPLETION_REACH = 5, 4
ONLY, JUST, TOO = map(word_digest, ("only", "just", "too"))

Range = tuple[int, int]


@inner
def is_word(tokens: Tokens, token: int) -> bool:
    return bool(tokens.flags[token] & (LETTER | DIGIT) and not tokens.flags[token] & SKIPPED)


@inner
def _is_noun(tokens: Tokens, token: int) -> bool:
    return bool(NOUNS >> tokens.tag[token] & 1)


@inner
def _is_loose(tokens: Tokens, traits: Ints, token: int, kept: int) -> bool:
    """Whether a token is punctuation, or a function word with none of the traits `kept`."""
    own = traits[tokens.word[token]]
    return not is_word(tokens, token) or bool(own & STOP and not own & kept and not _is_noun(tokens, token))


@inner
def aspect_edges(tokens: Tokens, traits: Ints, start: int, end: int, opinion: Range, stretch: Range) -> Range:
    """Without function words or the opinion at either end, and with the rest of its compound noun. It may be empty."""
    while start < end and (_is_loose(tokens, traits, start, 0) or opinion[0] <= start < opinion[1] < end):
        start += 1
    while start < end and _is_loose(tokens, traits, end - 1, PARTICLE if end - start == 2 else 0):  # "check in"
        end -= 1
    if start == end:
        return start, end
    while start > stretch[0] and start != opinion[1] and _is_compound(tokens, start):
        start -= 1
    while end < stretch[1] and end != opinion[0] and _is_compound(tokens, end):
        end += 1
    return start, end


@inner
def _is_compound(tokens: Tokens, second: int) -> bool:
    return _is_noun(tokens, second - 1) and _is_noun(tokens, second) and not tokens.flags[second] & APART


@inner
def opinion_edges(tokens: Tokens, traits: Ints, start: int, end: int, aspect: Range, last: int) -> Range:
    """Without loose function words, and with the words that it is incomplete without. It may be empty."""
    while start < end - 1 and _is_loose(tokens, traits, start, NEGATOR | PARTICLE) and _is_grammar(tokens, start):
        start += 1
    while start < end - 1 and _is_loose(tokens, traits, end - 1, NEGATOR | PARTICLE) and _is_grammar(tokens, end - 1):
        if tokens.tag[end - 1] == PRON and end - start == 2:  # "love it"
            break
        end -= 1
    if end - start > 1 and tokens.tag[end - 1] == OTHER and _is_loose(tokens, traits, end - 1, NEGATOR | PARTICLE):
        end += end < last and end != aspect[0] and tokens.tag[end] == VERB  # "easy to" needs its "use".
    if _is_open(tokens, traits, end - 1):  # "is not" needs its "worth", unless it denies the aspect: "no wifi".
        following = end
        while following < min(last, end + COMPLETION_REACH) and _is_empty(tokens, traits, following):
            following += 1
        if following < last and is_word(tokens, following) and not aspect[0] <= following < aspect[1]:
            end = following + 1
        elif aspect[0] < end and (end - start == 1 or _is_empty(tokens, traits, start)):
            return start, start
    elif end - start == 1 and _is_loose(tokens, traits, start, NEGATOR | PARTICLE):
        return start, start
    if (NOUNS | 1 << ADJ) >> tokens.tag[end - 1] & 1:  # "has a strong" needs its "smell".
        while end < last and end != aspect[0] and _is_noun(tokens, end) and not tokens.flags[end] & APART:
            end += 1
    return start, end


@inner
def _is_open(tokens: Tokens, traits: Ints, token: int) -> bool:
    own = traits[tokens.word[token]]
    return bool(own & INTENSIFIER or (own & (NEGATOR | STOP) == NEGATOR | STOP and tokens.tag[token] != PRON))


@inner
def _is_empty(tokens: Tokens, traits: Ints, token: int) -> bool:
    """Whether a token is a word that says nothing by itself."""
    own = traits[tokens.word[token]]
    return is_word(tokens, token) and bool(own & (STOP | INTENSIFIER)) and not own & PARTICLE


@inner
def _is_grammar(tokens: Tokens, token: int) -> bool:
    return not is_word(tokens, token) or bool(GRAMMAR >> tokens.tag[token] & 1)


@inner
def qualifier_start(tokens: Tokens, traits: Ints, keys: Keys, opinion: int, aspect: Range, first: int) -> int:
    """The negation or "too" before an opinion's first token, or else that token. `first` is its document's."""
    start = token = opinion
    while token > first and opinion - token < NEGATION_REACH + aspect[1] - aspect[0]:
        token -= 1
        own, following = traits[tokens.word[token]], keys.digest[tokens.word[token + 1]]
        if tokens.flags[token + 1] & APART or not is_word(tokens, token) or tokens.tag[token] == CONJ:
            break
        if own & NEGATOR:
            return start if following == ONLY or following == JUST else token
        if keys.digest[tokens.word[token]] == TOO and token == opinion - 1:
            start = token
        elif not (own & (STOP | CLITIC | INTENSIFIER | LIGHT_VERB) or aspect[0] <= token < aspect[1]):
            break
    return start
