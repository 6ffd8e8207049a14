"""A language's built-in models, each loaded when it is first needed."""

import functools
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from keyrank import assets
from keyrank.records import Ints, Keys, Strings, Tokens, Words
from keyrank.text.grammar import grammar_of, settle_tags
from keyrank.text.keys import Keyer, Singulars
from keyrank.text.lexicon import Lexicon
from keyrank.text.sentences import split_sentences
from keyrank.text.tagger import Tagger
from keyrank.text.tokenizer import tokenize
from keyrank.text.vectors import LexiconVectors, WordVectors
from keyrank.text.words import collect_words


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
def description(code: str) -> dict[str, Any]:
    """The contents of a language's `language.toml`."""
    return tomllib.loads((assets.FOLDER / code / "language.toml").read_text(encoding="utf-8"))


@functools.cache
def load_language(code: str) -> "Language":
    return Language(code)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.name: str = description(code)["name"]
        self._arrays = arrays = assets.load(f"{code}/lexicon")
        offsets = np.concatenate([[0], np.cumsum(arrays["lengths"])]).astype(np.int32)
        self.words = Strings(Strings.of([arrays["words"].tobytes().decode()]).chars, offsets)
        self.lexicon = Lexicon.build(self.words, arrays["zipf"], arrays["ordinary"], description(code)["words"])
        self.grammars: dict[str, Ints] = {
            name: grammar_of(rules) for name, rules in description(code)["phrases"].items()
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return load_language, (self.code,)

    @functools.cached_property
    def keyer(self) -> Keyer:
        endings = [ending for pair in description(self.code)["plurals"]["endings"] for ending in pair]
        return Singulars(self.lexicon.table, self.words, self._arrays["singular"], Strings.of(endings))

    @functools.cached_property
    def tagger(self) -> Tagger:
        return Tagger.of(self.lexicon.table, assets.load(f"{self.code}/tagger"))

    @functools.cached_property
    def vectors(self) -> WordVectors | None:
        return LexiconVectors(self.lexicon.table, assets.load(f"{self.code}/vectors")["rows"])

    def read(self, text: Strings) -> tuple[Tokens, Words]:
        """Tokens in sentences, without tags."""
        tokens, words = collect_words(text, *tokenize(text, self.lexicon), self.lexicon)
        split_sentences(text, tokens, words.traits, self.lexicon.characters)
        return tokens, words

    def analyze(self, texts: Sequence[str], analyzer: Analyzer | None = None) -> Analysis:
        text = Strings.of(texts)
        if analyzer is None:
            tokens, words = self.read(text)
            self.tagger.tag(tokens, words)
        else:
            tokens, words = analyzer.analyze(texts, text, self)
        settle_tags(tokens, words.traits)
        return Analysis(text, tokens, words, self.keyer.keys(words), self)
