"""scikit-learn's `AgglomerativeClustering`, `KMeans` and pairwise metrics."""

from __future__ import annotations

from typing import Any

import numpy as np
import sklearn
from sklearn import metrics
from sklearn.cluster import AgglomerativeClustering, KMeans, kmeans_plusplus

VERSIONS = {"scikit-learn": sklearn.__version__}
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
    "first_label": 0,
    "metrics": METRICS,
    "local_trials": "2+log(k)",
    "inertia": "sum",
    "with_weights": {"inertia": "mean"},  # a sum weighted by weights that add up to 1
}


def distances(points: Any, metric: str) -> Any:
    return metrics.pairwise_distances(points, metric=metric)


def linkage(
    points: Any = None, dissimilarity: Any = None, method: str = "single", metric: str = "euclidean"
) -> Any:
    model = _agglomerate(points, dissimilarity, method, metric, 1)
    sizes = [1] * model.n_leaves_
    for a, b in model.children_:
        sizes.append(sizes[a] + sizes[b])
    return np.column_stack([model.children_, model.distances_, sizes[model.n_leaves_ :]])


def linkage_labels(
    k: int, points: Any = None, dissimilarity: Any = None, method: str = "single", metric: str = "euclidean"
) -> Any:
    return _agglomerate(points, dissimilarity, method, metric, k).labels_


def assign(points: Any, centers: Any, metric: str) -> Any:
    return metrics.pairwise_distances_argmin(points, centers, metric=metric)


def kmeans(points: Any, centers: Any = None, k: int = 2, seed: int = 0, weights: Any = None) -> Any:
    starts: Any = {"n_clusters": k} if centers is None else {"n_clusters": len(centers), "init": centers}
    model = KMeans(**starts, n_init=1, tol=0, max_iter=10_000, random_state=seed)  # pyright: ignore
    model.fit(points, sample_weight=weights)
    return model.cluster_centers_, model.labels_, model.inertia_


def kmeans_starts(points: Any, k: int, seed: int, method: str) -> Any:
    if method != "k-means++":
        raise NotImplementedError
    return kmeans_plusplus(points, k, random_state=seed)[0]


def _agglomerate(points: Any, dissimilarity: Any, method: str, metric: str, k: int) -> Any:
    if method not in ("single", "complete", "average", "ward") or (method == "ward" and points is None):
        raise NotImplementedError
    metric = "precomputed" if points is None else metric
    model = AgglomerativeClustering(k, metric=metric, linkage=method, compute_distances=True)
    return model.fit(dissimilarity if points is None else points)
