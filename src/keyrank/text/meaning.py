"""A vector for the meaning of each document."""

import numpy as np

from keyrank.compiled import kernel
from keyrank.compiled.matrix import add_scaled, dot, scale
from keyrank.records import DIGIT, LETTER, SKIPPED, Floats, Mask, Tokens
from keyrank.text.languages.language import Analysis


def word_tokens(tokens: Tokens) -> Mask:
    return np.asarray((tokens.flags & (LETTER | DIGIT) != 0) & (tokens.flags & SKIPPED == 0))


def meanings_of(analysis: Analysis, is_counted: Mask | None = None) -> Floats | None:
    """Unit rows, or zeros for a document without a known word. None if the language has no vectors."""
    if (vectors := analysis.language.meanings(analysis.words)) is None:
        return None
    return _sums(analysis.tokens, word_tokens(analysis.tokens) if is_counted is None else is_counted, vectors)


@kernel
def _sums(tokens: Tokens, is_counted: Mask, vectors: Floats) -> Floats:
    """A word counts by the root of its number of uses."""
    out, uses = np.zeros((len(tokens.offsets) - 1, vectors.shape[1]), np.float32), np.zeros(len(vectors), np.int32)
    for document in range(len(out)):
        for token in range(tokens.offsets[document], tokens.offsets[document + 1]):
            uses[tokens.word[token]] += is_counted[token]
        for token in range(tokens.offsets[document], tokens.offsets[document + 1]):
            word = tokens.word[token]
            if uses[word]:
                add_scaled(out[document], vectors[word], np.sqrt(uses[word]))
                uses[word] = 0
        scale(out[document], out[document], 1 / max(np.sqrt(dot(out[document], out[document])), 1e-12))
    return out
