"""The nearest point of another component, when there are few columns.

Most points find it among their nearest neighbors. The others go down a tree of boxes, all at once, and
leave out the boxes that are too far or that hold only their own component.
"""

from functools import cached_property
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats, Integers, norms
from ...spec.fast.threads import cores, slices

NEIGHBORS = 8
BLOCK = 1 << 15  # pairs of a point and a box, examined at once


class BoxSearch:
    def __init__(self, points: Floats, power: float) -> None:
        from scipy.spatial import KDTree

        self.points, self.power = points, power
        tree: Any = KDTree(points, balanced_tree=False)
        ranks = np.arange(1, min(NEIGHBORS, len(points)) + 1)
        self.listed = tree.indices  # the points that still have an outsider among their neighbors
        self.gaps, self.neighbors = tree.query(points[self.listed], ranks, p=power, workers=cores())

    def length(self, vectors: Floats) -> Floats:
        return norms(vectors, self.power)

    def recall(self, labels: Integers, targets: Integers, gaps: Floats) -> None:
        """Point each at its first neighbor outside. If there is none, the last one bounds its gap."""
        is_outside = labels[self.neighbors] != labels[self.listed, None]
        first = np.arange(len(self.listed)), is_outside.argmax(axis=1)
        has_one = is_outside[first]
        targets[self.listed] = self.neighbors[first]
        gaps[self.listed] = np.where(has_one, self.gaps[first], self.gaps[:, -1])
        self.listed, self.gaps, self.neighbors = (
            array.compress(has_one, axis=0) for array in (self.listed, self.gaps, self.neighbors)
        )

    def nearest_outside(
        self, asking: Integers, labels: Integers, shortest: Floats
    ) -> tuple[Integers, Floats]:
        """Only the best point of a component needs a target. The others get themselves, and its gap."""
        order, corners = self._tree
        owners = [labels[order]]  # of each box, or −1 if it is shared
        while len(owners[0]) > 1:
            owners.insert(0, np.where(owners[0][::2] == owners[0][1::2], owners[0][::2], -1))
        bounds, best = shortest.copy(), np.full((len(shortest), 2), -1)
        pending = [(0, asking[block], np.zeros_like(asking[block])) for block in slices(len(asking), BLOCK)]
        while pending:
            depth, sources, boxes = pending.pop()
            is_foreign = owners[depth][boxes] != labels[sources]
            sources, boxes = sources[is_foreign], boxes[is_foreign]
            places, own = self.points.take(sources, axis=0), labels[sources]
            below, above = (corner.take(boxes, axis=0) - places for corner in corners[depth])
            # The box holds an outsider, which is no farther than its farthest corner.
            np.minimum.at(bounds, own, self.length(np.maximum(-below, above)))
            is_near = self.length(np.maximum(np.maximum(below, -above), 0)) <= bounds[own]
            sources, boxes = sources[is_near], boxes[is_near]
            if depth + 1 == len(corners):
                best[labels[sources]] = np.column_stack([sources, order[boxes]])
                continue
            sources, boxes = sources.repeat(2), (2 * boxes[:, None] + [0, 1]).ravel()
            pending += [(depth + 1, sources[block], boxes[block]) for block in slices(len(boxes), BLOCK)]
        source, target = best[labels[asking]].T
        return np.where(source == asking, target, asking), bounds[labels[asking]]

    @cached_property
    def _tree(self) -> tuple[Integers, list[tuple[Floats, Floats]]]:
        """The points in the order of the leaves, and the two corners of the boxes at each depth."""
        depth = (len(self.points) - 1).bit_length()
        order = np.arange(2**depth) * len(self.points) >> depth  # some come twice, to fill the leaves
        columns = np.ascontiguousarray(self.points.T)
        for boxes in 2 ** np.arange(max(depth - 2, 0)):
            members = order.reshape(boxes, -1)
            widest = np.ptp(columns.take(members[:, :: 1 + len(members.T) // 16].T, axis=1), axis=1).argmax(
                axis=0
            )
            halves = np.argpartition(columns[widest[:, None], members], len(members.T) // 2, axis=1)
            order = np.take_along_axis(members, halves, axis=1).ravel()
        corners = [(self.points[order], self.points[order])]
        for _ in range(depth):
            low, high = corners[0]
            corners.insert(0, (np.minimum(low[::2], low[1::2]), np.maximum(high[::2], high[1::2])))
        return order, corners
