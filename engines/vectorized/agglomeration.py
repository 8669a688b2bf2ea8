"""Linkage: each method and size goes to the algorithm that suits it."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.memory import require_tables
from ...spec.fast.threads import in_threads, one_blas_thread, slices
from .dendrogram import cut, merges_of_links
from .nearest_pair import merge_nearest_pairs
from .objects import Objects, as_masses, cross_distances
from .point_classes import PointClasses
from .products import Products
from .reciprocal import merge_reciprocal_pairs
from .table_classes import TableClasses
from .updates import MAY_INVERT, ON_SQUARES, UPDATES, ward_factor
from .ward_classes import WardClasses

SMALL = 400  # objects up to which merging one pair at a time is as fast
ROWS = 32  # of a table, filled at once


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
        links = merge_reciprocal_pairs(WardClasses(distinct, masses), UPDATES[method])
    elif objects.metric == "euclidean" and method not in MAY_INVERT:
        squared = method in ("single", "complete")  # a root changes no order, and takes time
        classes = PointClasses(distinct, masses, UPDATES[method], squared)
        links = merge_reciprocal_pairs(classes, UPDATES[method])
        links[:, 2] **= 0.5 if squared else 1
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
        return merge_nearest_pairs(table, masses, UPDATES[method])
    classes = TableClasses(table, masses.copy(), UPDATES[method], np.arange(len(table)))
    return merge_reciprocal_pairs(classes, UPDATES[method])


def _large_table(points: Floats, metric: str) -> Floats:
    require_tables(len(points))
    table, products = np.empty((len(points), len(points))), Products(points)

    def fill(rows: slice) -> None:
        if metric == "euclidean":
            np.sqrt(products.squares_from(points[rows], out=table[rows]), out=table[rows])
        else:
            table[rows] = cross_distances(points[rows], points, metric)

    list(in_threads(fill, slices(len(points), ROWS)))
    return table
