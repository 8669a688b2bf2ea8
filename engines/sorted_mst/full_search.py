"""The nearest point of another component, by a look at all of them: best when there are many columns."""

from typing import Any

import numpy as np

from ...spec.arrays import Floats, Integers
from ...spec.space import METRICS
from ...spec.threads import in_threads, slices

ROWS = 32  # of distances, held at once


class FullSearch:
    def __init__(self, points: Floats, metric: str) -> None:
        self.points, self.metric = points, metric
        self.centered = points - np.median(points, axis=0)
        self.halves = np.einsum("ij,ij->i", self.centered, self.centered) / 2

    def recall(self, labels: Integers, targets: Integers, gaps: Floats) -> None:
        """Nothing is remembered but the targets themselves."""

    def nearest_outside(
        self, asking: Integers, labels: Integers, shortest: Floats
    ) -> tuple[Integers, Floats]:
        from scipy.spatial.distance import cdist

        order = np.argsort(labels, kind="stable")  # so that a component is a run of columns
        bounds, points = np.append(0, np.bincount(labels).cumsum()), self.points[order]
        lifted = np.vstack([-self.centered[order].T, self.halves[order]])

        def without_own(table: Any, sources: Integers) -> Floats:
            for row, label in zip(table, labels[sources].tolist(), strict=True):
                row[bounds[label] : bounds[label + 1]] = np.inf
            return table

        def search(block: slice) -> Integers:
            sources = asking[block]
            if self.metric == "manhattan":
                return without_own(cdist(self.points[sources], points, "cityblock"), sources).argmin(axis=1)
            # |y|²/2 − x·y ranks the points y as |x − y| does, unless rounding drowns the distance.
            scores = np.column_stack([self.centered[sources], np.ones(len(sources))]) @ lifted
            nearest, own = without_own(scores, sources).argmin(axis=1), self.halves[sources]
            drowned = own * (2.0**-10 - 1)
            unsure = np.flatnonzero(scores[np.arange(len(sources)), nearest] < drowned)
            if len(unsure):
                close = np.flatnonzero((scores[unsure] < drowned[unsure, None]).any(axis=0))
                exact = cdist(self.points[sources[unsure]], points[close])
                exact[labels[sources[unsure], None] == labels[order[close]]] = np.inf
                nearest[unsure] = close[exact.argmin(axis=1)]
            return nearest

        targets = order[np.concatenate(list(in_threads(search, slices(len(asking), ROWS))))]
        return targets, METRICS[self.metric](self.points[asking] - self.points[targets])
