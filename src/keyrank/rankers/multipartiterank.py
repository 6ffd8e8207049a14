"""Boudin (2018), "Unsupervised Keyphrase Extraction with Multipartite Graphs"."""

from dataclasses import dataclass

import numpy as np

from keyrank._util import checks
from keyrank.compiled import inner, kernel
from keyrank.graph.cooccurrence import new_graph, trimmed
from keyrank.graph.pagerank import check_damping, pagerank
from keyrank.graph.topics import Topics, closeness, find_topics
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Graph, Scores

MAX_ALPHA = 1000


@dataclass(frozen=True, kw_only=True)
class MultipartiteRank(Ranker):
    """PageRank over phrases, where two of different topics are linked by the sum of 1 / distance between mentions.

    Topics are TopicRank's. The first phrase f of a topic, first mentioned at token p (from 1), is promoted:

        w[i, f] += alpha * exp(1 / p) * sum of w[i, k] over the topic's other phrases k
    """

    overlap: float = 0.25
    alpha: float = 1.1
    damping: float = 0.85

    def __post_init__(self) -> None:
        checks.number("overlap", self.overlap)
        checks.number("alpha", self.alpha, 0, MAX_ALPHA)
        check_damping(self.damping)

    def score(self, batch: Batch) -> Scores:
        phrases, topics = batch.candidates, find_topics(batch, self.overlap)
        vertex = np.full(len(batch.eligible), -1, np.int32)
        vertex[topics.phrase] = np.arange(len(topics.phrase))
        origin = np.repeat(batch.tokens.offsets[:-1], np.diff(topics.offsets))
        position = phrases.mentions.start[phrases.first[topics.phrase]] - origin + 1
        graph = _promote(closeness(phrases, vertex, topics.offsets), topics, float(self.alpha) * np.exp(1 / position))
        scores = np.zeros(len(vertex))
        scores[topics.phrase] = pagerank(topics.offsets, graph, np.ones(len(position)), self.damping, directed=True)
        return scores


@kernel
def _promote(near: Graph, topics: Topics, boost: Scores) -> Graph:
    """The directed graph: both ways of each edge that joins two topics, with the promotions."""
    graph = new_graph(len(near.offsets) - 1, 4 * len(near.weight) + 1)
    count = 0
    for document in range(len(near.offsets) - 1):
        for edge in range(near.offsets[document], near.offsets[document + 1]):
            one, other = near.source[edge], near.target[edge]
            if topics.leader[one] != topics.leader[other]:
                count = _link(graph, count, one, other, topics.leader[other], near.weight[edge], boost)
                count = _link(graph, count, other, one, topics.leader[one], near.weight[edge], boost)
        graph.offsets[document + 1] = count
    return trimmed(graph)


@inner
def _link(graph: Graph, count: int, source: int, target: int, leader: int, weight: float, boost: Scores) -> int:
    graph.source[count], graph.target[count], graph.weight[count] = source, target, weight
    graph.source[count + 1], graph.target[count + 1], graph.weight[count + 1] = source, leader, weight * boost[leader]
    return count + 1 + (leader != target)
