"""The mention ranker's network, after Clark and Manning (2016).

The first layer is a sum of rows, one for each signal of the pronoun, of the mention and of the pair, with the vectors
of their content words. Two small layers then give the pair's score.
"""

from typing import NamedTuple, Self

import numpy as np

from keyrank.compiled import inner, kernel
from keyrank.compiled.lanes import LANES, add_product, clamp, load, repeat, store
from keyrank.compiled.matrix import aligned, dot, layer, panels
from keyrank.coreference.antecedents.features import MENTION_FEATURES, MentionFeatures
from keyrank.coreference.antecedents.pairs import FARTHEST, FARTHEST_AHEAD, NOTHING, PAIR_FEATURES, Antecedents
from keyrank.records import Array, Bytes, Floats, Ints
from keyrank.text.vectors.built_in import SCALE

WIDE, NARROW = 64, 32
AS_PRONOUN, AS_MENTION, AS_PAIR = 0, MENTION_FEATURES, 2 * MENTION_FEATURES
"""Where each group of signals starts in `Network.starts`."""
RECENT = 128
"""How many mentions' sums are kept for the pronouns that follow."""
assert RECENT > FARTHEST + FARTHEST_AHEAD


class Network(NamedTuple):
    rows: Floats
    starts: Ints
    """For each signal its first row, and at the end the number of rows."""
    meaning: Floats
    """From a word's vector to the first layer: for a pronoun's content word, and for a mention's."""
    second: Floats
    bias: Floats
    last: Floats

    @classmethod
    def of(cls, arrays: dict[str, Array]) -> Self:
        rows, meaning, bias, last = (arrays[name].astype(np.float32) for name in ("rows", "meaning", "bias", "last"))
        meaning, second = aligned(meaning / SCALE), panels(arrays["second"])
        return cls(aligned(rows), arrays["starts"], meaning, second, bias, last)


class _Buffers(NamedTuple):
    own: Floats
    """The pronoun's sum."""
    sums: Floats
    owner: Ints
    """For each row of `sums`, its mention plus one."""
    hidden: Floats
    deeper: Floats


@kernel
def score(features: MentionFeatures, choices: Antecedents, network: Network, vectors: Array, context: Floats) -> Floats:
    """The log-odds of each choice. `context` has no rows, or one for each choice to add to its first layer."""
    out, own = np.empty(len(choices.mention), np.float32), np.empty(WIDE, np.float32)
    sums, owner = np.empty((RECENT, WIDE), np.float32), np.zeros(RECENT, np.int32)
    hidden, deeper = np.empty((LANES * 2, WIDE), np.float32), np.empty((LANES * 2, NARROW), np.float32)
    _score(features, choices, network, vectors, context, _Buffers(own, sums, owner, hidden, deeper), out)
    return out


@inner
def _score(
    features: MentionFeatures,
    choices: Antecedents,
    network: Network,
    vectors: Array,
    context: Floats,
    room: _Buffers,
    out: Floats,
) -> None:
    own, sums, owner, hidden, deeper = room
    for each in range(len(choices.pronoun)):
        first, last = choices.offsets[each], choices.offsets[each + 1]
        _sum_mention(features, network, vectors, choices.pronoun[each], AS_PRONOUN, own)
        for choice in range(first, last):
            mention, row = choices.mention[choice], hidden[choice - first]
            if mention != NOTHING and owner[mention % RECENT] != mention + 1:
                _sum_mention(features, network, vectors, mention, AS_MENTION, sums[mention % RECENT])
                owner[mention % RECENT] = mention + 1
            _sum_rows(network, choices.rows[choice], AS_PAIR, PAIR_FEATURES, row)
            if mention != NOTHING:
                _add(row, sums[mention % RECENT], -np.inf)
            if len(context):
                _add(row, context[choice], -np.inf)
            _add(row, own, 0.0)
        layer(hidden, WIDE, last - first, network.second, network.bias, 0.0, np.inf, deeper)
        for choice in range(first, last):
            out[choice] = dot(deeper[choice - first], network.last)


@inner
def _add(sums: Floats, more: Floats, least: float) -> None:
    for k in range(0, WIDE, LANES):
        store(sums, k, clamp(add_product(load(sums, k), load(more, k), repeat(1.0)), repeat(least), repeat(np.inf)))


@inner
def _sum_rows(network: Network, signals: Bytes, group: int, count: int, out: Floats) -> None:
    a = b = c = d = repeat(0.0)
    rows, one = network.rows, repeat(1.0)
    for column in range(count):
        at = WIDE * min(network.starts[group + column] + signals[column], network.starts[group + column + 1] - 1)
        a, b = add_product(a, load(rows, at), one), add_product(b, load(rows, at + LANES), one)
        c, d = add_product(c, load(rows, at + 2 * LANES), one), add_product(d, load(rows, at + 3 * LANES), one)
    store(out, 0, a)
    store(out, LANES, b)
    store(out, 2 * LANES, c)
    store(out, 3 * LANES, d)


@inner
def _sum_mention(
    features: MentionFeatures, network: Network, vectors: Array, mention: int, group: int, out: Floats
) -> None:
    _sum_rows(network, features.rows[mention], group, MENTION_FEATURES, out)
    entry, weights = features.content[mention], network.meaning[group // MENTION_FEATURES]
    if entry < 0:
        return
    a, b, c, d = load(out, 0), load(out, LANES), load(out, 2 * LANES), load(out, 3 * LANES)
    for k in range(len(weights)):
        value, at = repeat(vectors[entry, k]), k * WIDE
        a, b = add_product(a, load(weights, at), value), add_product(b, load(weights, at + LANES), value)
        c = add_product(c, load(weights, at + 2 * LANES), value)
        d = add_product(d, load(weights, at + 3 * LANES), value)
    store(out, 0, a)
    store(out, LANES, b)
    store(out, 2 * LANES, c)
    store(out, 3 * LANES, d)
