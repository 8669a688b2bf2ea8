"""The operations, each read from the same sorted edges."""

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.core.space import Space
from ...spec.fast.memory import require_tables
from .boruvka import boruvka
from .prim import prim
from .union_find import merges_of_edges, roots

SMALL = 400  # points up to which NumPy grows the tree, and nothing is compiled
BOXES_FROM = 2000  # points from which boxes pay, doubled for each column


def spanning_tree(
    points: ArrayLike | None = None, dissimilarity: ArrayLike | None = None, metric: str = "euclidean"
) -> Floats:
    """Rows (i, j, length), shortest first."""
    return np.column_stack(_sorted_edges(Space(points, dissimilarity, metric))).astype(float, copy=False)


def linkage(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    metric: str = "euclidean",
) -> Floats:
    """SciPy's table of merges, for single linkage."""
    if method != "single":
        raise NotImplementedError(f"a spanning tree gives single linkage, not {method}")
    return merges_of_edges(*_sorted_edges(Space(points, dissimilarity, metric)))


def linkage_labels(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    metric: str = "euclidean",
    *,
    k: int,
) -> Integers:
    return cut(linkage(points, dissimilarity, method, metric), k)


def subdominant(
    points: ArrayLike | None = None, dissimilarity: ArrayLike | None = None, metric: str = "euclidean"
) -> Floats:
    """Each edge is the largest step between the two classes that it joins."""
    space = Space(points, dissimilarity, metric)
    require_tables(space.n)
    table, members = np.zeros((space.n, space.n)), [[x] for x in range(space.n)]
    for a, b, length, _ in merges_of_edges(*_sorted_edges(space)).tolist():
        smaller, larger = sorted((members[int(a)], members[int(b)]), key=len)
        table[np.ix_(smaller, larger)] = table[np.ix_(larger, smaller)] = length
        larger += smaller
        members.append(larger)
    return table


def cut(merges: ArrayLike, k: int) -> Integers:
    """The classes after the first n − k merges."""
    children = np.reshape(merges, (-1, 4))[:, :2].astype(np.intp)
    n = len(children) + 1
    if not 1 <= k <= n:
        raise ValueError(f"k must be from 1 to {n}, not {k}")
    parents = np.arange(2 * n - 1)
    parents[children[: n - k].ravel()] = np.arange(n, 2 * n - k).repeat(2)
    return np.unique(roots(parents)[:n], return_inverse=True)[1]


def _sorted_edges(space: Space) -> tuple[Integers, Floats]:
    norm = space.norm  # a square changes no order, so it changes no tree
    ends = _join_points(norm.place(space.data), norm.power) if norm and space.n > SMALL else prim(space)
    lengths = space.distance(ends[:, 0], ends[:, 1])
    order = np.argsort(lengths)
    return ends[order], lengths[order]


def _join_points(points: Floats, power: float) -> Integers:
    """Join each point to its copies, and then the distinct points."""
    order = np.argsort(points[:, 0])
    if not np.diff(points[order, 0]).all():
        order = np.lexsort(points.T[::-1])
    points = points.take(order, axis=0)
    copies = np.flatnonzero((points[1:] == points[:-1]).all(axis=1)) + 1
    distinct = np.delete(np.arange(len(points)), copies)
    if len(distinct) >= BOXES_FROM * 2 ** points.shape[1]:
        ends = boruvka(points.take(distinct, axis=0), power)
    else:
        from .compiled_prim import prim_on_points

        ends = prim_on_points(points.take(distinct, axis=0), float(power))
    return order[np.vstack([np.column_stack([copies - 1, copies]), distinct[ends]])]
