import numpy as np
from hypothesis import given, settings

from clusterspec import spec
from clusterspec.conformance import strategies
from clusterspec.engines import naive
from clusterspec.spec.core.tolerance import FLOAT64
from tests.spec.helpers import FAR, FLOOR, last_accepted

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@seeded
@given(strategies.clouds(5, 5), strategies.partitions(5), strategies.weights(5))
def test_the_inertia_identity(points, labels, weights):
    assert spec.check_inertia_identity(points, labels, weights)
    assert spec.check_inertia(naive.inertia(points, labels, weights), points, labels, weights)


def test_a_center_may_be_off_by_the_floor_of_its_class():
    for size in 1, 32:
        assert last_accepted(
            lambda error, size=size: spec.check_centroids([FAR + error], [FAR] * size, [0] * size),
            FLOAT64.center_floor(FLOOR, size),
        )
    assert last_accepted(lambda error: spec.check_centroids([error], [-8, 8], [0, 0]), 8e-10)


def test_an_inertia_may_be_off_by_what_moving_the_centers_explains():
    points, labels, error = FAR + np.array([-3, 3]), [0, 0], FLOAT64.center_floor(FLOOR, 2)
    for convention, n in ("mean", 1), ("sum", 2):

        def check(off, n=n, convention=convention):
            values = n * np.array([9 + off, 0, 9 - off])
            return spec.check_inertia(values, points, labels, conventions={"inertia": convention})

        assert last_accepted(check, 2 * 3 * error)
    assert last_accepted(
        lambda off: spec.check_inertia_identity(points, labels, inertia=(9, off, 9)), 2 * 2 * 3 * error
    )


def test_a_small_part_of_the_inertia_does_not_hide_in_the_rounding_of_the_total():
    points = np.float32(np.tile([-100.5, -99.5, 99.5, 100.5], 250))
    labels, single = np.tile([0, 0, 1, 1], 250), {"precision": "float32", "inertia": "mean"}
    assert spec.check_inertia([0.25, 10_000, 10_000.25], points, labels, conventions=single)
    assert spec.check_inertia([0.5, 10_000, 10_000.25], points, labels, conventions=single).undecided


def test_an_inertia_of_0_may_be_off_by_a_subtraction_from_the_total():
    floor = (4 * FLOAT64.growth(2) + 84) * FLOAT64.unit
    assert last_accepted(lambda off: spec.check_inertia([off, 1, 1], [-1, 1], [0, 1]), floor)
