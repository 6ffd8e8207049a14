"""Parts of speech from spaCy.

The tokens and sentences stay keyrank's own, so keys, spans and every option mean what they do without spaCy. Each
token takes the tag of the spaCy token at the same place, and keeps the built-in tag where spaCy has none.
"""

import sys
import threading
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np

from keyrank import records
from keyrank._util import checks
from keyrank.records import ADJ, ADP, GERUND, HYPHEN, LINK, NOUN, PARTICIPLE, PROPN, TAGS, Array, Strings, Tokens, Words
from keyrank.text.languages.language import Language

UNTAGGED = 255
_RENAMED = {"SCONJ": "ADP", "CCONJ": "CONJ"}
_ENDS_COMPOUND = np.isin(np.arange(UNTAGGED + 1), (NOUN, PROPN, ADJ, PARTICIPLE, GERUND))
_PARSING = threading.RLock()  # A spaCy pipeline is not safe to share between threads.


class ParsedText(str):
    """A text that brings along the `Doc` that spaCy has made of it."""

    doc: Any

    @classmethod
    def of(cls, doc: Any) -> Self:
        text = cls(doc.text)
        text.doc = doc
        return text

    def reading(self, blanked: str) -> Self:
        """This text with some of it blanked. The `Doc` still has the tags of the rest."""
        text = type(self)(blanked)
        text.doc = self.doc
        return text


class DocAnalyzer:
    """Takes the tags of each text that is a `ParsedText`, and tags any other as keyrank does."""

    def analyze(self, texts: Sequence[str], text: Strings, language: Language) -> tuple[Tokens, Words]:
        tokens, words = language.tagged(texts, text)
        for index, doc in enumerate(self.docs(texts)):
            if doc is not None and len(doc) and doc.has_annotation("POS"):
                _retag(tokens, slice(*tokens.offsets[index : index + 2]), doc)
        return tokens, words

    def docs(self, texts: Sequence[str]) -> Iterable[Any]:
        return [text.doc if isinstance(text, ParsedText) else None for text in texts]


class SpacyAnalyzer(DocAnalyzer):
    """Parses texts with a spaCy pipeline. Given a `Doc` instead, it serves that one text."""

    def __init__(self, source: Any) -> None:
        spacy = sys.modules.get("spacy")  # If it has not been imported, it has made nothing.
        if spacy is None or not isinstance(source, spacy.Language | spacy.tokens.Doc):
            raise TypeError(
                f"analyzer must be a spaCy pipeline, as spacy.load gives, or a Doc, not {checks.shown(source)}"
            )
        self.source, self.is_pipeline = source, isinstance(source, spacy.Language)

    def docs(self, texts: Sequence[str]) -> Iterable[Any]:
        known = list(super().docs(texts))
        parsed = iter(self._parse([text for text, doc in zip(texts, known, strict=True) if doc is None]))
        return [next(parsed) if doc is None else doc for doc in known]

    def _parse(self, texts: list[str]) -> list[Any]:
        if self.is_pipeline:
            encodable = [text.encode(errors="replace").decode() for text in texts]  # A lone surrogate becomes "?".
            with _PARSING:
                docs = list(self.source.pipe(encodable))
        else:
            encodable, docs = texts, [self.source] * len(texts)
        if any(doc.text != text for doc, text in zip(docs, encodable, strict=True)):
            raise ValueError("the text of the analyzer's Doc is not the text that was passed in")
        return docs


def _retag(tokens: Tokens, own: slice, doc: Any) -> None:
    """A token such as "air-source" covers several of spaCy's. Its last part decides, and a verb there describes."""
    starts, tags = _tags(doc)
    first = np.searchsorted(starts, tokens.start[own], "right") - 1
    last = np.searchsorted(starts, tokens.end[own], "left") - 1
    is_compound = (tokens.flags[own] & HYPHEN != 0) & (first != last)
    found, built_in = tags[np.where(is_compound, last, first)], tokens.tag[own]
    is_unclear = is_compound & ~_ENDS_COMPOUND[found]
    is_kept = (found == UNTAGGED) | is_unclear | ((found == ADP) & (built_in == LINK))
    found[is_compound & ((found == PARTICIPLE) | (found == GERUND))] = ADJ
    tokens.tag[own] = np.where(is_kept, built_in, found)


def _tags(doc: Any) -> tuple[Array, Array]:
    """Where each of spaCy's tokens starts, and its tag in keyrank's terms."""
    rows = doc.to_array(["IDX", "POS", "TAG", "MORPH"])
    kinds = list(map(tuple, rows[:, 1:].tolist()))
    examples = dict(zip(kinds, range(len(kinds)), strict=True))
    tags = {kind: _tag(doc[index]) for kind, index in examples.items()}
    return rows[:, 0].astype(np.int64), np.array([tags[kind] for kind in kinds], np.uint8)


def _tag(token: Any) -> int:
    name, features = _RENAMED.get(token.pos_, token.pos_), str(token.morph)
    if not name:
        return UNTAGGED
    if name == "PRON" and (token.tag_ in ("PRP$", "WP$") or "Poss=Yes" in features):
        return records.DET
    if name == "VERB" and (token.tag_ in ("VBG", "VBN") or "VerbForm=Part" in features or "VerbForm=Ger" in features):
        is_present = token.tag_ == "VBG" or "Tense=Pres" in features or "VerbForm=Ger" in features
        return GERUND if is_present else PARTICIPLE
    return TAGS.index(name) if name in TAGS else records.OTHER
