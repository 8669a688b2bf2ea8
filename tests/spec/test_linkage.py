import math

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec import check_linkage
from clusterspec.spec.core.tolerance import FLOAT64
from clusterspec.spec.methods import METHODS
from tests.spec.helpers import FAR, FLOOR, LENGTHS, last_accepted, two_merges
from tests.spec.small_inputs import CLOUDS, SIX, SQUARED, problems


@pytest.mark.parametrize(
    ("heights", "convention"),
    [
        ([2, math.sqrt(48), math.sqrt(294)], "sqrt(2n*delta)"),
        ([4, 48, 294], "2n*delta"),
        ([2, 24, 147], "n*delta"),
        ([0.5, 6, 36.75], "delta"),
        (np.sqrt([0.5, 6, 36.75]), "sqrt(delta)"),
        (np.sqrt([2, 24, 147]), "sqrt(n*delta)"),
        ([0.5, 6.5, 43.25], "cumsum(delta)"),
        ([2, 26, 173], "cumsum(n*delta)"),
        ([4, 52, 346], "cumsum(2n*delta)"),
        ([2, 22 / 3, 56 / 3], None),  # R's ward.D on unsquared distances
        ([2, 48, 36.75], None),  # each on a known scale, but not on one
        ([0, 0, 0], None),
    ],
)
def test_wards_scales_are_recognized(heights, convention):
    merges = np.column_stack([[(0, 1), (2, 4), (3, 5)], heights, [2, 3, 4]])
    verdict = spec.check_linkage(merges, "ward", [0, 2, 7, 17])
    assert (verdict.conventions["ward_height"] if verdict else (None,)) == (convention,)
    assert bool(spec.check_linkage_theorems(merges, "ward", [0, 2, 7, 17])) == bool(convention)
    told = spec.check_linkage(merges, "ward", [0, 2, 7, 17], conventions={"ward_height": "delta"})
    assert bool(told) == (convention == "delta")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("error", [0, 1e-12, 1e-8, 1e-3])
def test_scaling_changes_no_verdict(method, error):
    points = np.random.default_rng(3).integers(0, 4, (9, 2)) * 0.1
    merges = linkage(points, method) * [1, 1, 1 + error, 1]
    verdicts = [spec.check_linkage(merges * [1, 1, s, 1], method, points * s) for s in (2.0**-40, 1, 2.0**40)]
    expected = {0: None, 1e-12: None, 1e-8: "linkage.precision", 1e-3: "linkage.height"}[error]
    assert [verdict.clause and verdict.clause.id for verdict in verdicts] == [expected] * 3


def test_a_far_outlier_excuses_no_mistake_among_the_near_points():
    assert spec.check_linkage([[1, 2, 2, 2], [0, 4, 1, 3], [3, 5, 1e18, 4]], "single", [0, 1, 3, 1e18]).failed


def test_nor_does_it_when_the_near_points_are_far_from_the_origin():
    points = [1.7e9, 1.7e9 + 2, 1.7e9 + 7, 1e15]
    assert spec.check_linkage(
        [[1, 2, 5, 2], [0, 4, 2, 3], [3, 5, 1e15 - 1.7e9 - 7, 4]], "single", points
    ).failed
    assert spec.check_linkage([[0, 1, 2, 2], [2, 4, 5, 3], [3, 5, 1e15 - 1.7e9 - 7, 4]], "single", points)


