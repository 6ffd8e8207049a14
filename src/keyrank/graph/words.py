"""Scores of words by position, and of phrases as the sum of their words."""

import numpy as np

from keyrank.compiled import kernel
from keyrank.records import Candidates, Ints, Scores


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
