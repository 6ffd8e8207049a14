"""The distinct nouns and adjectives of each document, which are the vertices of the word graphs."""

import numpy as np

from keyrank.compiled import kernel, signed
from keyrank.records import CONTENT, Candidates, Keys, Mentions, Tokens
from keyrank.text.phrases.candidates import first_candidates, new_candidates


@kernel
def group_words(tokens: Tokens, keys: Keys, phrases: Mentions) -> Candidates:
    """The nouns, the adjectives and any other token of `phrases`, grouped by key as phrases of one token."""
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
    words = new_candidates(Mentions(out.offsets, out.start[:count], out.end[:count]))
    latest = np.zeros(len(keys.variant), np.int32)  # For each key, its latest mention plus one.
    count = 0
    for document in range(len(offsets) - 1):
        for mention in range(out.offsets[document], out.offsets[document + 1]):
            key = keys.variant[tokens.word[out.start[mention]]]
            if latest[key] > out.offsets[document]:
                word, words.following[latest[key] - 1] = signed(words.phrase[latest[key] - 1]), mention
            else:
                word, words.digest[count], words.first[count] = count, keys.digest[key], mention
                count += 1
            words.phrase[mention], words.following[mention], latest[key] = word, -1, mention + 1
            words.count[word] += 1
        words.offsets[document + 1] = count
    return first_candidates(words, count)
