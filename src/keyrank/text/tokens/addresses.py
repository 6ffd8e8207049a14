"""Web and mail addresses, which the tokenizer skips."""

from keyrank.compiled import inner
from keyrank.records import Chars
from keyrank.text.tokens.characters import CLOSER, LOWER, NUMERAL, TERMINATOR, is_space, kind_at, kind_of, plain_at

DOT, COMMA, COLON, SEMICOLON, SLASH, AT, PLUS, LESS, MORE, LETTER_W = map(ord, ".,:;/@+<>w")


@inner
def is_address(chars: Chars, table: Chars, start: int, at: int) -> bool:
    """Whether a word is the start of a web or mail address."""
    sign, following = plain_at(chars, table, at), plain_at(chars, table, at + 1)
    if sign == AT:
        return kind_at(chars, table, at + 1) <= NUMERAL
    if sign == COLON:
        return following == SLASH and plain_at(chars, table, at + 2) == SLASH
    if at - start < 5:
        return False
    first, second, third = (
        plain_at(chars, table, start),
        plain_at(chars, table, start + 1),
        plain_at(chars, table, start + 2),
    )
    if first == LETTER_W and second == LETTER_W and third == LETTER_W and chars[start + 3] == DOT:
        return True
    is_domain = chars[at - 4] == DOT or (chars[at - 3] == DOT and chars[at - 2] != ord("j"))  # not "Node.js/Deno"
    return (
        sign == SLASH and is_domain and kind_at(chars, table, at - 1) == LOWER and kind_at(chars, table, start) == LOWER
    )


@inner
def is_in_address(chars: Chars, table: Chars, at: int) -> bool:
    return kind_of(table, chars[at]) <= NUMERAL or chars[at] == DOT or chars[at] == PLUS


@inner
def address_end(chars: Chars, table: Chars, at: int) -> int:
    """An address runs to the next space or angle bracket, less the punctuation that closes it."""
    end = at
    while not is_space(kind_at(chars, table, at)) and chars[at] != LESS and chars[at] != MORE:
        if not (TERMINATOR <= kind_at(chars, table, at) <= CLOSER or chars[at] == COMMA or chars[at] == SEMICOLON):
            end = at + 1
        at += 1
    return end
