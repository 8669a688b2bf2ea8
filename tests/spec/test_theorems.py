"""The theorems hold on right answers, however rounded, and the median condition's search misses nothing."""

from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec.core.conventions import WEIGHTED_WARD_HEIGHTS
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64, center_floor
from clusterspec.spec.counting import merge_choices
from clusterspec.spec.methods import METHODS

POINTS = np.random.default_rng(1).normal(size=(8, 3))
WEIGHTS = np.arange(1, 9) ** 2
TRIANGLE = [(0, 0), (10, 0), (5, 9)]


def blamed(verdict):
    return {part.clause.id.partition(".")[2] for part in verdict.parts if part.failed}


@pytest.mark.parametrize("method", METHODS)
def test_a_right_linkage_obeys_its_theorems(method):
    metric = "euclidean" if METHODS[method].uses_centers else "manhattan"
    merges = naive.linkage(POINTS, method=method, metric=metric)
    assert spec.check_linkage_theorems(merges, method, POINTS, metric=metric)
    verdict = spec.check_linkage_theorems(merges, method, dissimilarity=naive.distances(POINTS, metric))
    assert verdict and bool(verdict.parts) != METHODS[method].may_invert


@pytest.mark.parametrize("name", WEIGHTED_WARD_HEIGHTS)
def test_wards_heights_sum_to_the_total_inertia_on_every_scale(name):
    merges = naive.linkage(POINTS, method="ward", weights=WEIGHTS)
    merges[:, 2] = WEIGHTED_WARD_HEIGHTS[name](np.sqrt(2 * 8 * merges[:, 2]), 8)

    def check(merges, weights):
        return spec.check_linkage_theorems(
            merges, "ward", POINTS, None, weights, conventions={"ward_height": name}
        )

    assert check(merges, WEIGHTS)
    assert blamed(check(merges, None)) == blamed(check(merges * [1, 1, 1.01, 1], WEIGHTS)) == {"ward-sum"}


def test_a_theorem_is_read_under_the_declared_conventions():
    assert spec.check_linkage_theorems([[0, 1, 1, 2]], "ward", [0, 2])
    verdict = spec.check_linkage_theorems(
        [[0, 1, 1, 2]], "ward", [0, 2], conventions={"ward_height": "n*delta"}
    )
    assert str(verdict.witness) == "the Δ sum to 0.5, but the total inertia is 1"
    edges, triangle = [(0, 2), (1, 2)], [(0, 0), (1, 0), (0.5, 0.867)]
    assert spec.check_spanning_tree_theorem(edges, triangle, conventions={"precision": "float32"})


def test_rounding_noise_on_equal_points_breaks_no_theorem():
    for noise in 2e-17, -2e-17:
        assert spec.check_linkage_theorems([[0, 1, noise, 2], [2, 3, noise, 3]], "ward", [0.1] * 3)


def test_twice_delta_is_a_scale_only_for_weighted_points():
    assert spec.check_class_dissimilarity(2 / 3 * 2, [0], [1], "ward", [0, 2, 7], weights=[1, 1, 1])
    assert spec.check_class_dissimilarity(2 / 3 * 2, [0], [1], "ward", [0, 2, 7]).failed


def test_one_class_dissimilarity_is_never_a_running_sum():
    verdict = spec.check_class_dissimilarity(0.5, [0], [1], "ward", [0, 2, 7, 17])
    assert verdict.conventions["ward_height"] == ("delta",)
    assert spec.check_class_dissimilarity(
        0.5, [0], [1], "ward", [0, 2, 7, 17], conventions={"ward_height": "n*delta"}
    ).failed


@pytest.mark.parametrize("method", ["single", "ward"])
@pytest.mark.parametrize("row", [1, 2])
def test_a_height_may_fall_by_what_rounding_explains(method, row):
    """Equal points have no extent, so that only their floor excuses a fall."""
    floor = 4 * FLOAT64.blurred.unit * 2**20
    if method == "ward":
        floor = center_floor(floor, 4) * 2
        floor += floor**2  # the heights may be squares

    def check(fall):
        heights = np.where(np.arange(3) < row, fall, 0)
        merges = np.column_stack([[(0, 1), (2, 4), (3, 5)], heights, [2, 3, 4]])
        return blamed(spec.check_linkage_theorems(merges, method, [2**20] * 4)) - {"ward-sum"}

    assert check(0.999 * floor) == set()
    assert {"no-inversion", "ultrametric"} <= check(1.001 * floor)


def test_squared_heights_may_fall_by_their_share_of_the_floor():
    points = np.array([0, 50, 100]) + 2.0**20
    floor = 4 * center_floor(FLOAT64.blurred.unit * points[2], 3) * 3**0.5
    allowed = floor + floor * (floor + 2 * 3 * 100)
    for share in 0.99, 1.01:
        verdict = spec.check_linkage_theorems([[0, 1, share * allowed, 2], [2, 3, 0, 3]], "ward", points)
        assert ("no-inversion" in blamed(verdict)) == (share > 1)


