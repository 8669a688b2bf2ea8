"""Linkage: each method and size goes to the algorithm that suits it."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.memory import require_tables
from ...spec.fast.threads import in_threads, one_blas_thread, slices
from .dendrogram import cut, merges_of_links
from .nearest_pair import merge_nearest_pairs
from .objects import Objects, as_masses, cross_distances
from .reciprocal import merge_reciprocal_pairs
from .updates import MAY_INVERT, METHODS, ON_SQUARES, ward_factor
from .ward_classes import WardClasses

SMALL = 400  # points up to which NumPy merges one pair at a time, and nothing is compiled
ROWS = 32  # of a table, filled at once


def linkage(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
) -> Floats:
    """SciPy's table of merges: rows (a, b, height, size)."""
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}: choose among {', '.join(METHODS)}")
    if method in ON_SQUARES and metric != "euclidean":
        raise ValueError(f"{method} linkage needs the Euclidean distance, not {metric}")
    objects = Objects(points, dissimilarity, metric)
    masses = as_masses(weights, objects.n)
    if objects.n > SMALL and objects.has_points:
        links = _links_of_points(objects, masses, method)
    else:
        links = _links_of_table(objects.table(), masses, method)
    if method in ON_SQUARES:
        links[:, 2] = np.sqrt(links[:, 2])
    return merges_of_links(links)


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


@one_blas_thread()
def _links_of_points(objects: Objects, masses: Floats, method: str) -> Floats:
    """Equal points merge first, all at once: as neighbors, they would all choose the same one."""
    distinct, firsts, kinds = np.unique(objects.data, axis=0, return_index=True, return_inverse=True)
    kinds, masses = kinds.ravel(), np.bincount(kinds.ravel(), masses).astype(float)
    if method == "ward":
        links = merge_reciprocal_pairs(WardClasses(_near_the_origin(distinct), masses))
    elif method in MAY_INVERT:
        from .center_pairs import merge_nearest_centers

        links = merge_nearest_centers(_near_the_origin(distinct), masses, method == "median")
    elif objects.metric in ("euclidean", "manhattan"):
        from .chain import merge_along_chains

        links = merge_along_chains(distinct, masses, method, objects.metric)
    else:
        links = _links_of_table(_large_table(distinct, objects.metric), masses, method)
    links[:, :2] = firsts[links[:, :2].astype(np.intp)]
    copies = np.flatnonzero(firsts[kinds] != np.arange(objects.n))
    return np.vstack([np.column_stack([firsts[kinds[copies]], copies, 0 * copies]), links], dtype=float)


def _links_of_table(table: Floats, masses: Floats, method: str) -> Floats:
    if method in ON_SQUARES:
        table *= table
    if method == "ward":
        for rows in slices(len(table), ROWS):
            table[rows] *= ward_factor(masses[rows, None], masses)
    if len(table) <= SMALL or method in MAY_INVERT:
        return merge_nearest_pairs(table, masses, method)
    from .chain import merge_along_chains

    return merge_along_chains(table, masses, method)


def _near_the_origin(points: Floats) -> Floats:
    """Subtracting numbers within a factor of 2 is exact, and leaves more digits for the centers."""
    return points - points[0] * (np.ptp(points, axis=0) <= np.abs(points).min(axis=0))


def _large_table(points: Floats, metric: str) -> Floats:
    require_tables(len(points))
    table = np.empty((len(points), len(points)))

    def fill(rows: slice) -> None:
        table[rows] = cross_distances(points[rows], points, metric)

    list(in_threads(fill, slices(len(points), ROWS)))
    return table
