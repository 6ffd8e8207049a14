"""Language identification by py3langid, for the texts on which marker words are unsure.

The library knows 139 languages and names one for any text at all. On a few words it is often wrong, so word
frequencies choose among the languages that it finds close, and must confirm that the text is not English.
"""

import functools
import heapq
import re
from typing import Any

import numpy as np

from keyrank.records import CAPITAL, DIGIT, LETTER, SKIPPED, STOP, Strings
from keyrank.text.languages.generic import Generic
from keyrank.text.languages.language import description, has_folder
from keyrank.text.languages.loading import load_language
from keyrank.text.languages.names import codes

LATIN = "A-Za-zªµºÀ-ÖØ-öø-\u036f\u1d00-\u1eff\u2100-\u214f\ufb00-\ufb06Ａ-Ｚａ-ｚ\U0001d400-\U0001d7ff"
LATIN_WORD = re.compile(f"[{LATIN}]+")
OTHER_WORD = re.compile(f"[^\\W\\d_{LATIN}](?:[^\\W\\d_{LATIN}]|[\u0900-\u0eff])+")
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
ADDRESS = re.compile(r"(?<!\S)\S*(?:://|@|www\.)\S*")
CLOSE = 8.0
"""Languages whose log-likelihoods are within this of the best are compared by word frequencies."""
MOST_CANDIDATES = 4
SUPPORTED_BONUS = 6.0
"""Added to the log-likelihood of a language that keyrank supports, since users are likelier to have it."""
MIN_MARGIN = 3.5
"""By how many powers of ten a text's words must be commoner in another language than in English."""
CLEAR_LEAD = 100
"""A lead over English of this, or of 1 for each character of a short text, is far more than jargon gets."""
SENTENCE_LEAD = 15
KEY_HANDICAP = 0.5
"""What comes off the frequencies of a language without a lexicon, which count all forms of a word together."""


@functools.cache
def _identifier() -> Any:
    """One of keyrank's own, since a user's program may narrow the languages of the library's shared one."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def detect(text: str) -> str:
    """The code for the language of a sample of text."""
    text, scores = _main_script(text)
    code = _likeliest(text, scores)
    if "en" not in scores or code == "en":
        return code
    return code if _is_confirmed(text, code, scores[code] - scores["en"]) else "en"


def clear_language(text: str) -> str | None:
    """The language of a short sample, if it leaves no doubt. The library's time grows with the sample."""
    text, scores = _main_script(text)
    best, *others = heapq.nlargest(2, scores, key=scores.__getitem__)
    if not others or scores[best] - scores[others[0]] < 2 * CLOSE or not has_folder(best):
        return None
    if "en" not in scores:
        return best
    is_prose = len(_stop_words(best).intersection(text.split())) >= 3
    return best if is_prose and scores[best] - scores["en"] > CLEAR_LEAD else None


@functools.cache
def _stop_words(code: str) -> frozenset[str]:
    return frozenset(description(code)["words"]["stop"].split())


def _main_script(text: str) -> tuple[str, dict[str, float]]:
    """A text's words in Latin letters or else its others, and the scores of the languages that they may be in."""
    text = ADDRESS.sub(" ", text) if "@" in text or "://" in text or "www." in text else text
    latin, others = LATIN_WORD.findall(text), OTHER_WORD.findall(text)
    other_words = sum(len(word) / 2 if UNSPACED.match(word) else 1 for word in others)
    if other_words > 0.7 * len(latin):  # Texts in other scripts borrow Latin words far more than the reverse.
        text = LATIN_WORD.sub("", text)
        return text, {code: score for code, score in _scores(text).items() if code != "en"}
    if len(latin) < 2:
        return text, {"en": 0.0}
    text = OTHER_WORD.sub(" ", text) if others else text
    return text, {code: score for code, score in _scores(text).items() if code not in ("zh", "ja")}


def _scores(text: str) -> dict[str, float]:
    """The library's log-likelihood for each language. It tells some dialects apart, and has a label for no language."""
    worst_first = reversed(_identifier().rank(text))
    known = codes()
    return {
        known[label]: score + SUPPORTED_BONUS * has_folder(known[label])
        for label, score in worst_first
        if label in known
    }


def _likeliest(text: str, scores: dict[str, float]) -> str:
    leaders = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_CANDIDATES]
    close = [code for code in leaders if scores[code] > scores[leaders[0]] - CLOSE]
    candidates = [code for code in close if code not in ("zh", "ja") and load_language(code).has_frequencies]
    if len(candidates) < 2 or candidates[0] != leaders[0]:
        return leaders[0]
    return max(candidates, key=lambda code: _WordFrequencies(text, code).weight())


def _is_confirmed(text: str, code: str, lead: float) -> bool:
    """Whether a text in Latin letters is in this language, rather than English with some names or jargon."""
    english = _WordFrequencies(text, "en")
    if not load_language(code).has_frequencies:
        unknown = np.count_nonzero(english.zipf < 3)
        is_prose = english.is_lower_case.any() or text.isupper()
        return bool(is_prose and unknown >= max(3, 0.4 * len(english.zipf)) and lead > min(len(text), CLEAR_LEAD))
    other = _WordFrequencies(text, code)
    if lead > CLEAR_LEAD and np.count_nonzero(other.is_stop & other.is_lower_case) >= 3:
        return True
    margin = (other.weight() - english.weight()) / max(MIN_MARGIN, 0.25 * len(english.zipf))
    if (other.is_lower_case & ~other.is_stop).any():
        return margin > 1
    is_sentence = text.rstrip().endswith(("?", "!", ".")) and lead > SENTENCE_LEAD  # Else it may be "Rio de Janeiro".
    return bool(other.is_stop.any() and margin > (0.85 if is_sentence else 1.7))


class _WordFrequencies:
    """The distinct words of a text as one language knows them."""

    def __init__(self, text: str, code: str) -> None:
        language = load_language(code)
        spaced = re.sub("['’-]", " ", text)  # Or each language would cut the text into other words.
        tokens, words = language.read(Strings.of([spaced]))
        language.keys(words)
        is_word = tokens.flags & (LETTER | DIGIT | SKIPPED) == LETTER
        distinct, first = np.unique(tokens.word[is_word], return_index=True)
        self.zipf = words.zipf[distinct] + (language.surplus - KEY_HANDICAP if isinstance(language, Generic) else 0)
        self.is_stop = words.traits[distinct] & STOP != 0
        self.is_lower_case = tokens.flags[is_word][first] & CAPITAL == 0

    def weight(self) -> float:
        """The sum of the words' frequencies. One with a capital may be a name, and counts half."""
        return float(np.sum(np.maximum(self.zipf, 2) * np.where(self.is_lower_case, 1, 0.5)))
