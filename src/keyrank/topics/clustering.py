"""Group unit vectors: smooth them over their nearest neighbours, merge them by Ward's method, and refine by k-means."""

import warnings

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree, fcluster, linkage
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from keyrank.compiled.matrix import unit_rows
from keyrank.records import Array, Floats, Ints
from keyrank.topics.model import group_means

NEIGHBOURS, ROUNDS, OWN_SHARE = 15, 6, 0.15
AXES = 96
LEAVES = 700
"""Ward's method starts from so many small k-means clusters, since it takes time in the square of their number."""
MOST_TOPICS, LEAST_MEAN_SIZE = 100, 4
"""When the count is not given."""
RESOLUTIONS = (6, 40, 110), (2.5, 1.8, 0.5)
"""Of the modularity that chooses the count, by the words of a text. A short text says one thing, so a fine distinction
between short texts is real. Long ones mix their subjects."""
BLOCK = 1024


def cluster(vectors: Floats, count: int | None, words: float, seed: int) -> Ints:
    """A label from 0 for each vector. `words` is the typical number of distinct content words in a text."""
    if len(vectors) < 3 or count == 1:
        return np.arange(len(vectors), dtype=np.int32) % (count or 1)
    graph = neighbour_graph(vectors, min(NEIGHBOURS, max(len(vectors) // (3 * (count or 5)), 2)))
    points = _smoothed(vectors, graph)
    leaves = max(LEAVES, 3 * (count or 0))
    leaf = np.arange(len(points)) if len(points) <= leaves else _k_means(points, leaves, "random", seed, 6)
    tree = linkage(group_means(points, leaf), "ward")

    def cut(size: int) -> Ints:
        return np.asarray(fcluster(tree, size, "maxclust")[leaf] - 1)

    if count is None:
        resolution, edges = float(np.interp(words, *RESOLUTIONS)), graph.tocoo()
        most = max(min(MOST_TOPICS, len(vectors) // LEAST_MEAN_SIZE), 2)
        count = max(range(2, most + 1), key=lambda size: modularity(edges, cut(size), resolution))
    centres = group_means(points, cut(count))
    return _k_means(points, len(centres), centres, seed, 30)


def neighbour_graph(vectors: Floats, size: int) -> sparse.csr_array:
    """Symmetric, with an edge to each of a vector's `size` nearest, weighted from 1 down to 1 / e for the furthest."""
    columns, weights = [], []
    for start in range(0, len(vectors), BLOCK):
        cosines = vectors[start : start + BLOCK] @ vectors.T
        np.fill_diagonal(cosines[:, start:], -2)
        least = np.partition(cosines, -size, axis=1)[:, -size, None]
        # Among equally near ones the first are taken, so that the graph does not depend on how NumPy selects.
        row, column = np.nonzero(cosines >= least)
        order = np.lexsort((-cosines[row, column], row))
        nearest = column[order][np.searchsorted(row, np.arange(len(cosines)))[:, None] + np.arange(size)]
        near = np.take_along_axis(cosines, nearest, 1)
        columns.append(nearest)
        weights.append(np.exp((near - near[:, :1]) / (near[:, :1] - least + np.float32(1e-4))))
    ends, shape = np.arange(len(vectors) + 1) * size, (len(vectors), len(vectors))
    graph = sparse.csr_array((np.vstack(weights).ravel(), np.vstack(columns).ravel(), ends), shape)
    return graph + graph.T


def _smoothed(vectors: Floats, graph: sparse.csr_array) -> Floats:
    """Each vector as the mean of its neighbourhood, on the principal axes."""
    smoothed = vectors
    for _ in range(ROUNDS):
        smoothed = unit_rows((1 - OWN_SHARE) * unit_rows(graph @ smoothed + 2 * smoothed) + OWN_SHARE * vectors)
    centred = smoothed - smoothed.mean(0)
    return unit_rows(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -AXES:])


def _k_means(points: Floats, size: int, start: str | Floats, seed: int, rounds: int) -> Ints:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # There are fewer distinct points than clusters.
        labels = KMeans(size, init=start, n_init=1, max_iter=rounds, random_state=seed).fit_predict(points)
    return np.unique(labels, return_inverse=True)[1].astype(np.int32)


def modularity(edges: sparse.coo_array, labels: Ints, resolution: float) -> float:
    """Newman's: the share of the edges' weight that is inside groups, less `resolution` times what chance gives."""
    source, total = labels[edges.row], edges.data.sum()
    inside = edges.data @ (source == labels[edges.col])
    return float(inside / total - resolution * ((np.bincount(source, edges.data) / total) ** 2).sum())


def broader_groups(centres: Floats, count: int) -> Array:
    """For each topic, one of `count` groups."""
    return np.asarray(cut_tree(linkage(centres, "ward"), count)[:, 0])
