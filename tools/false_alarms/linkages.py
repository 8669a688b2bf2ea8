"""Right answers for a linkage: from the libraries, from our engine, and with the ties drawn by lot."""

from itertools import combinations

import fastcluster
import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from clusterspec.engines import vectorized
from clusterspec.spec.methods import METHODS


def at_random(rng, points, method, weights=None, metric="euclidean"):
    """The direct method from centers and means, with every tie drawn by lot."""
    n = len(points)
    p = np.full(n, 1 / n) if weights is None else weights
    d = np.linalg.norm(points[:, None] - points, 1 if metric == "manhattan" else 2, axis=2)

    def value(a, b):
        if method == "ward":
            gap = np.average(points[a], 0, p[a]) - np.average(points[b], 0, p[b])
            return p[a].sum() * p[b].sum() / (p[a].sum() + p[b].sum()) * gap @ gap
        block = d[np.ix_(a, b)]
        return {"single": block.min(), "complete": block.max()}.get(
            method, p[a] @ block @ p[b] / p[a].sum() / p[b].sum()
        )

    clusters, rows, values = {x: [x] for x in range(n)}, [], {}
    for new in range(n, 2 * n - 1):
        values = {
            pair: values.get(pair) or value(*map(clusters.get, pair)) for pair in combinations(clusters, 2)
        }
        tied = [pair for pair in values if values[pair] <= min(values.values()) * (1 + 1e-14)]
        pair = tied[rng.integers(len(tied))]
        clusters[new] = clusters.pop(pair[0]) + clusters.pop(pair[1])
        rows.append((*rng.permutation(pair), values[pair], len(clusters[new])))
    return rows


def linkages(rng, arguments):
    points, method = arguments["points"], arguments["method"]
    metric = "cityblock" if "metric" in arguments else "euclidean"
    yield "vectorized", vectorized.linkage(**arguments)
    if method in ("single", "complete", "average", "ward") and len(points) <= 8:
        yield "ties by lot", at_random(rng, **arguments)
    if "weights" not in arguments:
        yield "scipy", hierarchy.linkage(pdist(points, metric), method)
        yield "fastcluster", fastcluster.linkage(pdist(points, metric), method)
        if method == "single" or METHODS[method].uses_centers:
            yield "fastcluster", fastcluster.linkage_vector(points, method, metric)
