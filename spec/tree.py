"""A dendrogram, as SciPy's table of merges (Suchanek, “Arbre d'une hiérarchie”).

The points are the clusters 0..n−1. Row i joins two clusters at some height, and makes cluster n + i.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .core.answers import Malformed, is_flat, read_indices, read_numbers, read_parts
from .core.arrays import Floats, Integers, first
from .core.fields import MERGES, field, field_or_whole
from .core.members import is_collection
from .core.wording import Group
from .fast.memory import WORKING_TABLES, require_tables


@dataclass(frozen=True)
class Tree:
    children: Integers  # (n−1)×2
    heights: Floats  # n−1
    sizes: Integers  # of all 2n−1 clusters, the singletons first

    @property
    def n(self) -> int:
        return len(self.children) + 1

    def fold(self, leaves: Any, combine: Callable[[Any, Any], Any]) -> Any:
        """Give every cluster a value, from those of the points up."""
        values = leaves.tolist()
        for a, b in self.children.tolist():
            values.append(combine(values[a], values[b]))
        return np.array(values)

    def shared_labels(self, labels: Integers) -> Integers:
        """For every cluster, the label that all its points have, or −1 if they differ."""
        return self.fold(labels, lambda a, b: a if a == b else -1)

    @cached_property
    def starts(self) -> Integers:
        """Where each cluster begins among the dendrogram's leaves, from left to right."""
        starts, sizes = [0] * (2 * self.n - 1), self.sizes.tolist()
        for parent, (a, b) in zip(range(2 * self.n - 2, 0, -1), self.children[::-1].tolist(), strict=False):
            starts[a] = starts[parent]
            starts[b] = starts[parent] + sizes[a]
        return np.array(starts)

    @cached_property
    def order(self) -> Integers:
        """The points as the dendrogram lists them: every cluster is a run of this order."""
        return np.argsort(self.starts[: self.n])

    @cached_property
    def joints(self) -> Integers:
        """The row that joins each leaf of `order` to the next one."""
        return np.argsort(self.starts[self.children[:, 1]])

    def members(self, cluster: int) -> Group:
        start = self.starts[cluster]
        return Group(self.order[start : start + self.sizes[cluster]].tolist())

    def merged_at(self, row: int) -> tuple[Group, Group]:
        a, b = self.children[row]
        return self.members(a), self.members(b)

    def cophenetic(self) -> Floats:
        """u(x,y): the height of the smallest cluster with both, made by the last joint between them."""
        last_joint = largest_between(self.order, self.joints + 1)
        return np.concatenate([[0.0], self.heights])[last_joint]

    def labels(self, k: int) -> Integers:
        """The clusters after the first n − k merges, numbered from left to right."""
        return np.concatenate([[0], np.cumsum(self.joints >= self.n - k)])[self.starts[: self.n]]


def largest_between(order: Integers, gaps: Any) -> Any:
    """For points in a row, with a gap from each to the next: the largest gap between any two."""
    n = len(order)
    require_tables(n, WORKING_TABLES)
    table = np.maximum.accumulate(np.triu(np.broadcast_to(np.insert(gaps, 0, 0), (n, n)), 1), axis=1)
    place = np.argsort(order)
    return (table + table.T)[np.ix_(place, place)]


def read_tree(merges: Any, n: int | None = None) -> Tree:
    """Read SciPy's rows (a, b, height, size), in which the sizes may be left out.

    a and b may also be the members of the two clusters. scikit-learn's pair (children_, distances_) will do,
    and so will an object that holds any of these.
    """
    rows, count = _rows(field_or_whole(merges, *MERGES)), None if n is None else n - 1
    try:
        table = read_numbers(rows, count, 3)
    except Malformed:
        table = read_numbers(rows, count, 4)
    children = _read_children(table[:, :2])
    if table.shape[1] == 4:
        return Tree(children, table[:, 2], _read_sizes(table[:, 3], children))
    tree = Tree(children, table[:, 2], np.ones(len(table) + 1, np.intp))
    return replace(tree, sizes=tree.fold(tree.sizes, operator.add))


def _rows(merges: Any) -> Any:
    """Rows of numbers, from the other forms."""
    if (children := field(merges, "children")) is not None:
        merges = children, field(merges, "distances")
    match merges:
        case [pairs, heights] if _is_nested(pairs) and is_flat(heights):
            pairs = read_numbers(pairs, None, 2)
            return np.column_stack([pairs, read_numbers(heights, len(pairs))])
        case [[a, b, _, *_], *_] if is_collection(a) and is_collection(b):
            return _numbered(merges)
    return merges


def _is_nested(part: Any) -> bool:
    return is_collection(part) and all(map(is_collection, part))


def _numbered(merges: Any) -> list[list[Any]]:
    """The same rows, with the number of each cluster in place of its members."""
    numbers, rows = {frozenset([point]): point for point in range(len(merges) + 1)}, []
    for step, row in enumerate(merges, start=1):
        a, b, *rest = read_parts(row, "(a, b, height)", 3, 4)
        sides = [read_indices(list(side) if is_collection(side) else side, None).tolist() for side in (a, b)]
        for side in sides:
            if frozenset(side) not in numbers or len(set(side)) < len(side):
                raise Malformed(
                    "step {step} merges cluster {id}, which does not exist by then", step=step, id=side
                )
        rows.append([*(numbers[frozenset(side)] for side in sides), *rest])
        numbers[frozenset(sides[0] + sides[1])] = len(merges) + step
    return rows


def _read_children(ids: Floats) -> Integers:
    """Steps are counted from 1."""
    n = len(ids) + 1
    if at := first((ids != np.rint(ids)) | (ids < 0) | (ids >= np.arange(n, 2 * n - 1)[:, None])):
        raise Malformed(
            "step {step} merges cluster {id}, which does not exist by then", step=at[0] + 1, id=ids[at]
        )
    children = ids.astype(np.intp)
    if twice := first(np.bincount(children.ravel(), minlength=1) > 1):
        row = int(np.flatnonzero(children.ravel() == twice[0])[1]) // 2
        raise Malformed("step {step} merges cluster {id} a second time", step=row + 1, id=twice[0])
    return children


def _read_sizes(column: Floats, children: Integers) -> Integers:
    sizes = np.concatenate([np.ones(len(column) + 1), column])
    counted = sizes[children[:, 0]] + sizes[children[:, 1]]
    if at := first(column != counted):
        raise Malformed(
            "step {step} gives the size of its cluster as {got}, but it should be {required}",
            step=at[0] + 1,
            got=column[at],
            required=counted[at],
        )
    return sizes.astype(np.intp)
