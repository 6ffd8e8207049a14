"""What the network says of each token, and the stretches of tokens that it reads at a time."""

import numpy as np

from keyrank.compiled import kernel
from keyrank.records import Ints, Tokens

# The columns of a token's outputs. The first four are the logits of being in no opinion, and in one of each polarity.
BEGINS = 4  # the logit that its opinion starts here
IMPLICIT = 5  # the logit that its opinion names no aspect
ASPECT = 6  # added to the logit of every link to this token
BARRIER = 7  # if above 0, taken from the logit of every link across this token, as for "but"
QUERY, KEY, OUTPUTS = 16, 32, 48  # an opinion's query times an aspect's key is the rest of their link's logit
REACH = 24
"""The most tokens from an opinion to its aspect."""
LONGEST_STRETCH = 128


@kernel
def find_stretches(tokens: Tokens) -> Ints:
    """The first token of each sentence, or of each part of a very long one, and then the number of tokens."""
    edges, count = np.empty(len(tokens.tag) + 1, np.int32), 0
    for document in range(len(tokens.offsets) - 1):
        for token in range(tokens.offsets[document], tokens.offsets[document + 1]):
            is_first = token == tokens.offsets[document] or tokens.sentence[token] != tokens.sentence[token - 1]
            if is_first or token - edges[count - 1] == LONGEST_STRETCH:
                edges[count] = token
                count += 1
    edges[count] = len(tokens.tag)
    return edges[: count + 1]
