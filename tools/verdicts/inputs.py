"""The oracle's own inputs, which owe nothing to the cases of a run."""

import math
import random
from functools import cache

from .oracle import Oracle

ORDINARY = ("real",)
KINDS = (*ORDINARY, "whole", "repeated", "small", "large")


@cache
def oracles(operation, named, method, kind, count=30):
    """Inputs of one kind, for a function that names these arguments."""
    rng = random.Random(f"{operation} {kind}")
    return [Oracle(operation, _arguments(rng, operation, named, method, kind)) for _ in range(count)]


def _cloud(rng, kind):
    n, columns = rng.randint(2, 11), rng.choice([1, 2, 2, 3, 4])
    if kind == "whole":
        return [[float(rng.randint(0, 4)) for _ in range(columns)] for _ in range(n)]
    scale = {"small": 2.0**-24, "large": 2.0**17}.get(kind, 1.0)
    points = [[rng.randint(-(2**22), 2**22) / 2**20 * scale for _ in range(columns)] for _ in range(n)]
    return [*points, *rng.choices(points, k=2)] if kind == "repeated" else points


def _table(rng, points):
    """Distances stretched at random, so that a detour may be shorter."""
    table = [[0.0] * len(points) for _ in points]
    for i, x in enumerate(points):
        for j, y in enumerate(points[:i]):
            table[i][j] = table[j][i] = math.dist(x, y) * rng.choice([1, 1, 2, 4])
    return table


def _merges(rng, points):
    n, rows = len(points), []
    sizes, heights = dict.fromkeys(range(n), 1), list(map(math.dist, points, points[1:]))
    for new, height in enumerate(heights if rng.random() < 0.2 else sorted(heights), start=n):
        a, b = sorted(rng.sample(sorted(sizes), 2))
        sizes[new] = sizes.pop(a) + sizes.pop(b)
        rows.append([a, b, height, sizes[new]])
    return rows


def _labels(rng, n):
    k = rng.randint(1, n // 2 + 1)
    return rng.sample([*range(k), *rng.choices(range(k), k=n - k)], n)


def _arguments(rng, operation, named, method, kind):
    if operation == "partition_count":
        n = rng.randint(1, 50 if kind == "large" else 12)
        return {"n": n, "k": rng.randint(1, n)}
    points = _cloud(rng, kind)
    n, distinct = len(points), sorted(set(map(tuple, points)))
    k = rng.randint(1, min(len(distinct), 5) if operation == "kmeans" else n)
    masses, order, split = rng.choices([1, 2, 5], k=n), rng.sample(range(n), n), rng.randint(1, n - 1)
    offered = {
        "points": points,
        "dissimilarity": _table(rng, points),
        "merges": _merges(rng, points),
        "metric": rng.choice(["euclidean", "manhattan"]),
        "method": method,
        "weights": [mass / sum(masses) for mass in masses],
        "a": order[:split],
        "b": order[split : max(split + 1, n - 1)],
        "k": k,
        "labels": _labels(rng, n),
        "labelings": [_labels(rng, n) for _ in range(rng.randint(1, 4))],
        "centers": [list(center) for center in rng.sample(distinct, min(k, len(distinct)))],
        "radius": math.dist(*rng.sample(points, 2)) * rng.choice([0.7, 1.3]),
    }
    return {name: offered[name] for name in named}
