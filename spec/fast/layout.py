"""A tree laid out for scanning: its leaves in a row, with the larger part of each cluster on the left.

Values travel up and down by jumps that double in length, so a chain takes log n steps and not n.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Floats, Integers
from ..tree import Tree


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
        shifts = np.zeros_like(self.parents)
        shifts[self.right] = self.sizes[self.left]
        self.starts = self.sum_from_root(shifts)
        self.stops = self.starts + self.sizes
        self.order = np.empty(self.n, dtype=np.intp)
        self.order[self.starts[: self.n]] = np.arange(self.n)

    def sum_from_root(self, values: Any) -> Any:
        """For each cluster, the sum over itself and the clusters that include it."""
        sums = values.copy()
        for clusters, ancestors in self._jumps():
            sums[clusters] += sums[ancestors]
        return sums

    def gather(self, combine: np.ufunc, values: Floats) -> Floats:
        """For each cluster, the sum or the maximum of its points' values, which are not negative."""
        gathered = np.concatenate([values, np.zeros(self.n - 1)])
        for clusters, ancestors in self._jumps():
            combine.at(gathered, ancestors, gathered[clusters])
        return gathered

    def blend(self, own: Floats, shares: Floats) -> Floats:
        """Solve value(C) = own(C) + Σ share(part)·value(part), for each row of `own`. Points have 0."""
        values, shares = np.pad(own, [(0, 0), (self.n, 0)]), shares.copy()
        for clusters, ancestors in self._jumps(self.n):
            portions = shares[clusters]
            for row in values:
                np.add.at(row, ancestors, portions * row[clusters])
            shares[clusters] *= shares[ancestors]
        return values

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

    def _jumps(self, lowest: int = 0) -> Iterator[tuple[Integers, Integers]]:
        """The clusters from `lowest` up with their parents, then with their 2nd, 4th, 8th… ancestors."""
        above, clusters = self.parents.copy(), np.arange(lowest, 2 * self.n - 2)
        while len(clusters):
            ancestors = above[clusters]
            yield clusters, ancestors
            above[clusters] = further = above[ancestors]
            clusters = clusters[further >= 0]
