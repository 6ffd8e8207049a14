"""The distinct nouns and adjectives of each document, which are the vertices of the word graphs."""

import numpy as np

from keyrank.compiled import kernel, signed
from keyrank.records import CONTENT, Candidates, Keys, Mask, Mentions, Tokens
from keyrank.text.phrases.candidates import first_candidates, new_candidates


@kernel
def content_tokens(tokens: Tokens, phrases: Mentions) -> Mask:
    """Which tokens are nouns, adjectives or part of `phrases`."""
    ends, is_content, reached = np.zeros(len(tokens.tag), np.int32), np.empty(len(tokens.tag), np.bool_), 0
    for mention in range(len(phrases.start)):  # Of those with one start, the longest comes last.
        ends[phrases.start[mention]] = phrases.end[mention]
    for token in range(len(ends)):
        reached = max(reached, ends[token])
        is_content[token] = (token < reached) | (CONTENT >> tokens.tag[token] & 1 != 0)
    return is_content


@kernel
def group_words(tokens: Tokens, keys: Keys, phrases: Mentions) -> Candidates:
    """The `content_tokens`, grouped by key as phrases of one token."""
    offsets, tags, is_wanted = tokens.offsets, tokens.tag, content_tokens(tokens, phrases)
    out = Mentions(np.zeros(len(offsets), np.int32), np.empty(len(tags), np.int32), np.empty(len(tags), np.int32))
    count = 0
    for document in range(len(offsets) - 1):
        for token in range(offsets[document], offsets[document + 1]):
            out.start[count], out.end[count] = token, token + 1
            count += is_wanted[token]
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
