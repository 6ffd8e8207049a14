"""Wan and Xiao (2008), "CollabRank: Towards a Collaborative Approach to Single-Document Keyphrase Extraction"."""

from dataclasses import dataclass

import numpy as np

from keyrank._util import checks
from keyrank.compiled.sparse import Sparse, ranges
from keyrank.graph.pagerank import check_walk
from keyrank.rankers.joint_graph import MAX_NEIGHBOURS, JointGraph
from keyrank.rankers.protocol import Batch, Ranker
from keyrank.records import Scores


@dataclass(frozen=True, kw_only=True)
class CollabRank(Ranker):
    """SingleRank over the summed counts of a cluster of documents, from which each scores its own phrases.

    The paper leaves the clustering open. Here it is single linkage by TF-IDF cosine, down to `min_similarity` and up
    to `cluster_size` documents. A text that was not fitted joins the cluster of its nearest document, if that is near
    enough, and else stands alone.
    """

    cluster_size: int = 10
    min_similarity: float = 0.2
    window: int = 10
    damping: float = 0.85

    needs_fit = True
    keeps = ("documents", "links")

    def __post_init__(self) -> None:
        checks.whole("cluster_size", self.cluster_size, 1, MAX_NEIGHBOURS)
        checks.number("min_similarity", self.min_similarity)
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        joint = JointGraph(batch)
        cluster, members = joint.index.clusters(self.cluster_size, self.min_similarity)
        anchor = joint.itself.copy()
        if (anchor < 0).any():
            nearest = joint.nearest(1)
            joins = (anchor[nearest.row] < 0) & (nearest.weight >= self.min_similarity)
            anchor[nearest.row[joins]] = nearest.column[joins]

        starts = members.offsets[cluster[anchor]]
        sizes = np.where(anchor < 0, 0, members.offsets[cluster[anchor] + 1] - starts)
        text, member = np.repeat(np.arange(len(anchor)), sizes), members.column[ranges(starts, sizes)]
        is_other = member != joint.itself[text]
        neighbours = Sparse.of(len(anchor), text[is_other], member[is_other], np.ones(is_other.sum()))
        return joint.score(neighbours, self.window, self.damping)
