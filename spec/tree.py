"""A dendrogram, as SciPy's table of merges (Suchanek, “Arbre d'une hiérarchie”).

The points are the clusters 0..n−1. Row i joins two clusters at some height, and makes cluster n + i.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .core.answers import Malformed, read_numbers
from .core.arrays import Floats, Integers, first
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
    """Read SciPy's rows (a, b, height, size), or scikit-learn's pair (children_, distances_)."""
    rows = None if n is None else n - 1
    if isinstance(merges, tuple) and [getattr(part, "ndim", 0) for part in merges] == [2, 1]:
        children = _read_children(read_numbers(merges[0], rows, 2))
        tree = Tree(children, read_numbers(merges[1], len(children)), np.ones(len(children) + 1, np.intp))
        return replace(tree, sizes=tree.fold(tree.sizes, operator.add))
    table = read_numbers(merges, rows, 4)
    children = _read_children(table[:, :2])
    return Tree(children, table[:, 2], _read_sizes(table[:, 3], children))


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
