"""A tree laid out for scanning: its leaves in a row, with the larger part of each cluster on the left."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Integers
from ..tree import Tree
from .compiled import compiled_if_long


class Spans(NamedTuple):
    """The leaf at `place` is in the smaller part of `row`, whose larger part is the leaves `start:stop`.

    A cluster at least doubles each time that it is the smaller part, so a leaf has at most log₂ n spans.
    They are listed by place, and those of one place cover the leaves before it, from left to right.
    """

    place: Integers
    row: Integers
    start: Integers
    stop: Integers


class Layout:
    def __init__(self, tree: Tree) -> None:
        self.n, self.sizes = tree.n, tree.sizes
        a, b = tree.children.T
        self.left = np.where(tree.sizes[a] < tree.sizes[b], b, a)
        self.right = a + b - self.left
        self.parents = np.full(2 * self.n - 1, -1)
        self.parents[self.left] = self.parents[self.right] = np.arange(self.n, 2 * self.n - 1)
        self.starts = _starts(self.left, self.right, self.sizes)
        self.stops = self.starts + self.sizes
        self.order = np.empty(self.n, dtype=np.intp)
        self.order[self.starts[: self.n]] = np.arange(self.n)

    def largest(self, values: Floats) -> Floats:
        """For each cluster, the largest of its points' values."""
        return _largest(self.left, self.right, np.pad(values, (0, self.n - 1)))

    def blend(self, own: Floats, shares: Floats) -> Floats:
        """Solve value(C) = own(C) + Σ share(part)·value(part), for every cluster C."""
        return _blend(self.left, self.right, own.copy(), shares)

    @cached_property
    def by_stop(self) -> Integers:
        """The clusters from left to right, each just after its parts."""
        return np.lexsort((self.sizes, self.stops))

    @cached_property
    def spans(self) -> Spans:
        rows = np.arange(self.n - 2, -1, -1)
        counts = self.sizes[self.right[rows]]
        places = np.arange(counts.sum()) + np.repeat(self.stops[self.right[rows]] - counts.cumsum(), counts)
        by_place = np.argsort(places, kind="stable")
        rows = np.repeat(rows, counts)[by_place]
        return Spans(places[by_place], rows, self.starts[self.left][rows], self.stops[self.left][rows])


@compiled_if_long
def _starts(left: Integers, right: Integers, sizes: Integers) -> Integers:
    n, starts = len(left) + 1, np.zeros(len(sizes), np.intp)
    for row in range(n - 2, -1, -1):
        starts[left[row]] = starts[n + row]
        starts[right[row]] = starts[n + row] + sizes[left[row]]
    return starts


@compiled_if_long
def _largest(left: Integers, right: Integers, values: Floats) -> Floats:
    n = len(left) + 1
    for row in range(n - 1):
        values[n + row] = max(values[left[row]], values[right[row]])
    return values


@compiled_if_long
def _blend(left: Integers, right: Integers, values: Floats, shares: Floats) -> Floats:
    n = len(left) + 1
    for row in range(n - 1):
        a, b = left[row], right[row]
        values[n + row] += shares[a] * values[a] + shares[b] * values[b]
    return values
