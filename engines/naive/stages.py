"""One stage of the direct method: the next two clusters to merge, and the clusters at a given height."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Integers
from .direct import Data, cluster_of
from .tables import table_of, weights_of


def closest_classes(
    labels: ArrayLike,
    method: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
) -> tuple[int, int, float]:
    data = Data(table_of(points, dissimilarity, metric), points)
    p = weights_of(weights, len(data.table))
    clusters = {}
    for label in np.unique(labels).tolist():
        members = np.flatnonzero(np.equal(labels, label)).tolist()
        clusters[label] = cluster_of(members, p)
    table = {
        (a, b): data.dissimilarity(clusters[a], clusters[b], method) for a, b in combinations(clusters, 2)
    }
    a, b = min(table, key=table.__getitem__)
    return a, b, table[a, b]


def cut_at_height(merges: ArrayLike, height: float) -> Integers:
    """Make the merges that are no higher than the cut."""
    rows = np.asarray(merges).tolist()
    n = len(rows) + 1
    labels = np.arange(n)
    for new, (a, b, merge_height, _) in enumerate(rows, start=n):
        if merge_height <= height and a in labels and b in labels:
            labels[(labels == a) | (labels == b)] = new
    return np.unique(labels, return_inverse=True)[1]
