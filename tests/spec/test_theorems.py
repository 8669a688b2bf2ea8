import numpy as np
import pytest
from scipy.spatial.distance import pdist

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec.core.conventions import WEIGHTED_WARD_HEIGHTS
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64
from clusterspec.spec.methods import METHODS

POINTS = np.random.default_rng(1).normal(size=(8, 3))
WEIGHTS = np.arange(1, 9) ** 2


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


@pytest.mark.parametrize("method", ["single", "ward"])
@pytest.mark.parametrize("row", [1, 2])
def test_a_height_may_fall_by_what_rounding_explains(method, row):
    """Equal points have no extent, so that only their floor excuses a fall."""
    floor = 4 * FLOAT64.blurred.unit * 2**20
    if method == "ward":
        floor = FLOAT64.center_floor(floor, 4) * 2
        floor += floor**2  # the heights may be squares

    def check(fall):
        heights = np.where(np.arange(3) < row, fall, 0)
        merges = np.column_stack([[(0, 1), (2, 4), (3, 5)], heights, [2, 3, 4]])
        return blamed(spec.check_linkage_theorems(merges, method, [2**20] * 4)) - {"ward-sum"}

    assert check(0.999 * floor) == set()
    assert {"no-inversion", "ultrametric"} <= check(1.001 * floor)


def test_squared_heights_may_fall_by_their_share_of_the_floor():
    points = np.array([0, 50, 100]) + 2.0**20
    blurred = FLOAT64.on(points[:, None]).blurred
    floor = 4 * blurred.center_floor(blurred.floors(points).max(), 3) * 3**0.5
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
    floor = 4 * FLOAT64.unit**0.5 * 2**20
    for share in 0.99, 1.01:
        points = 2**20 + np.array([0, 0, share * floor, 2 * share * floor])
        assert bool(spec.check_spanning_tree_theorem([(0, 1), (0, 2), (0, 3)], points)) == (share < 1)
