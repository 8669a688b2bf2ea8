"""DBSCAN: a cluster grows from a core point, through the core points that it reaches."""

from numpy.typing import ArrayLike

from .tables import table_of

NOISE = -1


def dbscan(
    radius: float,
    min_points: int,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
) -> list[int]:
    d = table_of(points, dissimilarity, metric)
    n = len(d)
    neighbors = [[y for y in range(n) if y == x or d[x, y] <= radius] for x in range(n)]
    is_core = [len(neighbors[x]) >= min_points for x in range(n)]
    labels, cluster = [NOISE] * n, 0
    for start in range(n):
        if not is_core[start] or labels[start] != NOISE:
            continue
        labels[start], waiting = cluster, [start]
        while waiting:
            for y in neighbors[waiting.pop()]:
                if labels[y] == NOISE:
                    labels[y] = cluster
                    if is_core[y]:  # a border point joins the cluster, but does not extend it
                        waiting.append(y)
        cluster += 1
    return labels
