"""Hierarchies of classes, and how an indexed one and an ultrametric give each other."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations, permutations
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, given, read_numbers, requires
from .core.arrays import Floats
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import InputError
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict
from .core.wording import Group
from .distance import same_table
from .errata import E6, E8
from .partitions import read_classes
from .tree import Tree, read_tree

Index = Mapping[Group, float]

TOTAL = Clause(
    "hierarchy.total", "A hierarchy holds every singleton and the whole set.", "hiérarchie totale", erratum=E8
)
NESTED = Clause("hierarchy.nested", "Any two classes are disjoint or nested.", "hiérarchie totale")
STRATIFIED = Clause(
    "hierarchy.stratified",
    "The order of construction is a total preorder, in which no class comes before one of its parts.",
    "hiérarchie stratifiée",
)
INDEXED = Clause(
    "hierarchy.indexed",
    "The index is 0 on singletons, and never falls from a class to one that includes it.",
    "hiérarchie indicée",
    erratum=E6,
)

WELL_FORMED = form_clause("cophenetic", "The answer is an n×n table of finite numbers.")
LEAST_CLASS = Clause(
    "cophenetic.least-class",
    "u(x,y) is the height of the least class that holds both x and y, even under an inversion.",
    "ultramétrique d'une hiérarchie indicée, h(x,y)",
)
PRECISION = precision_clause("cophenetic")


def check_hierarchy(classes: Iterable[Collection[int]], n: int) -> Verdict:
    """Are these classes a hierarchy on the objects 0..n−1?"""
    groups = sorted(set(read_classes(classes)))
    return Verdict.of([_total(groups, n), _nested(groups)])


def check_stratified_hierarchy(stages: Mapping[Any, float], n: int) -> Verdict:
    """`stages` says when each class was built. Being numbers, they are totally preordered."""
    stages = _read_index(stages)
    return Verdict.of([check_hierarchy(stages, n), _grows(STRATIFIED, stages)])


def check_indexed_hierarchy(index: Mapping[Any, float], n: int) -> Verdict:
    """`index` maps each class, as a tuple or frozenset, to its height."""
    index = _read_index(index)
    raised = [members for members, height in index.items() if len(members) == 1 and height != 0]
    if raised:
        indexed = INDEXED.fails(
            "the singleton {a} is at {height}", a=Group(raised[0]), height=index[raised[0]]
        )
    else:
        indexed = _grows(INDEXED, index)
    return Verdict.of([check_hierarchy(index, n), indexed])


def _read_index(index: Mapping[Any, float]) -> Index:
    if not isinstance(index, Mapping) or not all(isinstance(value, Real) for value in index.values()):
        raise InputError("a dict must give each class a number, as in {(0,): 0, (1,): 0, (0, 1): 2.5}")
    return dict(zip(read_classes(index), index.values(), strict=True))


def _total(groups: list[Group], n: int) -> Verdict:
    for required in [*(Group([x]) for x in range(n)), Group(range(n))]:
        if required not in groups:
            return TOTAL.fails("{a} is missing", a=required)
    for group in groups:
        if not group or not set(group) <= set(range(n)):
            return TOTAL.fails("{a} is not a class of the {n} objects", a=list(group), n=n)
    return TOTAL.holds()


def _nested(groups: list[Group]) -> Verdict:
    for a, b in combinations(map(set, groups), 2):
        if a & b and not (a <= b or b <= a):
            return NESTED.fails("{a} and {b} overlap, and neither includes the other", a=Group(a), b=Group(b))
    return NESTED.holds()


def _grows(clause: Clause, values: Mapping[Any, float]) -> Verdict:
    for members, value in values.items():
        if not math.isfinite(value):
            return clause.fails("entry {at} is {value}", at=Group(members), value=value)
    for part, whole in permutations(values, 2):
        if values[part] > values[whole] and set(part) < set(whole):
            return clause.fails(
                "{a} is at {high}, above {b}, which includes it, at {low}",
                **{"a": Group(part), "high": values[part], "b": Group(whole), "low": values[whole]},
            )
    return clause.holds()


def indexed_hierarchy(tree: Tree) -> Index:
    """The classes of a tree with their heights. A class as high as its parent is fused into it."""
    heights = [0.0] * tree.n + tree.heights.tolist()
    fused = {
        child
        for row, pair in enumerate(tree.children.tolist())
        for child in pair
        if child >= tree.n and heights[child] == heights[tree.n + row]
    }
    return {tree.members(node): height for node, height in enumerate(heights) if node not in fused}


def ultrametric_of(index: Index) -> Floats:
    """u(x,y) is the index of the least class that holds both."""
    largest_first = sorted(index, key=len, reverse=True)
    table = np.zeros((len(largest_first[0]),) * 2)
    for members in largest_first:
        table[np.ix_(list(members), list(members))] = index[members]
    return table


def hierarchy_of(ultrametric: ArrayLike) -> Index:
    """The classes are the balls of the ultrametric, and each is indexed by its radius."""
    table = np.asarray(ultrametric, dtype=float)
    balls = {
        Group(np.flatnonzero(row <= radius)): float(radius) for row in table for radius in np.unique(row)
    }
    return balls | {Group([x]): 0.0 for x in range(len(table))}


@requires(WELL_FORMED)
def check_cophenetic(table: ArrayLike, merges: Any, *, conventions: Conventions | None = None) -> Verdict:
    """Is this the table of the heights at which objects first share a class?"""
    tree = given("merges", read_tree, merges)
    got = read_numbers(table, tree.n, tree.n)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield same_table(LEAST_CLASS, got, tree.cophenetic(), tolerance)

    return under_tolerance(clauses, tolerance_for(validated(conventions), None, got), PRECISION)
