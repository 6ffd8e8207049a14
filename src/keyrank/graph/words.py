"""Words as vertices, and from their scores to those of phrases."""

import numpy as np

from keyrank.batch import Batch
from keyrank.compiled import kernel
from keyrank.records import Candidates, Ints, Keys, Mentions, Scores, Tokens
from keyrank.text.candidates import group_by, mention_hashes
from keyrank.text.grammar import CONTENT


def content_words(batch: Batch) -> Candidates:
    """Each document's distinct nouns and adjectives, and any other word of a candidate, as phrases of one token."""
    return group_words(batch.tokens, batch.keys, batch.candidates.mentions)


@kernel
def group_words(tokens: Tokens, keys: Keys, phrases: Mentions) -> Candidates:
    offsets, tags = tokens.offsets, tokens.tag
    is_wanted = np.zeros(len(tags), np.uint8)
    for mention in range(len(phrases.start)):
        for token in range(phrases.start[mention], phrases.end[mention]):
            is_wanted[token] = 1
    out = Mentions(np.zeros(len(offsets), np.int32), np.empty(len(tags), np.int32), np.empty(len(tags), np.int32))
    count = 0
    for document in range(len(offsets) - 1):
        for token in range(offsets[document], offsets[document + 1]):
            out.start[count], out.end[count] = token, token + 1
            count += is_wanted[token] | (CONTENT >> tags[token] & 1)
        out.offsets[document + 1] = count
    singles = Mentions(out.offsets, out.start[:count], out.end[:count])
    return group_by(singles, mention_hashes(singles, tokens.word, keys), len(keys.digest))


@kernel
def inverse_positions(words: Candidates, token_offsets: Ints) -> Scores:
    """For each word, the sum of 1 / n over the positions n (from 1, in tokens) that hold it."""
    totals, mentions = np.zeros(len(words.first)), words.mentions
    for document in range(len(token_offsets) - 1):
        for mention in range(mentions.offsets[document], mentions.offsets[document + 1]):
            totals[words.phrase[mention]] += 1 / (mentions.start[mention] - token_offsets[document] + 1)
    return totals


@kernel
def sum_over_words(phrases: Candidates, words: Candidates, word_scores: Scores) -> Scores:
    """For each phrase, the sum of its words' scores."""
    totals, places = np.zeros(len(phrases.first)), words.mentions.start
    place = 0
    for phrase in range(len(totals)):  # First mentions come in order, so one sweep finds them all.
        start, end = phrases.mentions.start[phrases.first[phrase]], phrases.mentions.end[phrases.first[phrase]]
        while places[place] < start:
            place += 1
        for mention in range(place, place + end - start):
            totals[phrase] += word_scores[words.phrase[mention]]
    return totals
