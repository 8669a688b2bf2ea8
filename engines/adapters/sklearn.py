"""scikit-learn's clusterings, mixtures, scores, scalers and pairwise metrics."""

from __future__ import annotations

from typing import Any

import numpy as np
import sklearn
from sklearn import metrics, preprocessing
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans, kmeans_plusplus
from sklearn.mixture import GaussianMixture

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
    "deviation_divisor": "n",
    "radius_comparison": "<=",
    "counts_itself": True,
    "covariance_ridge": 1e-6,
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


def standardize(points: Any, scaling: str) -> Any:
    scaler = preprocessing.StandardScaler() if scaling == "z-score" else preprocessing.MinMaxScaler()
    return scaler.fit_transform(points)


def silhouette(labels: Any, points: Any = None, dissimilarity: Any = None, metric: str = "euclidean") -> Any:
    data, metric = _data(points, dissimilarity, metric)
    return metrics.silhouette_samples(data, labels, metric=metric)


def calinski_harabasz(points: Any, labels: Any) -> Any:
    return metrics.calinski_harabasz_score(points, labels)


def adjusted_rand(labelings: Any) -> Any:
    return metrics.adjusted_rand_score(*labelings)


def dbscan(
    radius: float, min_points: int, points: Any = None, dissimilarity: Any = None, metric: str = "euclidean"
) -> Any:
    data, metric = _data(points, dissimilarity, metric)
    return DBSCAN(radius, min_samples=min_points, metric=metric).fit_predict(data)


def responsibilities(points: Any, proportions: Any, means: Any, covariances: Any) -> Any:
    model = GaussianMixture(len(means))
    model.weights_, model.means_, model.covariances_ = proportions, means, covariances
    model.precisions_cholesky_ = np.linalg.inv(np.linalg.cholesky(covariances)).transpose(0, 2, 1)
    return model.predict_proba(points)


def mixture_step(points: Any, proportions: Any, means: Any, covariances: Any) -> Any:
    precisions = np.linalg.inv(covariances)
    starts = {"weights_init": proportions, "means_init": means}
    starts["precisions_init"] = (precisions + precisions.transpose(0, 2, 1)) / 2
    return _fitted(GaussianMixture(len(means), max_iter=1, init_params="random", **starts), points)


def mixture(points: Any, k: int, seed: int = 0) -> Any:
    return _fitted(GaussianMixture(k, random_state=seed), points)


def _fitted(model: GaussianMixture, points: Any) -> Any:
    model.fit(points)
    return model.weights_, model.means_, model.covariances_


def _data(points: Any, dissimilarity: Any, metric: str) -> tuple[Any, str]:
    return (dissimilarity, "precomputed") if points is None else (points, metric)


def _agglomerate(points: Any, dissimilarity: Any, method: str, metric: str, k: int) -> Any:
    if method not in ("single", "complete", "average", "ward") or (method == "ward" and points is None):
        raise NotImplementedError
    data, metric = _data(points, dissimilarity, metric)
    model = AgglomerativeClustering(k, metric=metric, linkage=method, compute_distances=True)
    return model.fit(data)
