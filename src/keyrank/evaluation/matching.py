"""When two phrases are the same, and when a phrase occurs in a text."""

import re
import unicodedata

import Stemmer

from keyrank._util import checks
from keyrank._util.errors import unknown
from keyrank.evaluation.datasets import LabelledDocument
from keyrank.vocabulary.concepts import URI

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")


class Matcher:
    """Phrases match when their lower-cased words are equal, after a Snowball stemmer or, for None, as they are."""

    def __init__(self, stemmer: str | None) -> None:
        self.name = None if stemmer is None else checks.string("stemmer", stemmer).lower()
        try:
            self._stemmer = None if self.name is None else Stemmer.Stemmer(self.name)
        except (KeyError, UnicodeError):
            raise ValueError(unknown("stemmer", str(stemmer), Stemmer.algorithms())) from None

    def key(self, phrase: str) -> str:
        if URI.fullmatch(phrase):
            return phrase.strip("<>")
        words = _words(phrase)
        return " ".join(words if self._stemmer is None else self._stemmer.stemWords(words))

    def gold(self, document: LabelledDocument, present_only: bool) -> set[str]:
        """The keys of a document's keyphrases, or of those that occur in its text."""
        if document.stems is not None and self.name == "porter":  # To stem a stem again may shorten it.
            keys = {" ".join(_words(stem)) for stem in document.stems}
        else:
            keys = set(map(self.key, checks.strings("a document's keyphrases", document.keyphrases)))
        if present_only:
            text = f" {self.key(document.text)} "
            keys = {key for key in keys if f" {key} " in text}
        return keys - {""}


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text.lower()))
