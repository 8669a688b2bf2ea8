"""The nearest point of another component, by a look at all of them: best when there are many columns."""

from typing import Any

import numpy as np

from ...spec.core.arrays import Floats, Integers, norms
from ...spec.fast.threads import in_threads, slices

BLOCK = 1 << 20  # distances held at once
TINY = 2.0**-100  # of the largest square: float32 multiplies smaller ones badly


class FullSearch:
    def __init__(self, points: Floats, power: float) -> None:
        self.points, self.power = points, power
        centered = points - np.median(points[:: 1 + len(points) // 100], axis=0)
        self.scale = np.abs(centered).max() or 1.0
        centered /= self.scale
        # In float32, |x|² + |y|² − 2x·y stays below |x − y|² if the squares shrink by their worst rounding.
        squares = (1 - 2.0**-22 * (len(points.T) + 8)) * np.einsum("ij,ij->i", centered, centered) - TINY
        self.lifted = np.column_stack([centered, squares, np.ones(len(points))]).astype(np.float32)

    def recall(self, labels: Integers, targets: Integers, gaps: Floats) -> None:
        """Nothing is remembered but the targets themselves."""

    def nearest_outside(
        self, asking: Integers, labels: Integers, shortest: Floats
    ) -> tuple[Integers, Floats]:
        from scipy.spatial.distance import cdist

        order = np.argsort(labels, kind="stable")  # so that a component is a run of columns
        bounds, points = np.append(0, np.bincount(labels).cumsum()).tolist(), self.points[order]
        factors = np.vstack([-2 * self.lifted[order, :-2].T, self.lifted[order, :-3:-1].T]).copy()

        def without_own(table: Any, sources: Integers) -> Floats:
            for row, label in enumerate(labels[sources].tolist()):
                table[row, bounds[label] : bounds[label + 1]] = np.inf
            return table

        def search(block: slice) -> Integers:
            sources, these = asking[block], self.points[asking[block]]
            if self.power != 2:
                return without_own(cdist(these, points, "minkowski", p=self.power), sources).argmin(axis=1)
            rough = without_own(self.lifted[sources] @ factors, sources)
            nearest = rough.argmin(axis=1)
            squares = np.square((these - points[nearest]) / self.scale).sum(axis=1)
            rough[np.arange(len(sources)), nearest] = np.inf
            unsure = np.flatnonzero(rough.min(axis=1) < squares)
            if len(unsure):
                is_rival = (rough[unsure] < squares[unsure, None]).any(axis=0)
                is_rival[nearest[unsure]] = True
                rivals = np.flatnonzero(is_rival)
                exact = cdist(these[unsure], points[rivals], "sqeuclidean")
                exact[labels[sources[unsure], None] == labels[order[rivals]]] = np.inf
                nearest[unsure] = rivals[exact.argmin(axis=1)]
            return nearest

        blocks = slices(len(asking), max(16, BLOCK // len(points)))
        targets = order[np.concatenate(list(in_threads(search, blocks)))]
        return targets, norms(self.points[asking] - self.points[targets], self.power)
