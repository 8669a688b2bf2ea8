import pytest

from clusterspec import spec
from tests.spec.helpers import FAR, FLOOR, last_accepted


@pytest.mark.parametrize(
    ("labels", "is_valid"), [("0120", True), ("0122", True), ("0121", False), ("0123", False)]
)
def test_a_point_joins_the_first_or_the_nearest_leader(labels, is_valid):
    points = [(-9, 0), (0, 8), (7, 0), (0, 0)]
    assert bool(spec.check_leader(list(labels), 10, points)) == is_valid


def test_at_exactly_the_radius_either_side_will_do():
    assert spec.check_leader([0, 0], 1, [0, 1]) and spec.check_leader([0, 1], 1, [0, 1])
    assert spec.check_leader([0, 0], 0.999, [0, 1]).failed and spec.check_leader([0, 1], 1.001, [0, 1]).failed


def test_a_leader_is_at_the_radius_within_the_floors():
    points = [FAR, FAR + 1]
    assert last_accepted(lambda gap: spec.check_leader([0, 0], 1 - gap, points), 2 * FLOOR)
    assert last_accepted(lambda gap: spec.check_leader([0, 1], 1 + gap, points), 2 * FLOOR)
    assert spec.check_leader([0, 1, 2], 1, [0, 5, 5.5]).failed
    assert spec.check_leader([0, 1, 1], 2, dissimilarity=[9, 1, 0])
    assert spec.check_leader([0, 0], 0, [0, 0]) and spec.check_leader([0, 1], 0, [0, 0])