def test_the_theorems_allow_for_float32_where_it_shows():
    points, error = [0, 1, 2 + 1e-3], FLOAT32.blurred.relative
    for number, is_valid in (np.float32, True), (np.float64, False):
        merges = number([[0, 1, 1 + error, 2], [2, 3, 1 + 2 * error, 3]])
        assert bool(spec.check_linkage_theorems(merges, "single", points)) == is_valid
        edges, triangle = number([[0, 2, 1.1], [1, 2, 1.1]]), np.array([(0, 0), (1, 0), (0.5, 0.867)])
        assert bool(spec.check_spanning_tree_theorem(edges, triangle)) == is_valid
        assert spec.check_spanning_tree_theorem(edges, triangle * [1, 1.1] + 200).failed
        assert spec.check_linkage_theorems(merges, "single", np.array([0, 1, 2.1]) + 300).failed


def test_a_shortest_tree_gives_the_subdominant():
    edges = naive.spanning_tree(POINTS, metric="manhattan")
    assert spec.check_spanning_tree_theorem(edges, POINTS, metric="manhattan")
    corner, legs = [(0, 0), (3, 0), (2, 2)], [(0, 1), (1, 2)]
    assert spec.check_spanning_tree_theorem(legs, corner, metric="manhattan")
    assert spec.check_spanning_tree_theorem(legs, corner).failed
    assert spec.check_spanning_tree_theorem(edges, dissimilarity=pdist(POINTS, "cityblock"))
    floor = 4 * FLOAT64.blurred.unit * 2**20
    for share in 0.99, 1.01:
        points = 2**20 + np.array([0, 0, share * floor, 2 * share * floor])
        assert bool(spec.check_spanning_tree_theorem([(0, 1), (0, 2), (0, 3)], points)) == (share < 1)


def test_the_global_average_is_taken_over_the_pairs_within_classes():
    merges = [[0, 1, 1, 2], [2, 3, 2.5, 2], [4, 5, 4.5, 4]]
    assert spec.check_indirect(merges, "global-average", [0, 1, 4, 8])
    assert spec.check_indirect(merges, "global-average", dissimilarity=[1, 4, 8, 3, 7, 4])
    corners = [(0, 0), (1, 0), (2, 2), (4, 4)]
    assert spec.check_indirect(merges, "global-average", corners, metric="manhattan")
    assert spec.check_indirect(merges, "global-average", corners).failed
    assert spec.check_indirect(merges, "global-average", [0, 1, 4]).clause.id == "linkage.well-formed"


@pytest.mark.parametrize("criterion", ["inertia", "diameters", "global-average"])
def test_an_indirect_method_may_take_either_of_two_pairs_that_rounding_parts(criterion):
    line = np.array([0, 100, 200])
    for pair in [0, 1], [1, 2]:
        merges = naive.indirect_method(criterion, line)
        merges[:, :2] = pair, [3 - sum(pair), 3]
        assert spec.check_indirect(merges, criterion, line + [0, 0, 2.0**-21] + 2.0**30)
        assert spec.check_indirect(merges, criterion, line + [0, 0, 2.0**-9] + 2.0**30).failed


def test_a_step_chooses_among_the_pairs_of_classes():
    assert [merge_choices(n) for n in range(5)] == [0, 0, 1, 3, 6]


def test_every_triple_of_a_few_points_is_tried():
    points = np.array([[0], [1], [2], [4], [9]])

    def least(a, b):
        return cdist(a, b).min()

    casts = [[points[np.array(roles) == role] for role in range(3)] for roles in product(range(4), repeat=5)]
    premises = [least(a, b) <= min(least(a, c), least(b, c)) for a, b, c in casts if len(a) * len(b) * len(c)]
    assert spec.check_median_condition(least, points, trials=512).cases == sum(premises) / 2


@pytest.mark.parametrize("points", [None, np.arange(20)])
def test_the_classes_tried_are_disjoint_and_the_same_for_one_seed(points):
    def tried(seed):
        pairs = []

        def record(points, a, b):
            assert a and b and len({*a, *b}) == len(a + b)
            pairs.append((a, b))
            return 1

        assert spec.check_median_condition(record, points, trials=60, seed=seed).cases == 60
        return pairs

    assert tried(0) == tried(0) != tried(1)
    assert max(len(a + b) for a, b in tried(0)) >= 7


def test_an_engines_function_gets_the_table_and_the_weights_that_it_names():
    def centroid(dissimilarity, a, b, weights):
        signed = np.concatenate([weights[a] / weights[a].sum(), -weights[b] / weights[b].sum()])
        return np.sqrt(-signed @ dissimilarity[np.ix_(a + b, a + b)] ** 2 @ signed / 2)

    for linkage in centroid, "centroid":
        assert spec.check_median_condition(linkage, TRIANGLE).failed
        assert spec.check_median_condition(linkage, TRIANGLE, [1, 99, 1]).witness.facts["merged"] > 10
    assert spec.check_median_condition("median", TRIANGLE).witness.facts["merged"] == pytest.approx(9)
    assert spec.check_median_condition(lambda b, points: 1, TRIANGLE) and spec.check_median_condition(
        lambda a, b: 1, TRIANGLE
    )


def test_a_merge_may_bring_a_class_closer_by_rounding_alone():
    def closer_by(error):
        return spec.check_median_condition(lambda a, b: 1 - error * (len(a) > 1), [0, 1, 2])

    assert closer_by(1.9e-10) and closer_by(2.1e-10).failed
