"""Keep a name whole across the small words inside it: "Procter & Gamble", "Centers for Disease Control"."""

from keyrank.compiled import inner
from keyrank.records import (
    ADJ,
    AND,
    APART,
    BOUND,
    CALENDAR,
    CAPITAL,
    CASELESS,
    COMMON_WORD,
    CONTENT,
    DET,
    INNER_CAPITAL,
    LETTER,
    LINK,
    NAME_HEAD,
    NAME_LINK,
    NO_JOIN,
    NOUN,
    NOUNS,
    ORDINARY,
    PRODUCT,
    PROPN,
    SMALL,
    STAND_IN,
    STOP,
    Ints,
    Tokens,
)

LONGEST_NAME = 12
"""In tokens."""
MOST_SEARCHED = 2000
"""How many tokens on either side are searched for another mention of two names with "and"."""


@inner
def bind(tokens: Tokens, start: int, end: int) -> None:
    """Make a run of tokens one unit that a phrase takes whole, and that joins its neighbours as a noun does."""
    for token in range(start + 1, end):
        tokens.flags[token] |= BOUND
    is_name = tokens.flags[start] & (CAPITAL | APART | CASELESS) == CAPITAL
    if not CONTENT >> tokens.tag[start] & 1:
        tokens.tag[start] = PROPN if is_name else NOUN
    if not CONTENT >> tokens.tag[end - 1] & 1 or (tokens.tag[end - 1] == ADJ and not precedes_noun(tokens, end)):
        tokens.tag[end - 1] = PROPN if is_name else NOUN


@inner
def precedes_noun(tokens: Tokens, end: int) -> bool:
    return bool(end < len(tokens.tag) and CONTENT >> tokens.tag[end] & 1 and not tokens.flags[end] & APART)


@inner
def bind_names(tokens: Tokens, traits: Ints, variant: Ints, first: int, last: int, counts: Ints) -> None:
    """`traits` has an element for each token. `counts` is zeros for each word, and is left so."""
    is_counted, token = False, first + 1
    while token < last - 1:
        if not traits[token] & (AND | NAME_LINK) or tokens.flags[token] & (APART | BOUND):
            token += 1
            continue
        end = token + 1
        if not _is_name_word(tokens, traits, token - 1):
            pass
        elif not tokens.flags[token] & LETTER:  # "&"
            if _is_capitalized(tokens, end):
                bind(tokens, token - 1, end + 1)
        else:
            start, end = _linked_name(tokens, traits, token, first, last)
            if end > token + 1:
                bind(tokens, start, end)
            elif (
                traits[token] & AND
                and _is_name_word(tokens, traits, end)
                and _is_pair(tokens, traits, token, first, last)
            ):
                if not is_counted:
                    is_counted = True
                    for other in range(first, last):
                        counts[variant[tokens.word[other]]] += 1
                if _is_title(tokens, traits, token) or _is_always_paired(tokens, variant, token, first, last, counts):
                    bind(tokens, token - 1, end + 1)
        token = end
    for other in range(first, last if is_counted else first):
        counts[variant[tokens.word[other]]] = 0


@inner
def _is_capitalized(tokens: Tokens, token: int) -> bool:
    return bool(tokens.flags[token] & (CAPITAL | APART) == CAPITAL)


@inner
def _is_name_word(tokens: Tokens, traits: Ints, token: int) -> bool:
    """Whether a token has a capital that the start of a sentence does not explain. In a heading, any noun may."""
    flags, tag = tokens.flags[token], tokens.tag[token]
    if not flags & CAPITAL or flags & STAND_IN or traits[token] & (STOP | CALENDAR):
        return False
    if flags & CASELESS:
        return bool(NOUNS >> tag & 1)
    return bool(tag == PROPN or not flags & APART or (tag == NOUN and not traits[token] & ORDINARY))


@inner
def _is_common_noun(traits: Ints, token: int) -> bool:
    return bool(traits[token] & (ORDINARY | COMMON_WORD) and traits[token] & (PRODUCT | NAME_HEAD) != PRODUCT)


