"""Wan and Xiao (2008), "Single Document Keyphrase Extraction Using Neighborhood Knowledge"."""

from dataclasses import dataclass

from keyrank import checks
from keyrank.batch import Batch
from keyrank.graph.pagerank import check_walk
from keyrank.rankers.companions import MAX_COMPANIONS, Company
from keyrank.records import Scores


@dataclass(frozen=True, kw_only=True)
class ExpandRank:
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
        checks.whole("neighbors", self.neighbors, 0, MAX_COMPANIONS)
        check_walk(self.window, self.damping)

    def score(self, batch: Batch) -> Scores:
        company = Company(batch)
        return company.score(company.nearest(self.neighbors), self.window, self.damping)
