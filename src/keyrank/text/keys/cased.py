"""Words whose capitals make them another word: "AIDS" and "aids", "Windows" and "window", "mW" and "MW".

Such a word keeps its written form in a phrase's key. The keys of single words stay folded, so that a user's lists of
terms match in any letter case.
"""

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.hashing import find, hash_of
from keyrank.records import (
    APART,
    CAPITAL,
    CASED,
    CASELESS,
    INNER_CAPITAL,
    SMALL,
    Hashes,
    Ints,
    Strings,
    Tokens,
)

LONGEST = 10
CAPITALS = CAPITAL | INNER_CAPITAL


@kernel
def mark_cased(text: Strings, tokens: Tokens, variant: Ints, forms: Hashes) -> None:
    """Flag the tokens that are written as one of `forms`.

    A capital at a sentence's start or in a heading does not count if the document has the word in lower case too.
    """
    in_lower_case = np.zeros(len(variant), np.int32)  # For each word, the last document that has it so, plus one.
    for document in range(len(tokens.offsets) - 1):
        chars, first, last = (
            text.chars[text.offsets[document] :],
            tokens.offsets[document],
            tokens.offsets[document + 1],
        )
        is_indexed = False
        for token in range(first, last):
            flags, start, end = tokens.flags[token], tokens.start[token], tokens.end[token]
            if not flags & CAPITALS or end - start > LONGEST or find(forms, hash_of(chars, start, end)) < 0:
                continue
            is_ambiguous = flags & CAPITAL and (flags & CASELESS or flags & (APART | INNER_CAPITAL) == APART)
            if is_ambiguous and not is_indexed:
                is_indexed = True
                for other in range(first, last):
                    if not tokens.flags[other] & CAPITALS:
                        in_lower_case[variant[tokens.word[other]]] = document + 1
            if not (is_ambiguous and in_lower_case[variant[tokens.word[token]]] == document + 1):
                tokens.flags[token] |= CASED


@inner
def keeps_case(tokens: Tokens, token: int, start: int, end: int) -> bool:
    """Whether a token keeps its capitals in the key of the phrase from `start` up to `end`.

    Alone it does. An acronym or a unit also does beside small letters ("PET scan"). Any other capital in a longer
    phrase may be a title's or a sentence's ("Apple pie", "HEARING AIDS").
    """
    if not tokens.flags[token] & CASED or end - start == 1:
        return bool(tokens.flags[token] & CASED)
    small = 0
    for other in range(start, end):
        small |= tokens.flags[other] & SMALL
    return bool(small and tokens.flags[token] & INNER_CAPITAL)
