"""Find the uses of each acronym that a text defines, so that they count as mentions of its long form."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import BASE, EMPTY, extend, find, new_table, put
from keyrank.coreference.acronyms.definitions import LETTER_S, LONGEST_FORM, find_definitions
from keyrank.coreference.substitution import StandIns, add_stand_in, first_stand_ins, new_stand_ins
from keyrank.records import (
    APART,
    BOUND,
    CASELESS,
    INNER_CAPITAL,
    NOUN,
    NOUNS,
    PROPN,
    STOP,
    VAGUE,
    Chars,
    Hashes,
    Ints,
    Keys,
    Strings,
    Tokens,
)
from keyrank.text.languages.language import Analysis
from keyrank.text.phrases.grammar import may_continue, may_start

DOT = ord(".")


def find_acronyms(analysis: Analysis) -> StandIns | None:
    """Each use of a defined acronym, if there is any. The long forms are marked in `analysis` as whole phrases."""
    text, tokens, language = analysis.text, analysis.tokens, analysis.language
    definitions = find_definitions(text.chars, text.offsets, tokens, analysis.words, language.lexicon.characters)
    if not len(definitions):
        return None
    rows = definitions.reshape(-1, 4)
    return find_uses(text, tokens, analysis.words.traits, analysis.keys, language.grammars["plain"], rows)


@kernel
def find_uses(text: Strings, tokens: Tokens, traits: Ints, keys: Keys, grammar: Ints, definitions: Ints) -> StandIns:
    uses = new_stand_ins(len(tokens.tag))
    acronyms, forms = new_table(len(definitions)), new_table(len(definitions) * (LONGEST_FORM + 1))
    current = np.empty(len(definitions), np.int32)  # For an acronym's first definition, the one now in force.
    count = row = 0
    while row < len(definitions):
        document, upcoming = definitions[row, 0], row
        chars, last = text.chars[text.offsets[document] :], tokens.offsets[document + 1]
        while row < len(definitions) and definitions[row, 0] == document:
            put(acronyms, _spelling(chars, tokens, definitions[row, 1], document), row)
            _add_form(tokens, traits, keys, grammar, definitions[row, 2], definitions[row, 3], document, forms)
            current[row], row = row, row + 1
        token = signed(tokens.offsets[document])
        while token < last:
            end = _form_end(tokens, keys, token, last, document, forms)
            if end > token:
                make_phrase(tokens, traits, grammar, token, end)
            elif _may_be_acronym(tokens, traits, token):
                known = find(acronyms, _spelling(chars, tokens, token, document))
                while upcoming < row and definitions[upcoming, 1] <= token:
                    if definitions[upcoming, 1] == token:
                        current[known] = upcoming
                    upcoming += 1
                if known >= 0:
                    form = definitions[current[known]]
                    count = add_stand_in(uses, count, token, token + 1, form[2], form[3])
            token = max(end, token + 1)
    return first_stand_ins(uses, count)


@inner
def _may_be_acronym(tokens: Tokens, traits: Ints, token: int) -> bool:
    """The "WHO" of "WHO IS AT RISK?" is not."""
    flags = tokens.flags[token]
    is_shouted = flags & CASELESS != 0 and traits[tokens.word[token]] & STOP != 0 and not NOUNS >> tokens.tag[token] & 1
    return flags & INNER_CAPITAL != 0 and not is_shouted


@inner
def _salt(document: int) -> np.uint64:
    """What a document's hashes start from, so that one table serves the batch."""
    return extend(BASE, document) * BASE


@inner
def _spelling(chars: Chars, tokens: Tokens, token: int, document: int) -> np.uint64:
    """A hash of an acronym in its document. Letter case counts, and full stops and a plural's "s" do not."""
    digest, end = _salt(document), tokens.end[token]
    for index in range(tokens.start[token], end - (chars[end - 1] == LETTER_S)):
        if chars[index] != DOT:
            digest = extend(digest, chars[index])
    return digest


@inner
def _add_form(
    tokens: Tokens, traits: Ints, keys: Keys, grammar: Ints, start: int, end: int, document: int, forms: Hashes
) -> None:
    """Store the hashes of a long form's beginnings, and its own inverted. Set it off from the word before."""
    digest = _salt(document)
    for token in range(start, end):
        digest = digest * keys.shift[tokens.word[token]] + keys.digest[tokens.word[token]]
        put(forms, digest, 0)
    put(forms, ~digest, 0)
    make_phrase(tokens, traits, grammar, start, end)
    if not tokens.flags[start] & APART and may_continue(tokens, grammar, start):
        tokens.flags[start] |= APART


@inner
def _form_end(tokens: Tokens, keys: Keys, start: int, last: int, document: int, forms: Hashes) -> int:
    """The end of the longest long form at `start`, or `start`."""
    digest, end = _salt(document), start
    if keys.digest[tokens.word[start]] == EMPTY:
        return end
    for token in range(start, min(last, start + LONGEST_FORM)):
        word = tokens.word[token]
        digest = digest * keys.shift[word] + keys.digest[word]
        if find(forms, digest) < 0 or (token > start and tokens.flags[token] & APART):
            break
        if keys.digest[word] != EMPTY and find(forms, ~digest) >= 0:
            end = token + 1
    return end


@inner
def make_phrase(tokens: Tokens, traits: Ints, grammar: Ints, start: int, end: int) -> None:
    """Make the grammar accept a run as one phrase: retag its ends, and bind it if it would still be cut."""
    if not may_start(tokens, traits, grammar, start, False):
        tokens.tag[start] = PROPN if traits[tokens.word[start]] & VAGUE else NOUN
    if not NOUNS >> tokens.tag[end - 1] & 1:
        tokens.tag[end - 1] = NOUN
    is_whole = True
    for token in range(start + 1, end):
        is_whole = is_whole and may_continue(tokens, grammar, token)
    if not is_whole:
        for token in range(start + 1, end):
            tokens.flags[token] |= BOUND
