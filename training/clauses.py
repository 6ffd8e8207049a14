"""More English sentences for the tagger, put together from the treebanks' noun phrases and the lexicon's verbs.

The costliest mistake for keyphrases is a verb read as a noun ("the router drops packets"), and the treebanks have few
short clauses in the present tense. Headings are made too, so that the tagger does not expect a verb everywhere.
"""

import re
from collections import Counter
from itertools import accumulate
from random import Random

from keyrank.text.languages.language import Language
from training.treebanks import Sentence, Word

COUNT = 100_000
# Subject, Verb (which agrees with it), Object, Prepositional phrase, Imperative, and "is" or "are" with an Adjective.
PATTERNS = {
    "S V O .": 20, "S V O P .": 16, "S P V O .": 4, "S V P .": 8, "S V .": 2, "S V O , and S V O .": 8,
    "S V O and V O .": 4, "S A .": 4, "S V O , and S A .": 3, "I O P .": 3, "O": 8, "O P": 12, "O , O and O": 3,
    "S V O , O and O .": 3, "O , O and O .": 1, "O P .": 1,
}  # fmt: skip
PREPOSITIONS = ["in", "in", "for", "for", "of", "of", "on", "at", "with", "from", "to", "by", "after"]
LITERALS = {".": "PUNCT", ",": "PUNCT", "and": "CCONJ"}
NOUN_PHRASE = re.compile(r"A?[NP]{0,2}[NSP](?![NSP-])")
Tagged = list[tuple[str, str]]


class Writer:
    def __init__(self, sentences: list[Sentence], language: Language) -> None:
        self.random = Random(0)
        self.phrases = list(dict.fromkeys(phrase for sentence in sentences for phrase in _noun_phrases(sentence)))
        counts = Counter((word.form.lower(), word.upos) for sentence in sentences for word in sentence.words)
        self.adjectives = [form for (form, tag), count in counts.items() if tag == "ADJ" and count > 5]
        closed = {form for (form, tag), count in counts.items() if tag in ("AUX", "ADP", "DET", "PRON") and count > 5}
        zipf = dict(zip(language.words.tolist(), language.lexicon.zipf.tolist(), strict=True))
        verbs = _verbs(zipf, {word.form for sentence in sentences for word in sentence.words if word.xpos == "VBZ"})
        self.forms = [forms for forms in verbs if not closed.intersection(forms)]
        as_noun = [counts[bare, "NOUN"] + counts[inflected, "NOUN"] for bare, inflected in self.forms]
        # Words that are both verbs and nouns are the ones to practise on.
        weights = (
            10 ** (0.4 * verbs[forms]) * (3 if n > 2 else 1) for forms, n in zip(self.forms, as_noun, strict=True)
        )
        self.verb_weights = list(accumulate(weights))
        self.noun_weights = list(accumulate(count**0.5 for count in as_noun))

    def sentence(self) -> Sentence:
        words: Tagged = []
        is_plural = False
        for symbol in self.random.choices(list(PATTERNS), list(PATTERNS.values()))[0].split():
            if symbol in "SOP":
                phrase, has_plural_head = self.noun_phrase(0.7 if symbol == "S" else 0.35 * bool(words))
                words += [(self.random.choice(PREPOSITIONS), "ADP")] * (symbol == "P") + phrase
                is_plural = has_plural_head if symbol == "S" else is_plural
            elif symbol in "VI":
                words.append((self.ambiguous(self.verb_weights, symbol == "V" and not is_plural), "VERB"))
            elif symbol == "A":
                words += [("are" if is_plural else "is", "AUX"), (self.random.choice(self.adjectives), "ADJ")]
            else:
                words.append((symbol, LITERALS[symbol]))
        return _written(words)

    def noun_phrase(self, article_chance: float) -> tuple[Tagged, bool]:
        phrase, is_plural = self.random.choice(self.phrases)
        words = list(phrase[self.random.randrange(len(phrase)) if self.random.random() < 0.5 else 0 :])
        if self.random.random() < 0.3:
            is_plural = self.random.random() < 0.5
            words[-1] = (self.ambiguous(self.noun_weights, is_plural), "NOUN")
        if self.random.random() < article_chance * (0.6 if is_plural else 0.3 if words[-1][1] == "PROPN" else 1.2):
            words.insert(0, (self.random.choice(["the", "the", "the", "our", "the" if is_plural else "a"]), "DET"))
        return words, is_plural

    def ambiguous(self, weights: list[float], with_s: bool) -> str:
        return self.random.choices(self.forms, cum_weights=weights)[0][with_s]


def english_clauses(sentences: list[Sentence], language: Language) -> list[Sentence]:
    writer = Writer(sentences, language)
    return [writer.sentence() for _ in range(COUNT)]


def _verbs(zipf: dict[str, float], attested: set[str]) -> dict[tuple[str, str], float]:
    """Each verb without and with its "s", and how common it is as a verb. Irregular ones must be `attested`."""
    verbs = {}
    for word, frequency in zipf.items():
        stem = word[:-1] + "i" if re.search("[^aeiou]y$", word) else word.removesuffix("e")
        past = max(zipf.get(stem + "ed", 0), zipf.get(word + word[-1] + "ed", 0))
        gerund = max(zipf.get(each + "ing", 0) for each in (word, stem, word + word[-1]))
        inflected = stem + "es" if re.search("(s|x|z|ch|sh|[^aeiou]y)$", word) else word + "s"
        is_best_stem = frequency >= max(zipf.get(stem, 0), zipf.get(stem + "e", 0), past - 0.8)
        is_regular = past > max(2.2, frequency - 2) and gerund > max(2.0, frequency - 2.7)
        if len(word) > 2 and is_best_stem and inflected in zipf and (is_regular or inflected in attested):
            verbs[word, inflected] = min(max(past, gerund), zipf[inflected])
    return verbs


def _noun_phrases(sentence: Sentence) -> list[tuple[tuple[tuple[str, str], ...], bool]]:
    """Short runs of an adjective and nouns, and whether each is plural."""
    letters = {"JJ": "A", "NN": "N", "NNS": "S", "NNP": "P", "HYPH": "-"}
    shape = "".join(
        letters.get(word.xpos, " ") if word.form.isalnum() else "-" * (word.form == "-") or " "
        for word in sentence.words
    )
    runs = [
        (sentence.words[match.start() : match.end()], match[0][-1] == "S") for match in NOUN_PHRASE.finditer(shape, 1)
    ]
    return [(tuple((word.form, word.upos) for word in words), is_plural) for words, is_plural in runs]


def _written(tagged: Tagged) -> Sentence:
    text, words = "", []
    for form, tag in tagged:
        start = len(text) + (bool(text) and tag != "PUNCT")
        text = text.ljust(start) + form
        words.append(Word(form, start, len(text), tag, "_", "_", -1, "_"))
    return Sentence("", text[0].upper()[0] + text[1:], words)
