"""What every language offers: tokens, tags, keys and candidate phrases.

A language is a folder of `assets` with a `language.toml`. A built-in one also has a lexicon, a tagger and vectors.
One that is `like` "generic" has word lists and rules in their place, and one without a folder is "generic" itself.
"""

import functools
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from keyrank import assets
from keyrank.compiled.hashing import find_all, hash_all, index_of
from keyrank.records import Array, Floats, Ints, Keys, Mentions, Strings, Tokens, Words
from keyrank.text.keys.cased import mark_cased
from keyrank.text.keys.lemmas import lemmatizer
from keyrank.text.keys.singulars import composed
from keyrank.text.languages.names import names
from keyrank.text.phrases.grammar import find_chunks, grammar_of
from keyrank.text.tags.compounds import keep_compounds
from keyrank.text.tags.corrections import correct_tags
from keyrank.text.tokens.lexicon import Lexicon
from keyrank.text.tokens.sentences import split_sentences
from keyrank.text.tokens.tokenizer import tokenize
from keyrank.text.tokens.words import collect_words
from keyrank.text.vectors.built_in import WordVectors
from keyrank.text.vectors.pieces import built_in_pieces

WORD_ZIPF = 5.0
"""A word this frequent counts half in the mean of vectors that carry no weights of their own."""


@dataclass(slots=True)
class Analysis:
    """Documents of one language, tokenized and tagged."""

    text: Strings
    tokens: Tokens
    words: Words
    keys: Keys
    language: "Language"


class Analyzer(Protocol):
    """A tokenizer and tagger in place of a language's own."""

    def analyze(self, texts: Sequence[str], text: Strings, language: "Language") -> tuple[Tokens, Words]:
        """Tagged tokens of `texts`, whose code points are `text`."""
        ...


@functools.cache
def has_folder(code: str) -> bool:
    return (assets.FOLDER / code).is_dir()


@functools.cache
def description(code: str) -> dict[str, Any]:
    """The contents of a language's `language.toml`, over those of the one that it is `like`."""
    if not has_folder(code):
        return {**description("generic"), "like": "generic"}
    own = tomllib.loads((assets.FOLDER / code / "language.toml").read_text(encoding="utf-8"))
    return {**description(own["like"]), **own} if "like" in own else own


class Language:
    """What every language has."""

    has_frequencies = True

    def __init__(self, code: str, words: Strings, zipf: Array, ordinary: Array) -> None:
        self.code = code
        self.words = words
        self.lexicon = Lexicon.build(words, zipf, ordinary, description(code)["words"])
        self.grammars: dict[str, Ints] = {
            name: grammar_of(rules) for name, rules in description(code)["phrases"].items()
        }
        self.cased = index_of(hash_all(Strings.of(description(code).get("cased", "").split())))
        self.grammars.setdefault("tight", self.grammars["plain"])

    @property
    def name(self) -> str:
        return names()[self.code]

    @functools.cached_property
    def vectors(self) -> WordVectors | None:
        return None

    @functools.cached_property
    def salience_axis(self) -> Floats:
        """Outside English, a word's salience is its vector times this, plus the last number. Empty without vectors."""
        axes = assets.load("salience")
        return np.zeros(0, np.float32) if self.vectors is None else axes.get(self.code, axes["shared"])

    @functools.cached_property
    def meaning_width(self) -> int:
        meanings = self.meanings(self.read(Strings.of(["a"]))[1])
        return 0 if meanings is None else int(meanings.shape[1])

    def meanings(self, words: Words) -> Floats | None:
        """A vector for each word, such that their sum over a text stands for the text."""
        everything = np.ones(len(words.entry), np.bool_)
        if self.code == "en":
            return built_in_pieces(True).embed(words, everything)
        if self.vectors is None:
            return None
        weights = 1 / (1 + 10 ** (words.zipf - np.float32(WORD_ZIPF)))
        return np.asarray(self.vectors.embed(words, everything) * weights[:, None])

    def spans(self, text: Strings) -> tuple[Ints, Ints, Ints, Ints]:
        """The offsets of the documents, and the starts, ends and flags of their tokens."""
        return tokenize(text, self.lexicon)

    def read(self, text: Strings) -> tuple[Tokens, Words]:
        """Tokens in sentences, without tags."""
        tokens, words = collect_words(text, *self.spans(text), self.lexicon)
        split_sentences(text, tokens, words.traits, self.lexicon.characters)
        return tokens, words

    def tagged(self, texts: Sequence[str], text: Strings) -> tuple[Tokens, Words]:
        raise NotImplementedError

    def keys(self, words: Words) -> Keys:
        raise NotImplementedError

    def lemma_keys(self, words: Words, keys: Keys) -> Keys | None:
        """The keys of the words' dictionary forms, which join more forms than `keys`, or None if none are known."""
        if (lemma := lemmatizer(description(self.code).get("lemmas"))) is None:
            return None
        found = ((lemma(composed(word)) or word).casefold() for word in words.text.tolist())
        lemmas = Strings.of([unicodedata.normalize("NFD", each) for each in found])
        entries = find_all(self.lexicon.table, hash_all(lemmas))
        return self.keys(Words(lemmas, entries, words.traits.copy(), words.zipf.copy()))

    def literal_keys(self, words: Words) -> Keys:
        """Keys that keep each word's own spelling, so that they do not change with the table of spellings."""
        return self.keys(words)

    def analyze(self, texts: Sequence[str], analyzer: Analyzer | None = None) -> Analysis:
        text = Strings.of(texts)
        tokens, words = self.tagged(texts, text) if analyzer is None else analyzer.analyze(texts, text, self)
        correct_tags(tokens, words.traits)
        keys = self.keys(words)
        keep_compounds(tokens, keys.digest)
        mark_cased(text, tokens, keys.variant, self.cased)
        return Analysis(text, tokens, words, keys, self)

    def chunks(self, analysis: Analysis, max_words: int, is_verbatim: bool) -> Mentions:
        """The candidates of a method that proposes none of its own."""
        return find_chunks(analysis.tokens, analysis.words.traits, self.grammars["plain"], max_words, is_verbatim)
