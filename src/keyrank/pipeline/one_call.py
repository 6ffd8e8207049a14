"""The one-call path: `fusion` from text to results in one compiled call.

It calls the same kernels in the same order as `Pipeline`, and gives the same results. On one sentence, passing arrays
to twenty kernels takes several times as long as their work, and on a first run each would be compiled for Python too.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from keyrank.compiled import direct, kernel
from keyrank.coreference.acronyms.definitions import find_definitions
from keyrank.coreference.acronyms.uses import find_uses
from keyrank.coreference.substitution import StandIns, new_stand_ins, substitute
from keyrank.fusion.candidates import find_candidates
from keyrank.fusion.model import Model, probabilities
from keyrank.fusion.signals.inputs import prepare_inputs
from keyrank.fusion.signals.language import LanguageFeatures, language_features
from keyrank.graph.similarity import words_in
from keyrank.pipeline.results import Formatted, Written, write_results
from keyrank.rankers.fusion import Fusion
from keyrank.rankers.ranking import KEEP_NESTED, best_phrases, normalized
from keyrank.records import Hashes, Keys, Mentions, Strings, Tokens, Words
from keyrank.text.keys.cased import mark_cased
from keyrank.text.keys.singulars import Singulars, singular_keys
from keyrank.text.languages.built_in import BuiltIn
from keyrank.text.phrases.candidates import group
from keyrank.text.tags.compounds import keep_compounds
from keyrank.text.tags.corrections import correct_tags
from keyrank.text.tags.tagger import Tagger, tag_tokens
from keyrank.text.terms.knowledge import TermKnowledge, term_knowledge
from keyrank.text.tokens.lexicon import Lexicon
from keyrank.text.tokens.sentences import split_sentences
from keyrank.text.tokens.tokenizer import tokenize
from keyrank.text.tokens.words import collect_words
from keyrank.text.vectors.built_in import LexiconVectors, embed_words

ONE_CALL_OPTIONS = frozenset(
    (
        "method",
        "style",
        "top_k",
        "language",
        "coreference",
        "min_score",
        "merge_acronyms",
        "drop_nested",
        "skip_boilerplate",
    )
)
"""The options that this path implements. An extractor that changes any other takes the steps one by one."""


class Settings(NamedTuple):
    top_k: int
    max_words: int
    min_score: float
    merge_acronyms: bool
    nesting: int


class Models(NamedTuple):
    lexicon: Lexicon
    tagger: Tagger
    singulars: Singulars
    cased: Hashes
    vectors: LexiconVectors
    knowledge: TermKnowledge
    language: LanguageFeatures
    fusion: Model
    settings: Settings


class OneCall:
    def __init__(self, ranker: Fusion, style: str, settings: Settings) -> None:
        self.ranker, self.style, self.settings = ranker, style, settings
        self._calls: dict[BuiltIn, Any] = {}

    def run(self, texts: Sequence[str], language: BuiltIn) -> Formatted:
        text = Strings.of(texts)
        if language not in self._calls:
            models = Models(
                lexicon=language.lexicon,
                tagger=language.tagger,
                singulars=language.keyer,
                cased=language.cased,
                vectors=language.vectors,
                knowledge=term_knowledge(language),
                language=language_features(language),
                fusion=self.ranker.model(language, self.style),
                settings=self.settings,
            )
            self._calls[language] = self._compile(text, models), models
        call, models = self._calls[language]
        return Formatted.of(call(text, models))

    def takes(self, language: BuiltIn) -> bool:
        """Whether it can run on documents of this language."""
        return True

    def _compile(self, text: Strings, models: Models) -> Any:
        return direct(_extract, text, models)


@kernel
def _extract(text: Strings, models: Models) -> Written:
    tokens, words, keys = analyze(text, models)
    uses = acronyms(text, tokens, words, keys, models)
    return rank(text, substitute(tokens, uses, True) if len(uses.start) else tokens, words, keys, models)


@kernel
def analyze(text: Strings, models: Models) -> tuple[Tokens, Words, Keys]:
    lexicon = models.lexicon
    offsets, start, end, flags = tokenize(text, lexicon)
    tokens, words = collect_words(text, offsets, start, end, flags, lexicon)
    split_sentences(text, tokens, words.traits, lexicon.characters)
    tag_tokens(tokens.offsets, tokens.word, tokens.flags, tokens.tag, words, models.tagger)
    correct_tags(tokens, words.traits)
    keys = singular_keys(words, models.singulars)
    keep_compounds(tokens, keys.digest)
    mark_cased(text, tokens, keys.variant, models.cased)
    return tokens, words, keys


@kernel
def acronyms(text: Strings, tokens: Tokens, words: Words, keys: Keys, models: Models) -> StandIns:
    if models.settings.merge_acronyms:
        definitions = find_definitions(text.chars, text.offsets, tokens, words, models.lexicon.characters)
        if len(definitions):
            return find_uses(text, tokens, words.traits, keys, models.language.plain, definitions.reshape(-1, 4))
    return new_stand_ins(0)


@kernel
def rank(text: Strings, tokens: Tokens, words: Words, keys: Keys, models: Models) -> Written:
    lexicon, settings = models.lexicon, models.settings
    mentions = find_candidates(tokens, words, keys, models.knowledge, models.language.wide, settings.max_words)
    phrases, fusion = group(mentions, tokens, keys), models.fusion
    vectors = embed_words(words, words_in(mentions, tokens, len(words.entry)), models.vectors)
    inputs = prepare_inputs(tokens, words, keys, phrases, models.language, vectors, fusion.priors)
    keep_weak = np.zeros(len(tokens.offsets), np.bool_)
    scores = probabilities(inputs, fusion, settings.nesting == KEEP_NESTED, keep_weak, True)

    eligible, nowhere = np.empty(len(scores), np.bool_), Mentions(tokens.offsets[:0], tokens.start[:0], tokens.end[:0])
    for phrase in range(len(scores)):
        eligible[phrase] = True
    scores, size = normalized(phrases.offsets, scores, eligible, True), len(tokens.tag)
    ranking = best_phrases(phrases, scores, settings.top_k, settings.min_score, settings.nesting, nowhere, size)
    return write_results(text, lexicon.characters, tokens, keys, phrases, ranking)
