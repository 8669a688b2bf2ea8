import math

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.spec.core.tolerance import FLOAT64
from tests.spec.helpers import FAR, FLOOR, last_accepted


def test_labels_may_count_from_one_or_be_anything():
    assert spec.check_assign([1, 2], [0, 5], [0, 5]).convention == "first_label = 1"
    assert spec.check_assign([1, 2], [0, 5], [0, 5], conventions={"first_label": 0}).failed
    assert (
        spec.check_assign([-1, 0], [0, 5], [5, 0]).failed
        and spec.check_assign([0.5, 1], [0, 5], [0, 5]).failed
    )
    assert spec.check_strong_forms(["b", "b", -7], [[0, 0, 1]])
    assert spec.check_strong_forms([0, 0, math.nan], [[0, 0, 1]]).failed


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_two_centers_are_tied_while_their_margins_meet(metric, every_path):
    def check(gap, offset, scale=2.0**40):
        centers = np.array([offset + 64 + gap, offset - 64]) * scale
        return spec.check_assign([0] * 16, [offset * scale] * 16, centers, metric)

    assert last_accepted(lambda gap: check(gap, 0), 128e-10)
    assert last_accepted(lambda gap: check(gap, FAR), 2 * FLOOR * (1 + FLOAT64.center_floor(1, 1)))


def test_the_nearest_center_is_the_metrics_own(every_path):
    points, centers = [(0, 0), (0, 0)], [(3, 0), (2, 2)]
    assert (
        spec.check_assign([0, 0], points, centers, "manhattan")
        and spec.check_assign([0, 0], points, centers).failed
    )
    assert spec.check_assign([0, 0], [0, 0], [0, 0])
