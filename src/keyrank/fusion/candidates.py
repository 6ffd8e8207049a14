"""The candidates of `fusion`."""

from keyrank.compiled import kernel
from keyrank.records import Ints, Keys, Mentions, Tokens, Words
from keyrank.text.phrases.grammar import find_runs
from keyrank.text.terms.knowledge import TermKnowledge
from keyrank.text.terms.whole import mark_terms


@kernel
def find_candidates(
    tokens: Tokens, words: Words, keys: Keys, knowledge: TermKnowledge, grammar: Ints, max_words: int
) -> Mentions:
    """Every run that the wide `grammar` allows and that cuts no term. The terms are marked in `tokens`."""
    mark_terms(tokens, words, keys, knowledge)
    return find_runs(tokens, words.traits, grammar, max_words)
