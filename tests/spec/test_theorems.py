import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec.core.conventions import WEIGHTED_WARD_HEIGHTS
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64
from clusterspec.spec.methods import METHODS
from tests.spec.helpers import LENGTHS, SINGLE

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
    assert spec.check_spanning_tree_theorem(edges, triangle, conventions=SINGLE).undecided


def test_rounding_noise_on_equal_points_breaks_no_theorem():
    for noise in 2e-17, -2e-17:
        assert spec.check_linkage_theorems([[0, 1, noise, 2], [2, 3, noise, 3]], "ward", [0.1] * 3)


def test_twice_delta_is_a_scale_only_for_weighted_points():
    assert spec.check_class_dissimilarity(2 / 3 * 2, [0], [1], "ward", [0, 2, 7], weights=[1, 1, 1])
    assert spec.check_class_dissimilarity(2 / 3 * 2, [0], [1], "ward", [0, 2, 7]).failed


@pytest.mark.parametrize("method", ["complete", "ward"])
def test_a_height_may_fall_by_three_margins_of_each_of_the_two_rows(method):
    """Equal points have no extent, so that only their floor excuses a fall."""
    floor = METHODS[method].cluster_floor(FLOAT64, FLOAT64.unit * 2**20, 1)

    def no_inversion(fall):
        merges = [[0, 1, fall, 2], [2, 3, 0, 2], [4, 5, fall, 4]]
        verdict = spec.check_linkage_theorems(merges, method, [2**20] * 4, conventions=LENGTHS)
        return verdict.parts[0].status

    allowed = 2 * 3 * 2 * floor
    assert no_inversion(0.99 * allowed) == "pass"
    assert no_inversion(1.01 * allowed) == "undecided"
    assert no_inversion(2**20 / 100) == "fail"


@pytest.mark.parametrize("scale", [2.0**-40, 1, 2.0**40])
@pytest.mark.parametrize("name", ["sqrt(2n*delta)", "delta"])
def test_an_inversion_among_many_float32_points_is_found_on_any_scale(name, scale):
    points = np.random.default_rng(0).normal(size=(500, 2)) * scale
    merges = hierarchy.linkage(points, "ward")
    merges[:, 2] = np.float32(WEIGHTED_WARD_HEIGHTS[name](merges[:, 2], 500))
    assert spec.check_linkage_theorems(merges, "ward", points, conventions=SINGLE)
    merges[[-1, -4], 2] = merges[[-4, -1], 2]
    assert "no-inversion" in blamed(spec.check_linkage_theorems(merges, "ward", points, conventions=SINGLE))


def test_the_theorems_allow_for_float32_where_it_shows():
    points, error = [0, 1, 2 + 1e-3], FLOAT32.blurred.relative
    for number, status in (np.float32, "undecided"), (np.float64, "fail"):
        merges = number([[0, 1, 1 + error, 2], [2, 3, 1 + 2 * error, 3]])
        assert spec.check_linkage_theorems(merges, "single", points).status == status
        edges, triangle = number([[0, 2, 1.1], [1, 2, 1.1]]), np.array([(0, 0), (1, 0), (0.5, 0.867)])
        assert spec.check_spanning_tree_theorem(edges, triangle).status == status
        assert spec.check_spanning_tree_theorem(edges, triangle * [1, 1.1] + 200).failed
        assert spec.check_linkage_theorems(merges, "single", np.array([0, 1, 2.1]) + 300).failed


def test_a_shortest_tree_gives_the_subdominant():
    edges = naive.spanning_tree(POINTS, metric="manhattan")
    assert spec.check_spanning_tree_theorem(edges, POINTS, metric="manhattan")
    corner, legs = [(0, 0), (3, 0), (2, 2)], [(0, 1), (1, 2)]
    assert spec.check_spanning_tree_theorem(legs, corner, metric="manhattan")
    assert spec.check_spanning_tree_theorem(legs, corner).failed
    assert spec.check_spanning_tree_theorem(edges, dissimilarity=pdist(POINTS, "cityblock"))
    for share in 0.9, 1.1:
        gap = share * 6 * FLOAT64.unit * 2**20
        points = 2**20 + np.array([0, 0, gap, 2 * gap, 64])
        assert bool(spec.check_spanning_tree_theorem([(0, 1), (0, 2), (0, 3), (3, 4)], points)) == (share < 1)
