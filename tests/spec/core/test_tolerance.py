import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

from clusterspec import spec
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64, looks_like_float32
from tests.spec.helpers import FAR, FLOOR, LENGTHS, SINGLE, last_accepted
from tools import margins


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


def test_the_size_of_a_cluster_excuses_no_wrong_label():
    points = np.float32(np.random.default_rng(0).normal(100, 1, 128_000))
    labels = (points > 100.17).astype(int)
    centers = np.float32([points[labels == j].mean(dtype=float) for j in (0, 1)])
    assert spec.check_kmeans(points, centers, labels).failed
    assert spec.check_kmeans(points, centers, labels, conventions=SINGLE).failed
    assert not spec.check_kmeans_labels(labels, points, conventions=SINGLE)


def test_an_error_that_only_the_worst_rounding_explains_is_undecided():
    points, labels = np.tile([99.0, 101], 20_000), np.zeros(40_000)
    statuses = [
        spec.check_centroids([100 + error], points, labels, conventions=SINGLE).status
        for error in (1e-3, 1e-2, 1)
    ]
    assert statuses == ["pass", "undecided", "fail"]


def test_nothing_wrong_holds_where_float32_cannot_tell_the_points_apart():
    points = 2**26 + np.array([0, 1, 5])
    assert spec.check_assign([0, 0, 1], points, points[::2], conventions=SINGLE)
    assert spec.check_assign([1, 0, 0], points, points[::2], conventions=SINGLE).undecided


@pytest.mark.parametrize("method", ["single", "average", "ward", "centroid"])
@pytest.mark.parametrize("columns", [1, 2])
def test_a_plainly_wrong_merge_near_a_million_is_no_matter_of_precision(method, columns):
    points = np.outer([0, 1, 3], np.eye(columns)[0]) + 10**6
    verdict = spec.check_linkage([[1, 2, 2, 2], [0, 3, 9, 3]], method, points)
    assert verdict.clause.id == "linkage.closest-pair"


@pytest.mark.parametrize("offset", [0, 10**6, 10**7])
def test_a_dissimilarity_a_hundred_times_too_large_is_no_matter_of_precision(offset):
    points = np.array([(0, 0), (1, 0), (2, 1), (3, 0)]) + offset
    assert spec.check_class_dissimilarity(100, [0, 1], [2, 3], "ward", points).clause.id.endswith(".value")


@pytest.mark.parametrize("offset", [10**6 + 0.1, 2**30])
def test_float32_and_the_squared_formula_are_still_matters_of_precision(offset):
    points = np.random.default_rng(0).normal(size=(9, 3)) + offset
    squares = (points**2).sum(axis=1)
    by_squares = np.sqrt(np.abs(squares[:, None] + squares - 2 * points @ points.T))
    for table in by_squares, squareform(pdist(np.float32(points))):
        assert spec.check_distances(table, points).clause.is_precision


@pytest.mark.slow
def test_no_right_program_fails_the_audit_and_no_spoiled_answer_holds():
    trials = list(margins.audit(2000))
    assert len(trials) > 150 and [where for where, trial in trials if margins.is_unjust(trial)] == []
