"""Minimum spanning trees (Suchanek, “Arbre minimal couvrant”).

A spanning tree connects all the points by n − 1 edges. It is the shortest one exactly when it has no
shortcut: two points that are closer than an edge on the tree's path between them.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import Malformed, form_clause, requires
from .core.arrays import Floats, Integers, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.edges import read_spanning_tree
from .core.forest import join_all
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .fast.shortcuts import Shortcut, fast_shortcut
from .tree import Tree, largest_between

WELL_FORMED = form_clause(
    "spanning_tree", "The answer is n−1 edges, (i, j) or (i, j, length), that connect all the points."
)
MINIMAL = Clause(
    "spanning_tree.minimal",
    "No spanning tree is shorter: no two points are closer than an edge on the path between them.",
    "arbre minimal couvrant",
    suchanek("Arbre minimal couvrant"),
)
LENGTH = Clause(
    "spanning_tree.length",
    "An edge's length is the dissimilarity of its ends.",
    "arête",
    suchanek("Arbre minimal couvrant"),
)
PRECISION = precision_clause("spanning_tree")


@requires(WELL_FORMED)
def check_spanning_tree(
    edges: Any,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this a spanning tree of least total length? `edges` may also be a sparse matrix."""
    space = Space(points, dissimilarity, metric)
    ends, reported = read_spanning_tree(edges, space)
    lengths = space.distance(ends[:, 0], ends[:, 1])
    shortest_first = np.argsort(lengths, kind="stable")
    sorted_ends = ends.take(shortest_first, axis=0)
    tree = hierarchy_of_edges(sorted_ends, lengths[shortest_first])

    def plain_shortcut(tolerance: Tolerance, at_least: Floats) -> Shortcut | None:
        """The definition: two points that are surely closer than the longest edge between them."""
        longest_edge = largest_between(tree.order, tree.joints + 1) - 1  # −1 from a point to itself
        bounds = np.append(at_least, 0)[longest_edge]
        at = first(tolerance.exceeds(bounds, space.table, space.pair_floors(tolerance)))
        return Shortcut(*at, row=int(longest_edge[at])) if at else None

    find_shortcut = fast_shortcut(tree, space) or plain_shortcut

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        margins = tolerance.margin(lengths, space.floors(tolerance)[ends].sum(axis=1))
        yield _minimal(space, sorted_ends, find_shortcut(tolerance, (lengths - margins)[shortest_first]))
        if reported is not None:
            yield _lengths(ends, reported, lengths, margins)

    return under_tolerance(clauses, tolerance_for(validated(conventions), space, reported), PRECISION)


def _minimal(space: Space, sorted_ends: Integers, shortcut: Shortcut | None) -> Verdict:
    if shortcut is None:
        return MINIMAL.holds()
    a, b = sorted_ends[shortcut.row]
    return MINIMAL.fails(
        "the edge {a}–{b} of length {length} could be replaced by {c}–{d}, of length {better_length}",
        wrong=(a, b),
        length=float(space.distance(a, b)),
        better=(shortcut.x, shortcut.y),
        better_length=float(space.distance(shortcut.x, shortcut.y)),
    )


def _lengths(ends: Integers, reported: Floats, lengths: Floats, margins: Floats) -> Verdict:
    if at := first(np.abs(reported - lengths) > margins):
        return LENGTH.fails(
            "the edge {a}–{b} is given the length {got}, but it should be {required}",
            wrong=tuple(ends[at]),
            got=reported[at],
            required=lengths[at],
        )
    return LENGTH.holds()


def hierarchy_of_edges(ends: Integers, lengths: Floats) -> Tree:
    """Add the edges in order: each joins two clusters. Read backwards, this is the divisive method."""
    children, sizes = join_all(ends, len(ends) + 1)
    if at := first(children[:, 0] == children[:, 1]):
        raise Malformed("the edge {a}–{b} closes a cycle", wrong=tuple(ends[at].tolist()))
    return Tree(children, lengths, sizes)