@inner
def _linked_name(tokens: Tokens, traits: Ints, link: int, first: int, last: int) -> tuple[int, int]:
    """The name around the small word `link`, if a grammar with "of" alone would cut it. Else it ends after `link`.

    Only a common noun leads into a link ("Department of", but not "Paris for"), and "and" needs one on both sides. It
    follows another link, or has a head after it that both sides share: "Food and Drug Administration".
    """
    start = link - 1
    while start > max(first, link - 5) and not tokens.flags[start] & APART and _is_name_word(tokens, traits, start - 1):
        start -= 1
    token, end, is_needed, has_link = link, link + 1, False, False
    stop = min(last, start + LONGEST_NAME)
    while token < stop - 1 and traits[token] & (AND | NAME_LINK) and tokens.tag[token] != DET:
        after = token + 1 + (tokens.tag[token] == LINK and traits[token + 1] & NAME_LINK != 0)  # "of the"
        reached = after
        while reached < stop and _is_capitalized(tokens, reached) and _is_name_word(tokens, traits, reached):
            reached += 1
        if reached == after or tokens.flags[token] & APART:
            break
        if traits[token] & AND and traits[reached - 1] & NAME_HEAD and reached > after + 1 and not has_link:
            has_article = start > first and tokens.tag[start - 1] == DET and tokens.flags[token - 1] & SMALL != 0
            if traits[token - 1] & NAME_HEAD or not (has_article or traits[token - 1] & traits[after] & ORDINARY):
                break
        elif tokens.flags[token] & CASELESS or not (_is_common_noun(traits, token - 1) or after > token + 1):
            break
        elif traits[token] & AND:
            is_next_name = reached < stop and tokens.tag[reached] == LINK  # "Bank of Commerce and Bank of Japan"
            if not (has_link and not is_next_name and _is_common_noun(traits, after)):
                break
        is_needed |= tokens.tag[token] != LINK or after > token + 1
        token, end, has_link = reached, reached, True
    return start, end if is_needed else link + 1


@inner
def _is_pair(tokens: Tokens, traits: Ints, link: int, first: int, last: int) -> bool:
    """Whether "and" stands between two single capitalized words that end no longer list."""
    if tokens.flags[link] & CASELESS or (link + 2 < last and _is_capitalized(tokens, link + 2)):
        return False
    if link - 2 < first or tokens.flags[link - 1] & APART:
        return True
    is_after_comma = link - 3 >= first and not tokens.flags[link - 2] & LETTER and tokens.flags[link - 3] & CAPITAL
    return not (is_after_comma or _is_name_word(tokens, traits, link - 2))


@inner
def _is_title(tokens: Tokens, traits: Ints, link: int) -> bool:
    """Two common nouns with capitals inside a sentence are one title: "Pride and Prejudice"."""
    are_common = _is_common_noun(traits, link - 1) and _is_common_noun(traits, link + 1)
    return bool(are_common and (traits[link - 1] | traits[link + 1]) & ORDINARY and _is_capitalized(tokens, link - 1))


@inner
def _is_always_paired(tokens: Tokens, variant: Ints, link: int, first: int, last: int, counts: Ints) -> bool:
    """Whether two names occur several times, and only ever as this pair: "Simon and Garfunkel"."""
    left, right = variant[tokens.word[link - 1]], variant[tokens.word[link + 1]]
    if counts[left] < 2 or counts[left] != counts[right]:
        return False
    pairs = 0
    for token in range(max(first + 1, link - MOST_SEARCHED), min(last - 1, link + MOST_SEARCHED)):
        pairs += variant[tokens.word[token - 1]] == left and variant[tokens.word[token + 1]] == right
    return bool(pairs == counts[left])


@inner
def set_appositions_apart(tokens: Tokens, first: int, last: int) -> None:
    """A name does not take in the common noun before it ("the film Casablanca"), unless it modifies another."""
    for token in range(first + 1, last):
        is_name = tokens.tag[token] == PROPN and tokens.flags[token] & (CAPITAL | SMALL | BOUND) == CAPITAL | SMALL
        if is_name and tokens.tag[token - 1] == NOUN and not tokens.flags[token - 1] & (CAPITAL | INNER_CAPITAL):
            end = token + 1
            while end < min(last, token + LONGEST_NAME) and tokens.tag[end] == PROPN:
                end += 1
            if not precedes_noun(tokens, end):
                tokens.flags[token] |= NO_JOIN
