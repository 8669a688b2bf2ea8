import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec.counting import merge_choices


@pytest.mark.parametrize("criterion", ["inertia", "diameters"])
def test_two_indirect_methods_give_wards_hierarchy(criterion):
    points, weights = np.random.default_rng(0).normal(size=(7, 2)), np.arange(1, 8)
    merges = naive.indirect_method(criterion, points, weights=weights)
    assert spec.check_indirect(merges, criterion, points, weights=weights)
    assert spec.check_indirect(merges * [1, 1, 1.001, 1], criterion, points, weights=weights).failed
    assert spec.check_linkage(merges, "ward", points, weights=weights).convention.count("cumsum") == 1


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
