"""The distinct nouns and adjectives of each document, which are the vertices of the word graphs."""

import numpy as np

from keyrank.compiled import kernel
from keyrank.records import CONTENT, Candidates, Keys, Mentions, Tokens
from keyrank.text.phrases.candidates import group_by, mention_hashes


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
