"""One stage of an agglomeration: its closest clusters, or its clusters at a height."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from .objects import Objects, as_masses, cross_distances
from .updates import ward_factor


def closest_classes(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
    *,
    labels: ArrayLike,
) -> tuple[int, int, float]:
    objects = Objects(points, dissimilarity, metric)
    names, clusters = np.unique(labels, return_inverse=True)
    if len(clusters) != objects.n or len(names) < 2:
        raise ValueError("there must be one label for each point, and at least two clusters")
    table = _between_clusters(objects, clusters, as_masses(weights, objects.n), method)
    np.fill_diagonal(table, np.inf)
    a, b = np.unravel_index(table.argmin(), table.shape)
    return names[a].item(), names[b].item(), float(table[a, b])


def _between_clusters(objects: Objects, clusters: Integers, masses: Floats, method: str) -> Floats:
    order, totals = np.argsort(clusters), np.bincount(clusters, masses)
    starts = np.searchsorted(clusters[order], np.arange(len(totals)))
    shares = (masses / totals[clusters])[order, None]

    def fold(table: Floats, combine: np.ufunc) -> Floats:
        return combine.reduceat(combine.reduceat(table, starts, axis=0), starts, axis=1)

    match method:
        case "single" | "complete":
            return fold(objects.between(order, order), np.minimum if method == "single" else np.maximum)
        case "average":
            return fold(objects.between(order, order) * shares * shares.T, np.add)
        case "centroid" | "ward":
            if objects.has_points:
                centers = np.add.reduceat(shares * (objects.data[order] - objects.data[0]), starts)
                squares = cross_distances(centers, centers) ** 2
            else:  # Huygens' theorem, for want of coordinates
                means = fold(objects.between(order, order) ** 2 * shares * shares.T, np.add)
                squares = np.maximum(means - means.diagonal() / 2 - means.diagonal()[:, None] / 2, 0)
            return np.sqrt(squares * (ward_factor(totals[:, None], totals) if method == "ward" else 1))
    raise NotImplementedError(f"{method} linkage is not defined by two clusters alone")


def cut_at_height(merges: ArrayLike, height: float) -> Integers:
    """Each point climbs the merges that are no higher than the cut."""
    rows = np.asarray(merges, dtype=float).reshape(-1, 4)
    n, made = len(rows) + 1, np.flatnonzero(rows[:, 2] <= height)
    ancestors = np.arange(2 * n - 1)
    ancestors[rows[made, :2].astype(np.intp)] = n + made[:, None]
    for _ in range(n.bit_length()):  # each pass doubles the height climbed
        ancestors = ancestors[ancestors]
    return np.unique(ancestors[:n], return_inverse=True)[1]
