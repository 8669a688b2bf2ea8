import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

from clusterspec import spec
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64, looks_like_float32
from tests.spec.helpers import FAR, FLOOR, LENGTHS, SINGLE, last_accepted


def test_float32_is_inferred_only_from_numbers_that_show_it():
    points = np.random.default_rng(0).normal(size=(20, 3))
    merges = linkage(pdist(points).astype(np.float32), "average").astype(np.float32)
    assert spec.check_linkage(merges, "average", points).convention == "precision = float32"
    assert spec.check_linkage(merges, "average", points, conventions={"precision": "float64"}).failed
    near_tie = [[1, 2, 1 + 2.0**-20, 2], [0, 3, 1, 3]]
    assert spec.check_linkage(near_tie, "single", [0, 1, 2 + 2.0**-20]).failed
    assert spec.check_linkage(merges * [1, 1, 2, 1], "average", points + 2.0**30).failed


def test_a_floor_is_a_points_own_unless_centering_would_spread_a_negligible_one():
    unit = FLOAT64.unit
    assert FLOAT64.floors(np.array([0, 0.25, 8])).tolist() == [8 * unit] * 3
    assert FLOAT64.floors(np.array([0, 0.25, 2.0**40])).tolist() == [2.0**-28, 2.0**-28, 2.0**40 * unit]
    assert FLOAT64.floors(np.zeros(2)).tolist() == [0, 0]
    assert FLOAT64.center_floor(2, 32) == 16


@pytest.mark.parametrize(
    ("norms", "scale"),
    [([0, 0.5, 9, 20], 0.5), ([100, 101, 103, 107], 2), ([100, 101, 103, 107, 115], 4)],
)
def test_a_far_point_spreads_a_floor_only_on_the_scale_of_the_least_norm_or_the_usual_gap(norms, scale):
    assert FLOAT64.floors(np.array([*norms, 2.0**40]))[0] == scale * FLOAT64.shared


def test_half_of_the_digits_is_what_precision_is_blamed_for():
    def is_precision(verdict):
        return verdict.clause.id == "distances.precision"

    for error, expected in (2.0**-15 * 0.99, True), (2.0**-15 * 1.3, False):
        assert is_precision(spec.check_distances(squareform([2 + 2 * error]), [-1, 1])) == expected
    for error, expected in (0.97, True), (1.03, False):
        table = squareform([2 + error * 8 * FLOAT32.unit**0.5])
        assert is_precision(spec.check_distances(table, [-1, 1], conventions=SINGLE)) == expected
    assert FLOAT64.blurred.unit == 4 * FLOAT32.unit and FLOAT64.blurred.shared == 0.01


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1 + 2.0**-23], True),
        ([1 + 2.0**-21], True),
        ([0, 0, 0, 2.5, 5, 1 + 2.0**-23], True),
        ([1 + 2.0**-24], False),
        ([1 + 2.0**-20], False),
        ([2.5, 3, 1 + 2.0**-23], False),
        ([0.1, 1 + 2.0**-23], False),
        ([0], False),
    ],
)
def test_float32_shows_in_the_last_three_of_24_bits(values, expected):
    assert looks_like_float32(np.array(values, dtype=float)) == expected


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("check", "floors"),
    [
        (lambda d, x: spec.check_distances(squareform([d]), x), 2),
        (lambda d, x: spec.check_subdominant(squareform([d]), x), 2),
        (lambda d, x: spec.check_spanning_tree([(0, 1, d)], x), 2),
        (lambda d, x: spec.check_linkage([[0, 1, d, 2]], "average", x), 2),
        (
            lambda d, x: spec.check_linkage([[0, 1, d, 2]], "ward", x, conventions=LENGTHS),
            2 * FLOAT64.center_floor(1, 1),
        ),
        (lambda d, x: spec.check_class_dissimilarity(d, [0], [1], "average", x), 2),
        (
            lambda d, x: spec.check_class_dissimilarity(d, [0], [1], "centroid", x, conventions=LENGTHS),
            2 * FLOAT64.center_floor(1, 2),
        ),
        (
            lambda d, x: spec.check_class_dissimilarity(d, [0], [1], "ward", x, conventions=LENGTHS),
            2 * FLOAT64.center_floor(1, 2),
        ),
        (lambda d, x: spec.check_indirect([[0, 1, d, 2]], "global-average", x), 2),
    ],
)
def test_a_length_may_be_off_by_the_floors_of_its_two_ends(check, floors, sign):
    points = FAR + np.array([0, 1])
    assert last_accepted(lambda error: check(1 + sign * error, points), floors * FLOOR)


@pytest.mark.parametrize(
    "check",
    [
        lambda points, **kw: spec.check_leader([0, 0, 0], 2, points, **kw),
        lambda points, **kw: spec.check_assign([0, 1, 1], points, points[::2], **kw),
        lambda points, **kw: spec.check_linkage_labels([0, 1, 1], "single", 2, points, **kw),
        lambda points, **kw: spec.check_cut(
            [0, 0, 1, 2], [[2, 3, 2, 2], [0, 1, points[2], 2], [4, 5, 9, 4]], 3, **kw
        ),
    ],
)
def test_a_declared_float32_widens_the_ties_of_labels(check):
    points = [0, 1, 2 + 1e-6]
    assert check(points, conventions=SINGLE) and check(points).failed
