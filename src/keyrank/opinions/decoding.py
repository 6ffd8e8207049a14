"""From the network's outputs for each token to opinions, each with its polarity and its aspects."""

from typing import NamedTuple

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.matrix import dot
from keyrank.keyphrase import POLARITIES
from keyrank.opinions.edges import aspect_edges, opinion_edges
from keyrank.opinions.network import ROWS, Network, new_workspace, read_stretches, word_rows
from keyrank.opinions.outputs import ASPECT, BARRIER, BEGINS, IMPLICIT, KEY, QUERY, REACH, find_stretches
from keyrank.records import Floats, Ints, Tokens, Words
from keyrank.text.vectors.built_in import LexiconVectors

# The network's thresholds, which its recipe chooses on validation data.
POSITIVE, NEGATIVE, NEUTRAL = range(3)  # the least probability of an opinion of each polarity together with its aspect
FURTHER_ASPECT = 3  # the same for an aspect that is not its likeliest
IMPLICIT_WEIGHT = 4  # how much the probability of having no aspect counts against that of the likeliest
EDGE = 5  # the least share of an opinion's highest probability that each of its tokens has
FLOOR = 0.1
"""A token that is less likely to be in an opinion is in none."""
MOST_ASPECTS = 4
NO_ASPECT = -1
# The columns of `Triples.rows`. Ranges are of the batch's tokens.
START, END, ASPECT_START, ASPECT_END, POLARITY = range(5)
# The rows of the scratch array, which has a column for each token of a stretch.
CHANCE, BEGINNING, BARRIERS, LINKS = range(4)


class Triples(NamedTuple):
    """Opinions in the order of the text, once for each of their aspects."""

    rows: Ints
    score: Floats


@kernel
def find_triples(tokens: Tokens, words: Words, network: Network, vectors: LexiconVectors) -> Triples:
    edges, rows, space = find_stretches(tokens), word_rows(words, network, vectors), new_workspace()
    room, scratch = MOST_ASPECTS * len(tokens.tag), np.empty((4, ROWS), np.float32)
    out, count, first = Triples(np.empty((room, 5), np.int32), np.empty(room, np.float32)), 0, 0
    while first < len(edges) - 1:
        last = first + 1
        while last + 1 < len(edges) and edges[last + 1] - edges[first] <= ROWS:
            last += 1
        read_stretches(tokens, edges[first : last + 1], rows, network, space)
        for stretch in range(first, last):
            outputs = space.outputs[edges[stretch] - edges[first] : edges[stretch + 1] - edges[first]]
            count = decode(outputs, edges[stretch], tokens, words.traits, network, scratch, out, count)
        first = last
    return Triples(out.rows[:count], out.score[:count])


@inner
def decode(
    outputs: Floats,
    first: int,
    tokens: Tokens,
    traits: Ints,
    network: Network,
    scratch: Floats,
    out: Triples,
    count: int,
) -> int:
    """Append the triples of the stretch that starts at token `first`, and return their new number."""
    chance, barrier, start = scratch[CHANCE], 0.0, 0
    for row in range(len(outputs)):
        own, barrier = outputs[row], barrier + max(outputs[row, BARRIER], 0)
        chance[row], scratch[BARRIERS, row] = 0, barrier
        if max(own[1], own[2], own[3]) > own[0] - 3.5:
            chance[row] = 1 - 1 / (1 + _odds(own, POSITIVE) + _odds(own, NEGATIVE) + _odds(own, NEUTRAL))
            scratch[BEGINNING, row] = _sigmoid(own[BEGINS])
    while start < len(outputs):
        end = start + 1
        if chance[start] >= FLOOR:
            end = _run_end(scratch, start, len(outputs))
            count = _add_opinion(outputs, first, start, end, tokens, traits, network, scratch, out, count)
        start = end
    return count


@inner
def _sigmoid(logit: float) -> float:
    return float(1 / (1 + np.exp(-logit)))


@inner
def _odds(own: Floats, polarity: int) -> float:
    return float(np.exp(min(own[1 + polarity] - own[0], 30.0)))


@inner
def _run_end(scratch: Floats, start: int, size: int) -> int:
    """Where a run of likely tokens ends: before one that begins another opinion, or at a dip between two peaks."""
    chance, peak, dip = scratch[CHANCE], start, start
    for row in range(start + 1, size):
        continues = chance[row] * (1 - scratch[BEGINNING, row])
        if chance[row] < FLOOR or 2 * continues < min(chance[row - 1], chance[row]):
            return row
        if 2 * chance[dip] < min(chance[peak], chance[row]):
            return dip + 1
        if chance[row] > chance[peak]:
            peak = dip = row
        elif chance[row] < chance[dip]:
            dip = row
    return size


