"""Wan and Xiao (2008), "Single Document Keyphrase Extraction Using Neighborhood Knowledge"."""

from dataclasses import dataclass

from keyrank._util import checks
from keyrank.graph.pagerank import check_walk
from keyrank.rankers.joint_graph import MAX_NEIGHBOURS, JointGraph
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores


@dataclass(frozen=True, kw_only=True)
class ExpandRank(Ranker):
    """SingleRank over the words of a text and of its nearest fitted documents.

        w[i, j] = count[i, j] + sum of cosine(d) * count_d[i, j] over the `neighbors` nearest documents d

    The cosine is between TF-IDF vectors of nouns and adjectives. Neither a text nor a copy of it is its neighbour.
    """

    neighbors: int = 5
    window: int = 10
    damping: float = 0.85

    needs_fit = True
    keeps = ("documents",)

    def __post_init__(self) -> None:
        checks.whole("neighbors", self.neighbors, 0, MAX_NEIGHBOURS)
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        joint = JointGraph(batch)
        return joint.score(joint.nearest(self.neighbors), self.window, self.damping)
