import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from clusterspec import spec
from clusterspec.spec.core.space import Space
from tests.spec.helpers import SINGLE

POINTS = np.random.default_rng(0).normal(size=(12, 3))


@pytest.mark.parametrize(
    ("metric", "points", "conventions"),
    [
        ("cosine", POINTS + 2.0**30, None),
        ("cosine", POINTS + 2.0**14, SINGLE),
        ("correlation", POINTS + 2.0**30 * np.arange(3), None),
        ("correlation", POINTS + 2.0**22, SINGLE),
        ("sqeuclidean", POINTS + 2.0**22, SINGLE),
    ],
)
def test_where_rounding_hides_the_truth_only_the_exact_answer_holds(metric, points, conventions):
    exact = Space(points, metric=metric).table[np.triu_indices(12, 1)]
    for table, status in (exact, "pass"), (exact[::-1], "undecided"):
        merges = hierarchy.linkage(table, "average")
        verdict = spec.check_linkage(merges, "average", points, metric=metric, conventions=conventions)
        assert verdict.status == status


def test_points_of_one_direction_may_be_a_last_bit_apart():
    points = np.outer(np.arange(1, 9), [0.1, 0.7, 0.3])
    assert pdist(points, "cosine").any()
    assert spec.check_linkage(
        hierarchy.linkage(points, "complete", "cosine"), "complete", points, metric="cosine"
    )
