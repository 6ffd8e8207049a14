"""Edges between things that stand near each other."""

import numpy as np

from keyrank.compiled import inner, kernel, signed
from keyrank.compiled.hashing import EMPTY, put, slots_for
from keyrank.records import Candidates, Graph, Hashes


@kernel
def cooccurrence(items: Candidates, window: int) -> Graph:
    """An edge of weight 1 for each two mentions of different items that start within `window` tokens.

    A window of 2 links neighbours only. Punctuation counts as a token, and a window runs on past a sentence's end.
    """
    mentions = items.mentions
    size = 0
    for document in range(len(mentions.offsets) - 1):
        behind = signed(mentions.offsets[document])
        for mention in range(behind, mentions.offsets[document + 1]):
            while mentions.start[mention] - mentions.start[behind] >= window:
                behind += 1
            size += mention - behind
    graph = new_graph(len(mentions.offsets) - 1, size + 1)
    for document in range(len(mentions.offsets) - 1):
        first, last = mentions.offsets[document], mentions.offsets[document + 1]
        graph.offsets[document + 1] = _link(items, first, last, window, graph, graph.offsets[document])
    return trimmed(graph)


@inner
def _link(items: Candidates, first: int, last: int, window: int, graph: Graph, count: int) -> int:
    # Nearest pairs first, so that consecutive edges rarely share a vertex and the walk's sums need not wait.
    position, item = items.mentions.start[first:last], items.phrase[first:last]
    for step in range(1, len(item)):
        near = 0
        for index in range(len(item) - step):
            is_near = position[index + step] - position[index] < window
            graph.source[count], graph.target[count], graph.weight[count] = item[index], item[index + step], 1
            count += is_near & (item[index] != item[index + step])
            near += is_near
        if not near:
            break
    return count


@kernel
def merged(graph: Graph, keep_weights: bool) -> Graph:
    """List each undirected edge once, with the sum of its weights, or with weight 1."""
    out = new_graph(len(graph.offsets) - 1, len(graph.weight))
    _merge(graph, keep_weights, out, np.empty((slots_for(len(graph.weight)), 2), np.uint64))
    return trimmed(out)


@inner
def _merge(graph: Graph, keep_weights: bool, out: Graph, space: Hashes) -> None:
    count = 0
    for document in range(len(graph.offsets) - 1):
        table = space[: slots_for(graph.offsets[document + 1] - graph.offsets[document])]
        for slot in range(len(table)):
            table[slot, 1] = EMPTY
        for edge in range(graph.offsets[document], graph.offsets[document + 1]):
            source, target = signed(graph.source[edge]), signed(graph.target[edge])
            kept = put(table, np.uint64(min(source, target) << 32 | max(source, target)), count)
            earlier = out.weight[kept] if kept < count else 0
            out.source[kept], out.target[kept] = source, target
            out.weight[kept] = earlier + graph.weight[edge] if keep_weights else 1
            count += kept == count
        out.offsets[document + 1] = count


@kernel
def new_graph(documents: int, edges: int) -> Graph:
    """Room for so many edges."""
    ends = np.empty(edges, np.uint32), np.empty(edges, np.uint32)
    return Graph(np.zeros(documents + 1, np.int32), ends[0], ends[1], np.empty(edges, np.float32))


@kernel
def trimmed(graph: Graph) -> Graph:
    """Without the room that was not filled."""
    size = graph.offsets[-1]
    return Graph(graph.offsets, graph.source[:size], graph.target[:size], graph.weight[:size])
