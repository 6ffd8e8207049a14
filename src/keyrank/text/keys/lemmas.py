"""Dictionary forms from simplemma, which comes with the "lemmas" extra."""

import functools
import importlib.util
from collections.abc import Callable

KEPT_WORDS = 1 << 18
LONGEST_WORD = 60

Lemmatizer = Callable[[str], str | None]
"""From a word to its lemma, if that is known."""


@functools.cache
def lemmatizer(code: str | None, guesses: bool = True) -> Lemmatizer | None:
    """`code` is simplemma's for the language. Without `guesses` it knows only the words of its dictionary."""
    if code is None or importlib.util.find_spec("simplemma") is None:
        return None
    from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY as DICTIONARIES
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

    strategy = (DefaultStrategy if guesses else DictionaryLookupStrategy)(dictionary_factory=DICTIONARIES)

    @functools.lru_cache(maxsize=KEPT_WORDS)
    def lemma(word: str) -> str | None:
        return strategy.get_lemma(word, code) if 1 < len(word) <= LONGEST_WORD and word.isprintable() else None

    return lemma
