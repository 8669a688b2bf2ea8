"""Hierarchies of clusters (Suchanek, “Classification hiérarchique”).

A hierarchy holds every point alone, the whole set, and clusters that never partly overlap. Give each
cluster a height, and it is a dendrogram. A dendrogram and an ultrametric give each other.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, given, read_table, requires
from .core.arrays import Floats
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import InputError
from .core.tolerance import precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .distance import same_table
from .errata import E6, E8
from .partitions import read_clusters
from .tree import Tree, read_tree

Index = Mapping[Group, float]  # the height of each cluster

TOTAL = Clause(
    "hierarchy.total",
    "A hierarchy holds every singleton and the whole set.",
    "hiérarchie totale",
    suchanek("Hiérarchie totale"),
    erratum=E8,
)
NESTED = Clause(
    "hierarchy.nested",
    "Any two clusters are disjoint, or one includes the other.",
    "hiérarchie totale",
    suchanek("Hiérarchie totale"),
)
STRATIFIED = Clause(
    "hierarchy.stratified",
    "The order of construction is a total preorder, in which no cluster comes before one of its parts.",
    "hiérarchie stratifiée",
    suchanek("Hiérarchie stratifiée"),
)
INDEXED = Clause(
    "hierarchy.indexed",
    "The height is 0 on singletons, and never falls from a cluster to one that includes it.",
    "hiérarchie indicée",
    suchanek("Indice pour une hiérarchie"),
    erratum=E6,
)

WELL_FORMED = form_clause("cophenetic", "The answer is an n×n table of finite numbers.")
LEAST_CLASS = Clause(
    "cophenetic.least-class",
    "u(x,y) is the height of the smallest cluster that holds both x and y, even under an inversion.",
    "ultramétrique d'une hiérarchie indicée, h(x,y)",
    suchanek("Ultramétrique par une hiérarchie indicée"),
)
PRECISION = precision_clause("cophenetic")


def ultrametric_of(index: Index) -> Floats:
    """u(x,y) is the height of the smallest cluster that holds both x and y."""
    largest_first = sorted(index, key=len, reverse=True)
    table = np.zeros((len(largest_first[0]),) * 2)
    for members in largest_first:
        table[np.ix_(list(members), list(members))] = index[members]
    return table


def hierarchy_of(ultrametric: ArrayLike) -> Index:
    """The clusters are the balls of the ultrametric, and the height of each is its radius."""
    table, index = np.asarray(ultrametric, dtype=float), {}
    for x, distances in enumerate(table):
        # Every point of a ball is a center of it, so take each ball from its first point only.
        radii = np.unique(distances[distances < distances[:x].min(initial=np.inf)])
        index |= {Group(np.flatnonzero(distances <= radius)): float(radius) for radius in radii}
        index[Group([x])] = 0.0
    return index


def indexed_hierarchy(tree: Tree) -> Index:
    """The clusters of a dendrogram, with their heights. One as high as its parent is fused into it."""
    heights = [0.0] * tree.n + tree.heights.tolist()
    fused = {
        child
        for row, pair in enumerate(tree.children.tolist())
        for child in pair
        if child >= tree.n and heights[child] == heights[tree.n + row]
    }
    return {tree.members(node): height for node, height in enumerate(heights) if node not in fused}


def check_hierarchy(classes: Iterable[Collection[int]], n: int) -> Verdict:
    """Are these clusters a hierarchy on the points 0..n−1?"""
    clusters = set(read_clusters(classes))
    nested, _ = _nest(clusters)
    return Verdict.of([_total(clusters, n), nested])


def check_stratified_hierarchy(stages: Mapping[Any, float], n: int) -> Verdict:
    """`stages` says when each cluster was built. Being numbers, they are totally preordered."""
    return _grows(STRATIFIED, _read_index(stages), n)


def check_indexed_hierarchy(index: Mapping[Any, float], n: int) -> Verdict:
    """`index` maps each cluster, as a tuple or frozenset, to its height."""
    heights = _read_index(index)
    for cluster, height in heights.items():
        if len(cluster) == 1 and height != 0:
            raised = INDEXED.fails(
                "the singleton {a} is at height {got}, but it should be at 0", a=cluster, got=height
            )
            return Verdict.of([check_hierarchy(heights, n), raised])
    return _grows(INDEXED, heights, n)


@requires(WELL_FORMED)
def check_cophenetic(table: ArrayLike, merges: Any, *, conventions: Conventions | None = None) -> Verdict:
    """Is this the table of the heights at which points first share a cluster?"""
    tree = given("merges", read_tree, merges)
    got, required = read_table(table, tree.n), tree.cophenetic()
    return under_tolerance(
        lambda tolerance: [same_table(LEAST_CLASS, got, required, tolerance)],
        tolerance_for(validated(conventions), None, got),
        PRECISION,
    )


def _read_index(index: Mapping[Any, float]) -> Index:
    if not isinstance(index, Mapping) or not all(isinstance(value, Real) for value in index.values()):
        raise InputError("a dict must give each cluster a number, as in {(0,): 0, (1,): 0, (0, 1): 2.5}")
    return dict(zip(read_clusters(index), index.values(), strict=True))


def _total(clusters: Collection[Group], n: int) -> Verdict:
    for x in range(n):
        if (x,) not in clusters:
            return TOTAL.fails("{a} is missing", a=Group([x]))
    if Group(range(n)) not in clusters:
        return TOTAL.fails("{a} is missing", a=Group(range(n)))
    for cluster in clusters:
        if not cluster or min(cluster) < 0 or max(cluster) >= n:
            return TOTAL.fails("{a} is not a cluster of the {n} points", a=list(cluster), n=n)
    return TOTAL.holds()


def _nest(clusters: Iterable[Group]) -> tuple[Verdict, list[tuple[Group, Group]]]:
    """Place the clusters from the largest down. Give the verdict, and each cluster with its parent."""
    largest_first, families = sorted(clusters, key=len, reverse=True), []
    smallest_around: dict[int, int] = {}  # for each point, the rank of the last cluster that held it
    for rank, cluster in enumerate(largest_first):
        around = {smallest_around.get(x, -1) for x in cluster}
        if len(around) > 1:
            a, b = sorted([cluster, largest_first[max(around)]])
            return NESTED.fails("{a} and {b} overlap, and neither includes the other", wrong=(a, b)), []
        families += [(cluster, largest_first[parent]) for parent in around if parent >= 0]
        smallest_around |= dict.fromkeys(cluster, rank)
    return NESTED.holds(), families


def _grows(clause: Clause, values: Index, n: int) -> Verdict:
    """Is this a hierarchy in which no cluster has a larger value than its parent?"""
    nested, families = _nest(values)
    hierarchy = Verdict.of([_total(values, n), nested])
    for cluster, value in values.items():
        if not math.isfinite(value):
            return Verdict.of([hierarchy, clause.fails("entry {at} is {value}", at=cluster, value=value)])
    for part, whole in reversed(families):
        if values[part] > values[whole]:
            falls = clause.fails(
                "{a} is at {high}, but {b}, which includes it, is lower, at {low}",
                wrong=(part, whole),
                high=values[part],
                low=values[whole],
            )
            return Verdict.of([hierarchy, falls])
    return Verdict.of([hierarchy, clause.holds()]) if nested else hierarchy
