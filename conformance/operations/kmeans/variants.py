"""A k-means that returns only its labels, or only its centers. The other half follows from the definition."""

from itertools import islice, product
from typing import Any

import numpy as np

from ....spec.core.answers import read_assigned, read_centers, read_partition
from ....spec.core.malformed import Ambiguous, Malformed
from ....spec.fast.means import means
from ...cases import Case
from ..core import answers, r_forms
from ..core.variants import Part
from .answer import CentersAndLabels, End

MOST_READINGS = 64  # of the labels, where points lie halfway between centers


class OnlyLabels(CentersAndLabels):
    def read(self, answer: Any, case: Case) -> End:
        if isinstance(answer, tuple):  # one of our own, as no program can send a tuple
            return super().read(answer, case)
        assert case.space
        points, weights = case.space.data, case.space.weights
        if "centers" in case.arguments:  # then a label says which start its cluster came from
            labels = np.unique(read_assigned(answer, case.size, points), return_inverse=True)[1]
        else:
            labels = read_partition(answer, case.size, points)
        return End(means(points, labels, weights, labels.max() + 1), labels)

    def from_r(self, answer: Any, case: Case) -> Any:
        return r_forms.labels(answer, case.size)


class OnlyCenters(CentersAndLabels):
    def read(self, answer: Any, case: Case) -> End:
        if isinstance(answer, tuple):
            return super().read(answer, case)
        points = case.arguments["points"]
        centers = read_centers(answer, None, points.shape[1])
        if not len(centers):
            raise Malformed("there is no center")
        distances = np.linalg.norm(points[:, None] - centers, axis=2)
        nearest = [np.flatnonzero(row <= row.min() * (1 + 1e-6)) for row in distances]
        readings = [End(centers, np.array(each)) for each in islice(product(*nearest), MOST_READINGS)]
        if len(readings) == 1:
            return readings[0]
        for end in readings:
            if case.operation.check(end, **case.arguments, conventions={}):
                return end
        if len(readings) == MOST_READINGS:
            raise Ambiguous("too many points lie halfway between centers to tell their clusters")
        return readings[0]

    def from_r(self, answer: Any, case: Case) -> Any:
        return answers.CENTERS.from_r(answer, case)


PARTS = (
    Part(("centers", "labels")),
    Part(("centers", "labels", "inertia")),
    Part(("labels",), of=lambda whole: whole[1], changes={"answer": OnlyLabels("a label for each point")}),
    Part(("centers",), of=lambda whole: whole[0], changes={"answer": OnlyCenters("a k×d table")}),
)
