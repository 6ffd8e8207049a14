"""Keep a result from reversing its text: "not a reliable platform" gives "platform", never "reliable platform"."""

from keyrank.compiled import inner
from keyrank.records import (
    ADJ,
    APART,
    BOUND,
    CAPITAL,
    CASELESS,
    CONJ,
    DIGIT,
    EVALUATIVE,
    GERUND,
    HYPHEN,
    LETTER,
    LINK,
    NEGATOR,
    NO_JOIN,
    NO_START,
    NOUNS,
    PARTICIPLE,
    VERB,
    Ints,
    Keys,
    Tokens,
    Words,
)
from keyrank.text.keys.singulars import word_digest
from keyrank.text.terms.knowledge import RELATIONAL, SENSES, STEP, TermKnowledge, is_known_term

REACH = 9
"""The most tokens from a negation to an adjective that it denies."""
MODIFIERS = 1 << ADJ | 1 << PARTICIPLE | 1 << GERUND
OR, BUT, THE, ONLY, JUST, FAR, FROM, LESS, LEAST, THAN, ANYTHING, TO = map(
    word_digest, ("or", "but", "the", "only", "just", "far", "from", "less", "least", "than", "anything", "to")
)
FAIL, FAILED, UNABLE = map(word_digest, ("fail", "failed", "unable"))


@inner
def drop_negated_adjectives(
    tokens: Tokens, words: Words, keys: Keys, traits: Ints, knowledge: TermKnowledge, first: int, last: int
) -> None:
    """Keep the judging adjectives of the first noun phrase after each negation out of all phrases."""
    for negation in range(first, last - 1):
        reach = _reach(tokens, keys, traits, negation)
        has_noun = is_definite = False
        for token in range(negation + 1, min(negation + 1 + reach, last)):
            flags, tag, word = tokens.flags[token], tokens.tag[token], keys.digest[tokens.word[token]]
            if flags & APART or (flags & (LETTER | DIGIT) == 0 and tokens.tag[token - 1] != ADJ):
                break
            if has_noun and not (NOUNS | 1 << LINK | 1 << CONJ) >> tag & 1:
                # "not a source of reliable data" and "no clean towels or fresh sheets" go on.
                if tokens.tag[token - 1] != LINK and keys.digest[tokens.word[token - 1]] != OR:
                    break
                has_noun = False
            if word == BUT and token > negation + 1:  # "not cheap but good value"
                break
            has_noun |= NOUNS >> tag & 1 != 0
            is_definite |= word == THE and tokens.tag[token - 1] == VERB  # "can't find the dark mode"
            if not MODIFIERS >> tag & 1 or token + 1 == last or (flags | tokens.flags[token + 1]) & BOUND:
                continue
            if traits[token] & EVALUATIVE or (not is_definite and _describes(tokens, words, keys, knowledge, token)):
                tokens.flags[token] |= NO_START | NO_JOIN


@inner
def _reach(tokens: Tokens, keys: Keys, traits: Ints, token: int) -> int:
    """Over how many tokens a word denies what follows: "not", "far from" and "fails to" do, and "not only" does not."""
    word, after = keys.digest[tokens.word[token]], keys.digest[tokens.word[token + 1]]
    if traits[token] & NEGATOR:
        return REACH if after != ONLY and after != JUST else 0
    if (word == FAR and after == FROM) or (word == ANYTHING and after == BUT):
        return REACH
    if (word == FAIL or word == FAILED or word == UNABLE) and after == TO:
        return REACH
    return 2 if word == LESS and after == THAN else int(word == LESS or word == LEAST)


@inner
def _describes(tokens: Tokens, words: Words, keys: Keys, knowledge: TermKnowledge, token: int) -> bool:
    """Whether an adjective describes its noun, and neither classifies it ("neural") nor makes a term ("hard drive").

    One that WordNet lacks is technical, unless it is like "user-friendly".
    """
    word, noun = tokens.word[token], tokens.word[token + 1]
    if tokens.tag[token] != ADJ or is_known_term(knowledge, keys.digest[word] * keys.shift[noun] + keys.digest[noun]):
        return False
    if words.entry[word] < 0:
        return bool(tokens.flags[token] & HYPHEN)
    facts, is_name = knowledge.word_facts[words.entry[word]], tokens.flags[token] & (CAPITAL | CASELESS) == CAPITAL
    return bool(facts[SENSES] > 0 and facts[RELATIONAL] * STEP < 0.3 and not is_name)
