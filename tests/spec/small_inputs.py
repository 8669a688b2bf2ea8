"""Inputs so small that every possible answer can be tried."""

from clusterspec.spec.methods import METHODS
from tests.exact import Exact

CLOUDS = [
    [(0,), (1,)],
    [(0,), (1,), (2,)],
    [(0, 0), (10, 0), (5, 9)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(3,), (0,), (0,), (3,)],
    [(2, 1), (0, 0), (1, 2), (0, 0), (2, 0)],
    [(4,), (1,), (0,), (2,), (3,)],
]
SIX = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (3, 1)]
SQUARED = {"ward_height": "delta", "centroid_height": "squared"}
TABLE = [[0, 1, 9, 1, 0], [1, 0, 2, 1, 2], [9, 2, 0, 2, 1], [1, 1, 2, 0, 9], [0, 2, 1, 9, 0]]


def problems(method, clouds):
    metric = "euclidean" if METHODS[method].uses_centers else "manhattan"
    for points in clouds:
        yield Exact(method, points), {"points": points, "metric": metric}
        if not METHODS[method].uses_history and len(points) in (3, 4):
            masses = [1, 2, 1, 2][: len(points)]
            yield (
                Exact(method, points, masses=masses),
                {"points": points, "metric": metric, "weights": masses},
            )
    if not METHODS[method].uses_centers and clouds is CLOUDS:
        yield Exact(method, table=TABLE), {"dissimilarity": TABLE}


def labels_of(classes):
    label = {x: rank for rank, members in enumerate(classes) for x in members}
    return [label[x] for x in sorted(label)]
