"""Mark where a candidate may start and end, so that it neither cuts a term nor runs into a date or a negation."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import EMPTY, find
from keyrank.records import (
    ADJ,
    ADP,
    APART,
    BOUND,
    CAPITAL,
    CASELESS,
    CONTENT,
    DET,
    GERUND,
    LINK,
    NO_JOIN,
    NO_START,
    NOUN,
    NOUNS,
    ONLY_ADJECTIVE,
    OTHER,
    PREPOSITIONAL,
    PRON,
    SKIPPED,
    VERB,
    Ints,
    Keys,
    Mask,
    Tokens,
    Words,
)
from keyrank.text.terms.dates import set_dates_apart
from keyrank.text.terms.knowledge import TermKnowledge
from keyrank.text.terms.labels import bind_labels
from keyrank.text.terms.matching import Terms, possible_starts
from keyrank.text.terms.names import bind, bind_names, precedes_noun, set_appositions_apart
from keyrank.text.terms.negation import drop_negated_adjectives
from keyrank.text.terms.noun_runs import join_noun_runs


@kernel
def mark_terms(tokens: Tokens, words: Words, keys: Keys, knowledge: TermKnowledge) -> None:
    """Change the tags and flags of `tokens`. A term is bound into one unit that the grammars read as a noun."""
    of_word, traits = np.empty(len(words.entry), np.int32), np.empty(len(tokens.tag), np.int32)
    for word in range(len(of_word)):
        entry = words.entry[word]
        of_word[word] = words.traits[word] | (knowledge.traits[entry] if 0 <= entry < len(knowledge.traits) else 0)
    for token in range(len(traits)):
        traits[token] = of_word[tokens.word[token]]
        if traits[token] & ONLY_ADJECTIVE and tokens.tag[token] == NOUN and precedes_noun(tokens, token + 1):
            tokens.tag[token] = ADJ
    counts, starts = np.zeros(len(keys.variant), np.int32), np.zeros(len(tokens.tag), np.bool_)
    places = np.empty(len(traits), np.int32)
    for token in range(len(places)):
        places[token] = token
    for token in possible_starts(tokens.word, keys, knowledge.fixed.prefixes, places):
        starts[token] = True
    for document in range(len(tokens.offsets) - 1):
        first, last = tokens.offsets[document], tokens.offsets[document + 1]
        bind_names(tokens, traits, keys.variant, first, last, counts)
        if len(knowledge.word_facts):  # The other rules are for English.
            _bind_fixed_terms(tokens, keys, knowledge.fixed, starts, first, last)
            join_noun_runs(tokens, words, keys, traits, first, last)
            bind_labels(tokens, words, traits, first, last)
            _set_verbs_apart(tokens, traits, first, last)
            set_appositions_apart(tokens, first, last)
            set_dates_apart(tokens, words, keys, traits, first, last)
            drop_negated_adjectives(tokens, words, keys, traits, knowledge, first, last)


@inner
def _bind_fixed_terms(tokens: Tokens, keys: Keys, terms: Terms, starts: Mask, first: int, last: int) -> None:
    """The longest at each place, from left to right. `starts` says which tokens may start one."""
    start = first
    while start < last:
        if not starts[start]:
            start += 1
            continue
        digest, end = EMPTY, start + 1
        for token in range(start, last):
            word = tokens.word[token]
            digest = digest * keys.shift[word] + keys.digest[word]
            is_blocked = tokens.flags[token] & (SKIPPED | (APART if token > start else BOUND))
            known = find(terms.prefixes, digest)
            if is_blocked or digest == EMPTY or known < 0:
                break
            if token > start and keys.digest[word] != EMPTY and known > 0:
                end = token + 1
        if end > start + 1 and _is_used_as_term(tokens, start, end, last):
            bind(tokens, start, end)
        start = end


@inner
def _is_used_as_term(tokens: Tokens, start: int, end: int, last: int) -> bool:
    """Not as a verb ("we copy and paste"), before an article ("group a few") or in "rate of growth hormone"."""
    goes_on = end < last and not tokens.flags[end] & APART
    if goes_on and tokens.tag[end - 1] == DET and not tokens.flags[end - 1] & (CAPITAL | CASELESS):
        return False
    if goes_on and tokens.tag[end - 2] == LINK and NOUNS >> tokens.tag[end] & 1:
        return False
    before = OTHER if tokens.flags[start] & APART else signed(tokens.tag[start - 1])
    return bool(tokens.tag[start] != VERB or (CONTENT | 1 << DET | 1 << LINK | 1 << ADP) >> before & 1)


@inner
def _set_verbs_apart(tokens: Tokens, traits: Ints, first: int, last: int) -> None:
    """A gerund with an object is a verb, and ends no phrase: "people reviewing the game"."""
    for token in range(first, last - 1):
        if tokens.tag[token] == GERUND and not tokens.flags[token] & BOUND:
            has_object = tokens.tag[token + 1] == DET or tokens.tag[token + 1] == PRON
            if traits[token] & PREPOSITIONAL or (has_object and not tokens.flags[token + 1] & APART):
                tokens.flags[token] |= NO_START | NO_JOIN
