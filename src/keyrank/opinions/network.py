"""The network that finds opinions: three blocks over a row of numbers for each word.

A block mixes each token with its neighbours, widens it, runs gated recurrent states through the sentence each way, and
adds the narrowed result to the token. The states are how "not" reaches an adjective several words on.
"""

from typing import NamedTuple, Self

import numpy as np

from keyrank.assets import stored_words
from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import find_all, hash_all, index_of, prefetch_ahead
from keyrank.compiled.lanes import LANES, add_product, load, repeat, store
from keyrank.compiled.matrix import aligned, layer, panels
from keyrank.opinions.outputs import LONGEST_STRETCH, OUTPUTS
from keyrank.records import SKIPPED, Array, Floats, Hashes, Ints, Tokens, Words
from keyrank.text.vectors.built_in import LexiconVectors, embed_words

BLOCKS = 3
WIDTH, INNER, STATE = 64, 96, 2 * LANES
"""The inner layer starts with a gate for each state, and then the values that the states take in."""
CEILING = 4.0
"""Of the inner layer. A gate is fully open there."""
SHAPES = 2 * SKIPPED
"""The flags below this say how a token is written."""
ROWS = LONGEST_STRETCH
"""The most tokens in one pass, which reads whole stretches."""


class Network(NamedTuple):
    table: Hashes
    """From the hash of a folded word to its row."""
    rows: Array
    """int8, to be multiplied by `scale`."""
    scale: float
    unknown: Floats
    """From the built-in vector of any other word to its row."""
    tags: Floats
    shapes: Floats
    filters: Floats
    """For each block, the weights of the token before, the token itself and the token after."""
    widen: Floats
    narrow: Floats
    heads: Floats
    bias: Floats
    """A row for `unknown`, two for each block, and one for `heads`."""
    places: Floats
    """For each distance to an aspect, what is added to its key."""
    distances: Floats
    """... and to its link's logit."""
    thresholds: Floats
    """Those that `decoding` names."""

    @classmethod
    def of(cls, arrays: dict[str, Array]) -> Self:
        blocks = [row for pair in zip(arrays["widen_bias"], arrays["narrow_bias"], strict=True) for row in pair]
        bias = [np.pad(row, (0, INNER - len(row))) for row in (arrays["unknown_bias"], *blocks, arrays["heads_bias"])]
        return cls(
            table=index_of(hash_all(stored_words(arrays))),
            scale=float(arrays["scale"][0]),
            bias=np.array(bias),
            **{name: panels(arrays[name]) for name in ("unknown", "heads")},
            **{name: aligned(np.stack(list(map(panels, arrays[name])))) for name in ("widen", "narrow")},
            **{name: arrays[name] for name in ("rows", "tags", "shapes", "filters", "places", "distances")},
            thresholds=arrays["thresholds"],
        )


@kernel
def word_rows(words: Words, network: Network, vectors: LexiconVectors) -> Floats:
    known = find_all(network.table, hash_all(words.text))
    rows, is_unknown = np.empty((len(known), WIDTH), np.float32), np.empty(len(known), np.bool_)
    for word in range(len(known)):
        is_unknown[word] = known[word] < 0
    _fill_rows(known, embed_words(words, is_unknown, vectors), network, rows)
    return rows


@inner
def _fill_rows(known: Ints, embedded: Floats, network: Network, rows: Floats) -> None:
    zero, scale = repeat(0.0), repeat(network.scale)
    for word in range(len(known)):
        prefetch_ahead(network.rows, known, word, 0)
        if known[word] < 0:
            layer(embedded[word:], embedded.shape[1], 1, network.unknown, network.bias[0], -np.inf, np.inf, rows[word:])
            continue
        for k in range(0, WIDTH, LANES):
            store(rows, word * WIDTH + k, add_product(zero, load(network.rows[known[word]], k), scale))


class Workspace(NamedTuple):
    states: Floats
    mixed: Floats
    hidden: Floats
    outputs: Floats


@kernel
def new_workspace() -> Workspace:
    states, mixed = np.empty((ROWS, WIDTH), np.float32), np.empty((ROWS, WIDTH), np.float32)
    return Workspace(states, mixed, np.empty((ROWS, INNER), np.float32), np.empty((ROWS, OUTPUTS), np.float32))


@inner
def read_stretches(tokens: Tokens, edges: Ints, rows: Floats, network: Network, space: Workspace) -> None:
    """Fill in `space.outputs` for the tokens from the first of `edges` up to the last."""
    first, size, one = signed(edges[0]), signed(edges[-1] - edges[0]), repeat(1.0)
    for row in range(size):
        word, tag = signed(tokens.word[first + row]) * WIDTH, signed(tokens.tag[first + row]) * WIDTH
        shape = signed(tokens.flags[first + row] & (SHAPES - 1)) * WIDTH
        for k in range(0, WIDTH, LANES):
            lanes = add_product(load(rows, word + k), load(network.tags, tag + k), one)
            store(space.states, row * WIDTH + k, add_product(lanes, load(network.shapes, shape + k), one))
    for block in range(BLOCKS):
        for stretch in range(len(edges) - 1):
            _mix(space.states, network.filters[block], edges[stretch] - first, edges[stretch + 1] - first, space.mixed)
        layer(space.mixed, WIDTH, size, network.widen[block], network.bias[2 * block + 1], 0.0, CEILING, space.hidden)
        for stretch in range(len(edges) - 1):
            _recur(space.hidden, edges[stretch] - first, edges[stretch + 1] - first)
        bias = network.bias[2 * block + 2]
        layer(space.hidden, INNER, size, network.narrow[block], bias, -np.inf, np.inf, space.mixed)
        for k in range(0, size * WIDTH, LANES):
            store(space.states, k, add_product(load(space.states, k), load(space.mixed, k), one))
    layer(space.states, WIDTH, size, network.heads, network.bias[-1], -np.inf, np.inf, space.outputs)


@inner
def _mix(states: Floats, filters: Floats, start: int, end: int, out: Floats) -> None:
    zero = repeat(0.0)
    for k in range(0, WIDTH, LANES):
        left, middle, right = load(filters, k), load(filters, WIDTH + k), load(filters, 2 * WIDTH + k)
        before, own = zero, load(states, start * WIDTH + k)
        for row in range(start, end):
            after = load(states, (row + 1) * WIDTH + k) if row + 1 < end else zero
            lanes = add_product(add_product(add_product(zero, before, left), own, middle), after, right)
            store(out, row * WIDTH + k, lanes)
            before, own = own, after


@inner
def _recur(hidden: Floats, start: int, end: int) -> None:
    """Replace each gate by its state."""
    zero, minus, share = repeat(0.0), repeat(-1.0), repeat(1 / CEILING)
    forward = backward = zero
    for step in range(end - start):
        ahead, back = (start + step) * INNER, (end - 1 - step) * INNER + LANES
        change = add_product(load(hidden, ahead + STATE), forward, minus)
        forward = add_product(forward, add_product(zero, load(hidden, ahead), share), change)
        change = add_product(load(hidden, back + STATE), backward, minus)
        backward = add_product(backward, add_product(zero, load(hidden, back), share), change)
        store(hidden, ahead, forward)
        store(hidden, back, backward)
