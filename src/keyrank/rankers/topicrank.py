"""Bougouin et al. (2013), "TopicRank: Graph-Based Topic Ranking for Keyphrase Extraction"."""

from dataclasses import dataclass

import numpy as np

from keyrank._util import checks
from keyrank.graph.pagerank import check_damping, pagerank
from keyrank.graph.topics import closeness, find_topics
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores


@dataclass(frozen=True, kw_only=True)
class TopicRank(Ranker):
    """PageRank over topics, linked by the sum of 1 / distance between their mentions. Each gives its first phrase.

    A topic is a cluster of phrases that share `overlap` of their words on average. Words are compared by their
    variant keys, where the paper has stems.
    """

    overlap: float = 0.25
    damping: float = 0.85

    def __post_init__(self) -> None:
        checks.number("overlap", self.overlap)
        check_damping(self.damping)

    def score(self, batch: Batch) -> Scores:
        topics = find_topics(batch, self.overlap)
        leaders = np.flatnonzero(topics.leader == np.arange(len(topics.leader)))
        offsets = np.searchsorted(leaders, topics.offsets).astype(np.int32)
        topic = np.full(len(batch.eligible), -1, np.int32)
        topic[topics.phrase] = np.searchsorted(leaders, topics.leader)
        walked = pagerank(offsets, closeness(batch.candidates, topic, offsets), np.ones(len(leaders)), self.damping)

        allowed = np.flatnonzero(batch.eligible & (topic >= 0))
        shown, earliest = np.unique(topic[allowed], return_index=True)
        scores = np.zeros(len(topic))
        scores[allowed[earliest]] = walked[shown]
        return scores
