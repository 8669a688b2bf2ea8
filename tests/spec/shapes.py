"""Inputs of the shapes that trouble fast code."""

from scipy.spatial.distance import pdist, squareform

from benchmarks.speed_shapes import SHAPES, points_of
from clusterspec.spec.methods import METHODS

__all__ = ["SHAPES", "draw_input", "points_of"]


def draw_input(random, method, most=25):
    """Keyword arguments for a linkage: mostly ties, at any scale, as points or as either table."""
    n, d = int(random.integers(2, most + 1)), int(random.integers(1, 4))
    if random.random() < 0.6:
        points = random.integers(0, 4, (n, d)) * random.choice([1, 0.1]) + random.choice([0, 0, 2.0**30])
    else:
        points = points_of(random.choice(list(SHAPES)), n, d, random.integers(1000))
    points = points * random.choice([1, 2.0**40, 2.0**-40])
    forms = [{"points": points}] * 2 + [{"dissimilarity": pdist(points)}]
    if not METHODS[method].uses_centers:
        table = squareform(random.integers(0, 5, n * (n - 1) // 2)).astype(float)
        forms += [{"points": points, "metric": "manhattan"}, {"dissimilarity": table}]
    given = forms[random.integers(len(forms))]
    if not METHODS[method].uses_history and random.random() < 0.3:
        given = given | {"weights": random.choice([1.0, 2.0, 1000.0], n)}
    return given
