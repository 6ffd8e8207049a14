"""Rose et al. (2010), "Automatic Keyword Extraction from Individual Documents"."""

from dataclasses import dataclass

import numpy as np

from keyrank.compiled import kernel
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.rankers.runs import runs_of
from keyrank.records import LETTER, OTHER, STOP, Candidates, Ints, Mask, Mentions, Scores, Tokens
from keyrank.text.languages.language import Analysis


@dataclass(frozen=True, kw_only=True)
class Rake(Ranker):
    """Phrases are the runs between stop words, numbers and punctuation, and score the sum of their words.

    A word scores degree / frequency, which is the mean length of the runs that it stands in.
    """

    def mentions(self, analysis: Analysis, max_words: int) -> Mentions:
        return runs_of(analysis, _is_content(analysis.tokens, analysis.words.traits), max_words)

    def score(self, batch: Batch) -> Scores:
        return _score(batch.candidates, batch.tokens.word, batch.keys.variant)


@kernel
def _is_content(tokens: Tokens, traits: Ints) -> Mask:
    is_content = np.empty(len(tokens.tag), np.bool_)
    for token in range(len(is_content)):  # Addresses and the user's own stop words are tagged OTHER.
        is_word = (tokens.flags[token] & LETTER != 0) & (tokens.tag[token] != OTHER)
        is_content[token] = is_word & (traits[tokens.word[token]] & STOP == 0)
    return is_content


@kernel
def _score(phrases: Candidates, word: Ints, variant: Ints) -> Scores:
    scores, mentions = np.zeros(len(phrases.first)), phrases.mentions
    degree, frequency = np.zeros(len(variant)), np.zeros(len(variant))
    last_seen = np.zeros(len(variant), np.int32)
    for document in range(1, len(phrases.offsets)):
        for mention in range(mentions.offsets[document - 1], mentions.offsets[document]):
            for token in range(mentions.start[mention], mentions.end[mention]):
                key = variant[word[token]]
                is_known, last_seen[key] = last_seen[key] == document, document
                degree[key] = degree[key] * is_known + mentions.end[mention] - mentions.start[mention]
                frequency[key] = frequency[key] * is_known + 1
        for phrase in range(phrases.offsets[document - 1], phrases.offsets[document]):
            for token in range(mentions.start[phrases.first[phrase]], mentions.end[phrases.first[phrase]]):
                scores[phrase] += degree[variant[word[token]]] / frequency[variant[word[token]]]
    return scores
