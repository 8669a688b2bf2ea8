"""Linkage: each method goes to the algorithm that suits it."""

from numpy.typing import ArrayLike

from ...spec.arrays import Floats, Integers
from .dendrogram import cut, merges_of_links
from .nearest_pair import merge_nearest_pairs
from .objects import Objects, as_masses
from .updates import UPDATES


def linkage(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
) -> Floats:
    """SciPy's table of merges: rows (a, b, height, size)."""
    if method not in UPDATES:
        raise ValueError(f"unknown method {method!r}: choose among {', '.join(UPDATES)}")
    objects = Objects(points, dissimilarity, metric)
    return merges_of_links(merge_nearest_pairs(objects.table(), as_masses(weights, objects.n), method))


def linkage_labels(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
    *,
    k: int,
) -> Integers:
    return cut(linkage(points, dissimilarity, method, weights, metric), k)
