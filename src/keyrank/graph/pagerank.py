"""Biased PageRank, for every ranker."""

from typing import NamedTuple

import numpy as np

from keyrank._util import checks
from keyrank.compiled import inner, kernel
from keyrank.limits import MAX_WINDOW
from keyrank.records import Graph, Ints, Scores

TOLERANCE = 1e-4
ROUNDS = 100
MIXING = 0.85
"""About the second eigenvalue of a walk over a text's words. A wrong guess costs rounds, and not convergence."""
NO_EDGES = Graph(np.zeros(0, np.int32), np.zeros(0, np.uint32), np.zeros(0, np.uint32), np.zeros(0, np.float32))


class Stop(NamedTuple):
    tolerance: float
    rounds: int
    per_vertex: bool
    momentum: float
    """How far past each round's result to go, as a share of its distance from the scores of two rounds before."""


def check_walk(window: int, damping: float) -> None:
    """Check the two parameters that the graph rankers share."""
    checks.whole("window", window, 2, MAX_WINDOW)
    check_damping(damping)


def check_damping(damping: float) -> None:
    if checks.number("damping", damping) == 1:
        raise ValueError("damping must be below 1")


def pagerank(
    offsets: Ints,
    graph: Graph,
    restart: Scores,
    damping: float,
    *,
    neighbours: Graph = NO_EDGES,
    directed: bool = False,
    tolerance: float = TOLERANCE,
    rounds: int = ROUNDS,
    per_vertex: bool = False,
) -> Scores:
    """Score the vertices of each document, which `offsets` delimits. A document's scores sum to 1.

    The walk follows an edge in proportion to its weight, or with chance `1 - damping` jumps in proportion to
    `restart`. From a vertex without edges it always jumps. It stops when the scores change by less than `tolerance`
    in all, or after so many `rounds`. With `per_vertex` it stops when no score changes by as much, on the scale where
    scores average 1.

    With `neighbours`, the weights are `C S + S C`, for `graph` C and S the identity plus `neighbours`. That matrix
    is far denser than its factors, so it is applied and never built.

    An undirected walk that is to converge uses Richardson's second-order iteration (Golub and Varga 1961), which
    reaches the same scores in fewer rounds.
    """
    is_plain = directed or per_vertex or rounds < ROUNDS
    momentum = 0.0 if is_plain else 2 / (1 + (1 - (MIXING * damping) ** 2) ** 0.5) - 1
    stop = Stop(float(tolerance), int(rounds), per_vertex, momentum)
    return walk(offsets, graph, neighbours, restart, float(damping), directed, stop)


@kernel
def walk(
    offsets: Ints, graph: Graph, neighbours: Graph, restart: Scores, damping: float, directed: bool, stop: Stop
) -> Scores:
    """`pagerank` for compiled code, which has no keyword arguments."""
    scores, work = np.empty(len(restart)), np.empty((7, len(restart)))
    for document in range(len(offsets) - 1):
        first, last = offsets[document], offsets[document + 1]
        _walk_document(graph, neighbours, document, first, last, restart, damping, directed, stop, scores, work)
    return scores


@inner
def _walk_document(
    graph: Graph,
    neighbours: Graph,
    document: int,
    first: int,
    last: int,
    restart: Scores,
    damping: float,
    directed: bool,
    stop: Stop,
    scores: Scores,
    work: Scores,
) -> None:
    # `sent` and `received` are indexed by the batch's vertex numbers; the names in the singular are this document's.
    sent, received = work[0], work[1]
    score, send, receive = scores[first:last], sent[first:last], received[first:last]
    jump, share = work[2][first:last], work[3][first:last]
    earlier, total = work[6][first:last], 0.0
    for vertex in range(first, last):
        total += restart[vertex]
        sent[vertex] = 1.0
    _apply(graph, neighbours, document, first, last, not directed, True, work)
    for vertex in range(len(score)):
        jump[vertex] = score[vertex] = earlier[vertex] = (
            restart[first + vertex] / total if total > 0 else 1 / len(score)
        )
        share[vertex] = damping / receive[vertex] if receive[vertex] > 0 else 0.0

    for turn in range(stop.rounds):
        jumping, momentum = 1.0, stop.momentum if turn > 0 else 0.0
        for vertex in range(len(score)):
            send[vertex] = score[vertex] * share[vertex]
            jumping -= damping * score[vertex] if share[vertex] > 0 else 0.0
        _apply(graph, neighbours, document, first, last, True, not directed, work)
        change = largest = 0.0
        for vertex in range(len(score)):
            receive[vertex] = updated = receive[vertex] + jumping * jump[vertex]
            step = abs(updated - score[vertex])
            change, largest = change + step, max(largest, step)
            ahead = max(updated + momentum * (updated - earlier[vertex]), 0.0)
            earlier[vertex], score[vertex] = score[vertex], ahead
        if (largest * len(score) if stop.per_vertex else change) < stop.tolerance or turn == stop.rounds - 1:
            for vertex in range(len(score)):
                score[vertex] = receive[vertex]
            break


@inner
def _apply(
    graph: Graph, neighbours: Graph, document: int, first: int, last: int, forward: bool, back: bool, work: Scores
) -> None:
    """Set row 1 of `work` to the weights times row 0."""
    sent, received, near, crossed = work[0], work[1], work[4], work[5]
    for vertex in range(first, last):
        received[vertex] = 0.0
    if not len(neighbours.offsets) or neighbours.offsets[document] == neighbours.offsets[document + 1]:
        spread(graph, document, forward, back, sent, received)
        return
    # With N = S - I, (C S + S C) x = C (2 x + N x) + N (C x).
    for vertex in range(first, last):
        near[vertex], crossed[vertex] = 2 * sent[vertex], 0.0
    spread(neighbours, document, True, True, sent, near)
    spread(graph, document, forward, back, near, received)
    spread(graph, document, forward, back, sent, crossed)
    spread(neighbours, document, True, True, crossed, received)


@inner
def spread(graph: Graph, document: int, forward: bool, back: bool, values: Scores, totals: Scores) -> None:
    """Add to `totals` what the edges of one document carry of `values`, from source to target, back, or both."""
    first, last = graph.offsets[document], graph.offsets[document + 1]
    sources, targets, weights = graph.source[first:last], graph.target[first:last], graph.weight[first:last]
    for edge in range(len(weights)):
        source, target, weight = sources[edge], targets[edge], weights[edge]
        if forward:
            totals[target] += weight * values[source]
        if back:
            totals[source] += weight * values[target]