@inner
def _add_opinion(
    outputs: Floats,
    first: int,
    start: int,
    end: int,
    tokens: Tokens,
    traits: Ints,
    network: Network,
    scratch: Floats,
    out: Triples,
    count: int,
) -> int:
    chance, links, thresholds = scratch[CHANCE], scratch[LINKS], network.thresholds
    peak, beginnings = start, 0.0
    for row in range(start, end):
        peak = row if chance[row] > chance[peak] else peak
        beginnings += chance[row] * scratch[BEGINNING, row]
    while chance[start] < thresholds[EDGE] * chance[peak]:
        start += 1
    while chance[end - 1] < thresholds[EDGE] * chance[peak]:
        end -= 1
    polarity, share = _polarity(outputs[start:end], chance[start:end])
    score, least = share * (chance[peak] + min(beginnings, 1.0)) / 2, thresholds[polarity]
    if score < least:
        return count
    implicit = _link(outputs, start, end, peak, network, scratch)
    stretch, before = (first, first + len(outputs)), count
    for _ in range(MOST_ASPECTS):
        best = peak
        for row in range(max(peak - REACH, 0), min(peak + REACH + 1, len(outputs))):
            best = row if links[row] > links[best] else best
        link, left, right = links[best], best, best + 1
        while left > max(peak - REACH, 0) and 2 * links[left - 1] > link:
            left -= 1
        while right < min(peak + REACH + 1, len(outputs)) and 2 * links[right] > link:
            right += 1
        aspect = aspect_edges(tokens, traits, first + left, first + right, (first + start, first + end), stretch)
        for row in range(min(left, aspect[0] - first), max(right, aspect[1] - first)):
            links[row] = 0
        is_named = aspect[0] < aspect[1] and (count > before or link > implicit * thresholds[IMPLICIT_WEIGHT])
        if count > before and not (is_named and score * link >= thresholds[FURTHER_ASPECT]):
            break
        if count == before and score * max(link, implicit) < least:
            break
        row_out, named = out.rows[count], aspect if is_named else (NO_ASPECT, NO_ASPECT)
        row_out[START], row_out[END] = opinion_edges(tokens, traits, first + start, first + end, named, stretch[1])
        if row_out[START] == row_out[END]:
            break
        row_out[ASPECT_START], row_out[ASPECT_END] = named
        row_out[POLARITY], out.score[count] = polarity, score
        count += 1
        if not is_named:
            break
    return count


@inner
def _polarity(outputs: Floats, chance: Floats) -> tuple[int, float]:
    """The likeliest polarity of an opinion's tokens, and its share of their probability."""
    best, most, total = 0, 0.0, 0.0
    for polarity in range(len(POLARITIES)):
        weight = 0.0
        for row in range(len(outputs)):
            own = outputs[row]
            weight += chance[row] * _odds(own, polarity) / (_odds(own, 0) + _odds(own, 1) + _odds(own, 2))
        total += weight
        if weight > most:
            best, most = polarity, weight
    return best, most / total


@inner
def _link(outputs: Floats, start: int, end: int, peak: int, network: Network, scratch: Floats) -> float:
    """Fill in each token's probability of being in the opinion's aspect, and return that of its having none.

    The logits are the mean of those from its first, its likeliest and its last token.
    """
    barriers, implicit = scratch[BARRIERS], 0.0
    for other in range(max(peak - REACH, 0), min(peak + REACH + 1, len(outputs))):
        logit, key = 0.0, outputs[other][KEY:]
        for row in (start, peak, end - 1):
            query, place = outputs[row][QUERY:KEY], min(max(signed(other - row), -REACH), REACH) + REACH
            logit += dot(query, key) + dot(query, network.places[place]) + network.distances[place]
            logit -= abs(barriers[other] - barriers[row])
        logit = logit / 3 + outputs[other, ASPECT]
        scratch[LINKS, other] = _sigmoid(logit) if logit > -4 and other != peak else 0
    for row in (start, peak, end - 1):
        implicit += outputs[row, IMPLICIT] / 3
    return _sigmoid(implicit)
