"""The direct method: merge the two least dissimilar clusters, reduce the table, and start again."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from .formulas import euclidean
from .tables import cloud, table_of, weights_of
from .trees import cut


class Cluster(NamedTuple):
    members: list[int]
    shares: Floats  # what each member counts for in a mean; they sum to 1
    weight: float


class Data(NamedTuple):
    table: Floats
    points: ArrayLike | None

    def center(self, of: Cluster) -> list[float]:
        if self.points is None:
            raise NotImplementedError("a center of gravity needs points")
        return (of.shares @ cloud(self.points)[of.members]).tolist()

    def dissimilarity(self, a: Cluster, b: Cluster, method: str) -> float:
        match method:
            case "single":
                return self.table[a.members][:, b.members].min()
            case "complete":
                return self.table[a.members][:, b.members].max()
            case "average" | "weighted":
                return float(a.shares @ self.table[a.members][:, b.members] @ b.shares)
            case "centroid" | "median":
                return euclidean(self.center(a), self.center(b))
            case "ward":
                return a.weight * b.weight / (a.weight + b.weight) * self.dissimilarity(a, b, "centroid") ** 2
        raise ValueError(f"unknown method {method!r}")


def cluster_of(members: list[int], p: Floats) -> Cluster:
    """`p` holds the weights of all the points."""
    return Cluster(members, p[members] / p[members].sum(), p[members].sum())


def union(a: Cluster, b: Cluster, method: str) -> Cluster:
    """Each part counts for its weight, except that WPGMA and median count each for half."""
    part = 0.5 if method in ("weighted", "median") else a.weight / (a.weight + b.weight)
    shares = np.concatenate([part * a.shares, (1 - part) * b.shares])
    return Cluster(a.members + b.members, shares / shares.sum(), a.weight + b.weight)


def linkage(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
) -> Floats:
    data = Data(table_of(points, dissimilarity, metric), points)
    n = len(data.table)
    clusters = {x: Cluster([x], np.ones(1), weight) for x, weight in enumerate(weights_of(weights, n))}
    table = {
        (a, b): data.dissimilarity(clusters[a], clusters[b], method) for a, b in combinations(clusters, 2)
    }
    merges = []
    for new in range(n, 2 * n - 1):
        a, b = min(table, key=table.__getitem__)
        merged = union(clusters.pop(a), clusters.pop(b), method)
        merges.append((a, b, table[a, b], len(merged.members)))
        table = {pair: value for pair, value in table.items() if a not in pair and b not in pair}
        table |= {(c, new): data.dissimilarity(clusters[c], merged, method) for c in clusters}
        clusters[new] = merged
    return np.array(merges).reshape(-1, 4)


def linkage_labels(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    k: int = 2,
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
) -> Integers:
    return cut(linkage(points, dissimilarity, method, weights, metric), k)


def class_dissimilarity(
    a: list[int],
    b: list[int],
    method: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
) -> float:
    data = Data(table_of(points, dissimilarity, metric), points)
    p = weights_of(weights, len(data.table))
    return data.dissimilarity(cluster_of(a, p), cluster_of(b, p), method)
