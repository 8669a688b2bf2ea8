"""Both sides of each margin: what rounding explains is accepted, and a little more is not."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64, center_floor, looks_like_float32
from clusterspec.spec.methods import METHODS

FAR = 2.0**30
FLOOR = 2.0**-20  # of a point near FAR: four units in its last place
LENGTHS = {"ward_height": "sqrt(2n*delta)", "centroid_height": "distance"}
SINGLE = {"precision": "float32"}


def last_accepted(check, required):
    """Does the check accept an error a little below `required`, and refuse one a little above?"""
    return bool(check(0.97 * required)) and check(1.03 * required).failed


def two_merges(first, second, pair=(0, 1)):
    return [[*pair, first, 2], [3 - sum(pair), 3, second, 3]]


def test_a_floor_is_a_points_own_unless_centering_would_spread_a_negligible_one():
    unit = FLOAT64.unit
    assert FLOAT64.floors(np.array([0, 0.25, 8])).tolist() == [8 * unit] * 3
    assert FLOAT64.floors(np.array([0, 0.25, 2.0**40])).tolist() == [2.0**-28, 2.0**-28, 2.0**40 * unit]
    assert FLOAT64.floors(np.zeros(2)).tolist() == [0, 0]
    assert center_floor(2, 32) == 16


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


@pytest.mark.parametrize("check", [spec.check_dissimilarity, spec.check_distance, spec.check_ultrametric])
def test_a_table_is_symmetric_to_its_own_precision(check):
    table = np.float32([[0, 0.1], [0.1000001, 0]])
    assert check(table) and check(table, conventions={"precision": "float64"}).failed
    assert last_accepted(lambda error: check([[0, 8], [8 + error, 0]]), 8e-10)
    assert last_accepted(lambda error: check([[0, 8], [8, error]]), 8 * FLOAT64.unit)
    assert [part.clause.id for part in check([[0, -1e-300], [-1e-300, 0]]).parts if part.failed] == [
        "dissimilarity.non-negative"
    ]


def test_printing_may_move_each_side_of_a_triangle():
    assert last_accepted(lambda error: spec.check_distance([1, 2 + error, 1], rounding=0.005), 0.015)
    assert last_accepted(lambda error: spec.check_distance([1, 2 + error, 1]), 2e-10)
    assert last_accepted(lambda error: spec.check_ultrametric([1, 1 + error, 1]), 1e-10)


@pytest.mark.parametrize("sign", [1, -1])
def test_printing_may_move_a_height(sign):
    def check(error):
        return spec.check_linkage(two_merges(1 + sign * error, 2), "single", [0, 1, 3], rounding=0.005)

    assert last_accepted(check, 0.005)


def test_errors_within_the_floors_break_no_axiom():
    points = FAR + np.array([0, 0, FLOOR, 1, 1, 2, 3])
    signs = np.random.default_rng(0).choice([-1, 1], (20, 7, 7))
    for errors in 1.9 * FLOOR * signs:
        assert spec.check_distances(naive.distances(points) + errors, points)
        assert spec.check_subdominant(naive.subdominant(points) + errors, points)
    assert spec.check_distances(np.zeros((2, 2)), [FAR, FAR + FLOOR])
    assert spec.check_distances(squareform([1]), [2.0**52, 2.0**52 + 1])


def test_wrong_distances_are_told_which_axiom_they_break():
    verdict = spec.check_distances(squareform([-1, 3, 2]), [0, 1, 3])
    assert {part.clause.id for part in verdict.parts if part.failed} == {
        "distances.value",
        "dissimilarity.non-negative",
        "distance.triangle",
    }


@pytest.mark.parametrize("check", [spec.check_distance, spec.check_ultrametric])
def test_triangles_are_examined_only_on_a_dissimilarity(check):
    verdict = check([-1, 3, 2])
    assert [part.clause.id for part in verdict.parts if part.failed] == ["dissimilarity.non-negative"]


def test_equal_points_are_at_0_with_no_margin_at_all():
    assert spec.check_linkage([[0, 1, 0, 2]], "single", [0, 0])
    assert spec.check_ultrametric([0], [7, 7]) and spec.check_ultrametric([0], [7, 8]).failed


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
            2 * center_floor(1, 1),
        ),
        (lambda d, x: spec.check_class_dissimilarity(d, [0], [1], "average", x), 2),
        (
            lambda d, x: spec.check_class_dissimilarity(d, [0], [1], "centroid", x, conventions=LENGTHS),
            2 * center_floor(1, 2),
        ),
        (
            lambda d, x: spec.check_class_dissimilarity(d, [0], [1], "ward", x, conventions=LENGTHS),
            2 * center_floor(1, 2),
        ),
        (lambda d, x: spec.check_indirect([[0, 1, d, 2]], "global-average", x), 2),
    ],
)
def test_a_length_may_be_off_by_the_floors_of_its_two_ends(check, floors, sign):
    points = FAR + np.array([0, 1])
    assert last_accepted(lambda error: check(1 + sign * error, points), floors * FLOOR)


def test_a_center_may_be_off_by_the_floor_of_its_class():
    for size in 1, 32:
        assert last_accepted(
            lambda error, size=size: spec.check_centroids([FAR + error], [FAR] * size, [0] * size),
            center_floor(FLOOR, size),
        )
    assert last_accepted(lambda error: spec.check_centroids([error], [-8, 8], [0, 0]), 8e-10)


def test_an_inertia_may_be_off_by_what_moving_the_centers_explains():
    points, labels, error = FAR + np.array([-3, 3]), [0, 0], center_floor(FLOOR, 2)
    for convention, n in ("mean", 1), ("sum", 2):

        def check(off, n=n, convention=convention):
            values = n * np.array([9 + off, off, 9 - off])
            return spec.check_inertia(values, points, labels, conventions={"inertia": convention})

        assert last_accepted(check, 2 * 3 * error)
    assert last_accepted(
        lambda off: spec.check_inertia_identity(points, labels, inertia=(9, off, 9)), 2 * 2 * 3 * error
    )


def test_an_inertia_of_0_may_be_off_by_a_subtraction_from_the_total():
    floor = (2 + 16) * center_floor(FLOAT64.unit, 2)
    assert last_accepted(lambda off: spec.check_inertia([off, 1, 1], [-1, 1], [0, 1]), floor)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("offset", [0, FAR])
def test_two_pairs_are_tied_while_their_margins_meet(method, offset, every_path):
    """The second pair of 0, 64, 128 + gap merges first."""
    floors = 4 * (center_floor(1, 1) if METHODS[method].uses_centers else 1)
    widest = 128e-10 + floors * FLOOR * (offset > 0)

    for share in 0.9, 1.1:
        points = offset + np.array([0, 64, 128 + share * widest])
        any_heights = two_merges(64, 99, pair=(1, 2))
        assert bool(spec.check_linkage(any_heights, method, points, rounding=99)) == (share < 1)
        assert bool(spec.check_linkage_labels([0, 1, 1], method, 2, points)) == (share < 1)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_two_centers_are_tied_while_their_margins_meet(metric, every_path):
    def check(gap, offset, scale=2.0**40):
        centers = np.array([offset + 64 + gap, offset - 64]) * scale
        return spec.check_assign([0] * 16, [offset * scale] * 16, centers, metric)

    assert last_accepted(lambda gap: check(gap, 0), 128e-10)
    assert last_accepted(lambda gap: check(gap, FAR), 2 * FLOOR * (1 + center_floor(1, 16 / 2)))


def test_the_nearest_center_is_the_metrics_own(every_path):
    points, centers = [(0, 0), (0, 0)], [(3, 0), (2, 2)]
    assert (
        spec.check_assign([0, 0], points, centers, "manhattan")
        and spec.check_assign([0, 0], points, centers).failed
    )
    assert spec.check_assign([0, 0], [0, 0], [0, 0])


def test_two_edges_are_tied_while_their_margins_meet(every_path):
    def check(gap):
        return spec.check_spanning_tree([(0, 1), (0, 2)], FAR + np.array([0, gap, 64]))

    assert check(3.5 * FLOOR) and check(4.5 * FLOOR).failed


def test_the_floor_of_a_center_grows_with_its_class(every_path):
    points = FAR + np.array([0] * 16 + [1])
    merges = naive.linkage(points, method="centroid")

    def check(error):
        merges[-1, 2] = 1 + error
        return spec.check_linkage(merges, "centroid", points, conventions=LENGTHS)

    assert last_accepted(check, center_floor(FLOOR, 16) + center_floor(FLOOR, 1))


def test_the_largest_step_of_a_path_may_have_the_floor_of_a_point_n_steps_away():
    points = [0] * 31 + [1]

    def check(error):
        return spec.check_subdominant(naive.distances(points) * (1 + error), points, conventions=SINGLE)

    assert last_accepted(check, FLOAT32.relative + 2 * (1 + 32) * FLOAT32.unit)


def test_a_leader_is_at_the_radius_within_the_floors():
    points = [FAR, FAR + 1]
    assert last_accepted(lambda gap: spec.check_leader([0, 0], 1 - gap, points), 2 * FLOOR)
    assert last_accepted(lambda gap: spec.check_leader([0, 1], 1 + gap, points), 2 * FLOOR)
    assert spec.check_leader([0, 1, 2], 1, [0, 5, 5.5]).failed
    assert spec.check_leader([0, 1, 1], 2, dissimilarity=[9, 1, 0])
    assert spec.check_leader([0, 0], 0, [0, 0]) and spec.check_leader([0, 1], 0, [0, 0])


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


def test_centers_found_from_a_table_may_lose_the_digits_of_its_spread():
    """The two classes share their center, so that Huygens' theorem leaves the root of a rounding."""
    table, blur = pdist([[-4], [4], [0]]), (8 * 3 * FLOAT64.unit * 8**2) ** 0.5

    def check(value, table=table):
        return spec.check_class_dissimilarity(
            value, [0, 1], [2], "centroid", None, table, conventions=LENGTHS
        )

    assert last_accepted(check, blur)
    apart = pdist([[-4], [4], [2.0**-14]])
    assert last_accepted(lambda error: check(2.0**-14 + error, apart), blur**2 / 2 / 2.0**-14)
    assert check(0, pdist([[-4], [4], [2.0**-22]]))
    assert spec.check_class_dissimilarity(0, [0], [1], "single", [0, 0])
