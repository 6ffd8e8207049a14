"""The base form of each lexicon word, from a language's `plurals.guesses`, word frequencies and treebank lemmas."""

from collections import Counter, defaultdict
from typing import Any

from keyrank.text.keys.singulars import MAX_GROWTH
from keyrank.text.languages.language import description
from keyrank.text.tokens.characters import fold
from training.treebanks import Sentence

SHORTEST_STEM = 3
MAX_CHAIN = 3


class Bases:
    def __init__(
        self, code: str, known: dict[str, float], sentences: list[Sentence], invariant: set[str], rules: dict[str, Any]
    ) -> None:
        """`known` holds the frequencies of far more words than the lexicon."""
        self.known, self.rarer_base, self.witnesses = known, rules["rarer_base"], rules.get("witnesses", {})
        self.guesses = [(fold(ending), fold(base)) for ending, base in description(code)["plurals"]["guesses"]]
        self.stop = {fold(word) for word in description(code)["words"]["stop"].split()}
        self.settled = self._attested(sentences) | {fold(word): fold(word) for word in invariant}
        for pair in rules["irregular"].split():
            plural, singular = map(fold, pair.split(":"))
            self.settled[plural] = singular

    def entries(self, zipf: dict[str, float]) -> list[int]:
        """The entry of each word's base. Where that is outside the lexicon it is -1, which leaves both to the rules."""
        entry = {word: index for index, word in enumerate(zipf)}
        return [entry.get(self.base(word), -1) for word in zipf]

    def base(self, word: str) -> str:
        base = word
        for _ in range(MAX_CHAIN):
            base = self.settled.get(base) or self._likeliest(base)
        return base if len(base) <= len(word) + MAX_GROWTH // 2 else word

    def _options(self, word: str) -> list[str]:
        fitting = [(ending, base) for ending, base in self.guesses if word.endswith(ending)]
        options = [word.removesuffix(ending) + base for ending, base in fitting]
        return [option for option in options if len(option) >= SHORTEST_STEM and option not in self.stop]

    def _likeliest(self, word: str) -> str:
        least = self.known.get(word, 0) - self.rarer_base
        options = [option for option in self._options(word) if self.known.get(option, -9) > least]
        options = [option for option in options if self._is_witnessed(option, word[len(option) :])]
        return max(options, key=lambda option: (option in self.settled, self.known[option]), default=word)

    def _is_witnessed(self, base: str, ending: str) -> bool:
        return any(base + other in self.known for other in self.witnesses.get(ending, [""]))

    def _attested(self, sentences: list[Sentence]) -> dict[str, str]:
        """The commonest lemma of each noun, name and adjective, unless that changes its gender or degree."""
        lemmas: dict[str, Counter[str]] = defaultdict(Counter)
        for word in (word for sentence in sentences for word in sentence.words):
            if word.upos not in ("NOUN", "PROPN", "ADJ") or (word.upos == "PROPN" and word.form.islower()):
                continue
            form, lemma = fold(word.form), fold(word.lemma)
            is_plural = word.upos == "NOUN" and "Number=Plur" in word.features
            if form == lemma:  # A name such as "Estados Unidos" keeps its plural as its lemma.
                if word.upos == "NOUN" and "Number=Sing" in word.features:
                    lemmas[form][lemma] += 1
            elif lemma in self._options(form) or (is_plural and _is_umlaut_plural(form, lemma)):
                lemmas[form][lemma] += 1
        return {form: counts.most_common(1)[0][0] for form, counts in lemmas.items()}


def _is_umlaut_plural(form: str, lemma: str) -> bool:
    """As "Häuser" is of "Haus"."""
    return "\u0308" in form and len(lemma) >= SHORTEST_STEM and form.replace("\u0308", "", 1).startswith(lemma)