def test_rounding_noise_on_equal_points_is_excused():
    merges = [[0, 1, 2e-17, 2], [2, 3, 2e-17, 3]]
    assert (
        spec.check_linkage(merges, "ward", [0.1] * 3)
        and spec.check_linkage(merges, "ward", [1e-9] * 3).failed
    )
    assert spec.check_kmeans([0, 0, 10], [4e-16, 10], [0, 0, 1])  # as after centering


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "wart", "points": [0, 1]}, "did you mean 'ward'"),
        ({"method": "ward", "points": [0, 1], "metric": "manhattan"}, "needs the Euclidean"),
        ({"method": "median", "points": [0, 1], "weights": [1, 2]}, "takes no weights"),
        ({"method": "single"}, "either points= or dissimilarity="),
        ({"method": "single", "points": [0, math.nan]}, r"points\[1, 0\] is nan"),
        ({"method": "single", "points": [0, 1e200]}, "outside"),
        ({"method": "single", "points": [0, 1e-200]}, "rescale"),
        ({"method": "single", "points": [[0, 1], [2]]}, "not an array of numbers"),
        ({"method": "single", "points": [0, 1], "weights": [1, 0]}, "must be positive"),
        ({"method": "single", "points": [0, 1], "weights": [1]}, "there are 2 points"),
        ({"method": "single", "dissimilarity": [[0, 1], [2, 0]]}, "its mirror"),
        ({"method": "single", "dissimilarity": [[1, 1], [1, 0]]}, "not 0"),
        ({"method": "single", "dissimilarity": [-1]}, "outside"),
        ({"method": "single", "dissimilarity": [1, 2]}, "condensed"),
        ({"method": "single", "points": [0, 1], "conventions": {"ward_heigth": "delta"}}, "'ward_height'"),
        ({"method": "single", "points": [0, 1], "conventions": {"inertia": "avg"}}, "mean, sum"),
        ({"method": "single", "points": [0, 1], "conventions": {"max_size": -1}}, "from 0 up"),
    ],
)
def test_a_wrong_question_is_an_error_and_no_verdict(arguments, message):
    with pytest.raises(spec.InputError, match=message):
        spec.check_linkage([[0, 1, 1, 2]], **arguments)


@pytest.mark.parametrize(("clouds", "one_in"), [(CLOUDS, 1), ([SIX], 7)], ids=["up-to-five", "six"])
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_exactly_the_valid_merge_tables_are_accepted(method, clouds, one_in, every_path):
    """Six points have 2,700 tables, so only some of their wrong ones are tried."""
    for exact, arguments in problems(method, clouds):
        for rank, (rows, is_valid) in enumerate(exact.tables()):
            if is_valid or rank % one_in == 0:
                verdict = check_linkage(rows, method, **arguments, conventions=SQUARED)
                assert bool(verdict) == is_valid, (rows, arguments, verdict)


@pytest.mark.parametrize("method", METHODS)
def test_any_one_wrong_height_is_refused(method, every_path):
    for exact, arguments in problems(method, CLOUDS):
        rows = next(rows for rows, is_valid in exact.tables() if is_valid)
        for row in range(len(rows)):
            wrong = np.array(rows)
            wrong[row, 2] = wrong[row, 2] * (1 + 1e-8) + 1e-8
            assert check_linkage(wrong, method, **arguments, conventions=SQUARED).failed


@pytest.mark.parametrize("sign", [1, -1])
def test_printing_may_move_a_height(sign):
    def check(error):
        return spec.check_linkage(two_merges(1 + sign * error, 2), "single", [0, 1, 3], rounding=0.005)

    assert last_accepted(check, 0.005)


def test_equal_points_are_at_0_with_no_margin_at_all():
    assert spec.check_linkage([[0, 1, 0, 2]], "single", [0, 0])
    assert spec.check_ultrametric([0], [7, 7]) and spec.check_ultrametric([0], [7, 8]).failed


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("offset", [0, FAR])
def test_two_pairs_are_tied_while_their_margins_meet(method, offset, every_path):
    """The second pair of 0, 64, 128 + gap merges first."""
    floors = 4 * (FLOAT64.center_floor(1, 1) if METHODS[method].uses_centers else 1)
    widest = 128e-10 + floors * FLOOR * (offset > 0)

    for share in 0.9, 1.1:
        points = offset + np.array([0, 64, 128 + share * widest])
        any_heights = two_merges(64, 99, pair=(1, 2))
        assert bool(spec.check_linkage(any_heights, method, points, rounding=99)) == (share < 1)
        assert bool(spec.check_linkage_labels([0, 1, 1], method, 2, points)) == (share < 1)


def test_the_floor_of_a_center_grows_with_its_class(every_path):
    points = FAR + np.array([0] * 16 + [1])
    merges = naive.linkage(points, method="centroid")

    def check(error):
        merges[-1, 2] = 1 + error
        return spec.check_linkage(merges, "centroid", points, conventions=LENGTHS)

    assert last_accepted(check, FLOAT64.center_floor(FLOOR, 16) + FLOAT64.center_floor(FLOOR, 1))
