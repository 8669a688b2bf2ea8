"""Minimum spanning trees."""

from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import Malformed, form_clause, read_indices, read_numbers, requires
from .core.arrays import Floats, Integers, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict
from .core.wording import Point
from .fast.shortcuts import shortcut_finder
from .tree import Tree

WELL_FORMED = form_clause(
    "spanning_tree", "The answer is n−1 edges, (i, j) or (i, j, length), that connect all the objects."
)
MINIMAL = Clause(
    "spanning_tree.minimal",
    "No spanning tree is shorter: no two objects are closer than an edge on the path between them.",
    "arbre minimal couvrant",
)
LENGTH = Clause("spanning_tree.length", "An edge's length is the dissimilarity of its ends.", "arête")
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
    """Is this a spanning tree of least total length?"""
    space = Space(points, dissimilarity, metric)
    ends, reported = read_edges(edges, space.n)
    lengths = space.distance(ends[:, 0], ends[:, 1])
    shortest_first = np.argsort(lengths, kind="stable")
    tree = hierarchy_of_edges(ends[shortest_first], lengths[shortest_first])
    find_shortcut = shortcut_finder(tree, space)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floors = space.floors(tolerance)[ends].sum(axis=1)
        at_least = (lengths - tolerance.margin(lengths, floors))[shortest_first]
        if shortcut := find_shortcut(tolerance, at_least):
            x, y, row = shortcut
            a, b = ends[shortest_first[row]]
            yield MINIMAL.fails(
                "the edge {a}–{b} of length {length} could be replaced by {x}–{y}, of length {shorter}",
                **{
                    "wrong": (a, b),
                    "better": (x, y),
                    "better_length": float(space.distance(x, y)),
                    "length": tree.heights[row],
                },
                **{"x": Point(x), "y": Point(y), "shorter": float(space.distance(x, y))},
            )
        else:
            yield MINIMAL.holds()
        if reported is None:
            return
        if at := first(tolerance.differ(reported, lengths, floors)):
            a, b = map(Point, ends[at])
            yield LENGTH.fails(
                "the edge {a}–{b} has length {required}, not {got}",
                wrong=(a, b),
                required=lengths[at],
                got=reported[at],
            )
        else:
            yield LENGTH.holds()

    return under_tolerance(clauses, tolerance_for(validated(conventions), space, reported), PRECISION)


def read_edges(edges: Any, n: int) -> tuple[Integers, Floats | None]:
    """The ends of each edge, and the lengths if they are given."""
    table = read_numbers(list(edges) if isinstance(edges, Set) else edges, n - 1, None)
    if n == 1:
        return np.empty((0, 2), dtype=np.intp), None
    if table.shape[1] not in (2, 3):
        raise Malformed("an edge has {count} entries, not 2 or 3", count=table.shape[1])
    ends = read_indices(table[:, :2], n - 1, 2)
    if at := first((ends < 0) | (ends >= n)):
        raise Malformed("{x} is not one of the {n} objects", x=int(ends[at]), n=n)
    return ends, table[:, 2] if table.shape[1] == 3 else None


def hierarchy_of_edges(ends: Integers, lengths: Floats) -> Tree:
    """Add the edges in order: each joins two classes. Read backwards, this is the divisive method."""
    n = len(ends) + 1
    parent, sizes, children = list(range(2 * n - 1)), [1] * n, []

    def current_class(node: int) -> int:
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    for x, y in ends.tolist():
        a, b = current_class(x), current_class(y)
        if a == b:
            raise Malformed("the edge {x}–{y} closes a cycle", x=Point(x), y=Point(y), wrong=(x, y))
        parent[a] = parent[b] = len(sizes)
        sizes.append(sizes[a] + sizes[b])
        children.append((a, b))
    return Tree(np.array(children, dtype=np.intp).reshape(-1, 2), lengths, np.array(sizes))
