"""SciPy's `cluster`, `sparse.csgraph`, `spatial`, `special` and `stats`."""

from __future__ import annotations

from typing import Any

import numpy as np
import scipy
from scipy import special, stats
from scipy.cluster import hierarchy, vq
from scipy.sparse import csgraph
from scipy.spatial import distance

VERSIONS = {"scipy": scipy.__version__}
METRICS = [
    "euclidean",
    "manhattan",
    "sqeuclidean",
    "chebyshev",
    "cosine",
    "correlation",
    "hamming",
    "jaccard",
]
CONVENTIONS = {
    "ward_height": "sqrt(2n*delta)",
    "centroid_height": "distance",
    "first_label": 0,
    "height_comparison": "<=",
    "deviation_divisor": "n",
    "metrics": METRICS,
}


def distances(points: Any, metric: str) -> Any:
    return distance.squareform(_condensed(points, None, metric))


def shortest_paths(dissimilarity: Any) -> Any:
    return csgraph.shortest_path(dissimilarity, directed=False)


def spanning_tree(dissimilarity: Any) -> Any:
    tree = csgraph.minimum_spanning_tree(dissimilarity).tocoo()
    return np.column_stack([tree.row, tree.col, tree.data])


def subdominant(points: Any = None, dissimilarity: Any = None, metric: str = "euclidean") -> Any:
    return cophenetic(linkage(points, dissimilarity, "single", metric))


def linkage(
    points: Any = None, dissimilarity: Any = None, method: str = "single", metric: str = "euclidean"
) -> Any:
    return hierarchy.linkage(_condensed(points, dissimilarity, metric), method)


def linkage_labels(
    k: int, points: Any = None, dissimilarity: Any = None, method: str = "single", metric: str = "euclidean"
) -> Any:
    return cut(linkage(points, dissimilarity, method, metric), k)


def cophenetic(merges: Any) -> Any:
    return distance.squareform(hierarchy.cophenet(merges))


def cut(merges: Any, k: int) -> Any:
    return hierarchy.cut_tree(merges, n_clusters=k).ravel()


def cut_at_height(merges: Any, height: float) -> Any:
    return hierarchy.fcluster(merges, height, "distance")


def standardize(points: Any, scaling: str) -> Any:
    if scaling != "z-score":
        raise NotImplementedError
    return stats.zscore(points)


def assign(points: Any, centers: Any) -> Any:
    return vq.vq(points, centers)[0]


def kmeans(points: Any, centers: Any) -> Any:
    # kmeans2 makes as many iterations as it is told, and has no stopping test.
    return vq.kmeans2(points, centers, iter=20 + len(points) // 2, minit="matrix")


def partition_count(n: int, k: int) -> Any:
    if not hasattr(special, "stirling2"):
        raise NotImplementedError
    return special.stirling2(n, k, exact=True)


def _condensed(points: Any, dissimilarity: Any, metric: Any) -> Any:
    if points is None:
        return distance.squareform(dissimilarity)
    return distance.pdist(points, "cityblock" if metric == "manhattan" else metric)
