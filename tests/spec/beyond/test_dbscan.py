import tracemalloc
from itertools import permutations, product

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN

from clusterspec.engines import naive
from clusterspec.spec import InputError, check_dbscan
from tests.spec.scan_paths import PATHS, scan_path

METRICS = [
    "euclidean",
    "manhattan",
    "sqeuclidean",
    "chebyshev",
    "cosine",
    "correlation",
    "hamming",
    "jaccard",
]


def canonical(labels):
    labels = list(labels)
    return tuple(-1 if label == -1 else labels.index(label) for label in labels)


def every_run(table, radius, min_points, comparison, counts_itself):
    """The answers of the algorithm, on the points in every order."""
    radius = radius if comparison == "<=" else np.nextafter(radius, 0)
    for order in map(list, permutations(range(len(table)))):
        labels = naive.dbscan(
            radius, min_points + (not counts_itself), dissimilarity=table[np.ix_(order, order)]
        )
        yield canonical(np.array(labels)[np.argsort(order)].tolist())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_of_all_labelings_exactly_those_of_some_run_are_accepted(seed):
    rng, n = np.random.default_rng(seed), 5
    points = rng.integers(5, size=(n, 1 + seed % 2))
    conventions = {"radius_comparison": ("<=", "<")[seed // 2 % 2], "counts_itself": seed // 4 % 2 == 0}
    radius, min_points = int(rng.integers(1, 4)), int(rng.integers(1, 5))
    valid = set(every_run(naive.distances(points), radius, min_points, *conventions.values()))
    for labels in set(map(canonical, product(range(-1, n), repeat=n))):
        verdict = check_dbscan(labels, radius, min_points, points, conventions=conventions)
        assert verdict.status == ("pass" if labels in valid else "fail")


def test_a_border_point_may_join_either_cluster_but_does_not_link_them():
    points, conventions = [0, 1, 1, 2, 4, 6, 7, 7, 8], {"counts_itself": True, "radius_comparison": "<="}

    def blame(middle, right):
        verdict = check_dbscan([0] * 4 + [middle] + [right] * 4, 2, 4, points, conventions=conventions)
        return verdict.clause and verdict.clause.id

    assert [blame(0, 1), blame(1, 1)] == [None, None]
    assert [blame(0, 0), blame(-1, 1), blame(2, 1)] == ["dbscan.connected", "dbscan.border", "dbscan.border"]


@pytest.mark.parametrize("data", [{"points": [[0, 0], [3, 4]]}, {"dissimilarity": [5]}])
def test_an_exact_tie_shows_the_comparison(data):
    assert check_dbscan([0, 0], 5, 2, **data).conventions["radius_comparison"] == ("<=",)
    assert check_dbscan([0, 0], 5, 2, **data, conventions={"radius_comparison": "<"}).failed


@pytest.mark.parametrize("comparison", ["<=", "<"])
@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 0, -1], [-1, 0, 0], [-1, -1, -1]])
def test_a_tie_that_rounding_blurs_may_go_either_way_for_each_pair(comparison, labels):
    conventions = {"radius_comparison": comparison, "counts_itself": True}
    assert check_dbscan(labels, 0.1, 2, [0.1, 0.2, 0.3], conventions=conventions)
    assert check_dbscan([0, -1, 0], 0.1, 2, [0.1, 0.2, 0.3], conventions=conventions).failed


def test_a_table_that_rounding_left_asymmetric_is_blurred_too():
    table = [[0, 1], [np.nextafter(1, 2), 0]]
    assert check_dbscan([0, 0], 1, 2, dissimilarity=table, conventions={"radius_comparison": "<"})


@pytest.mark.parametrize("metric", [*METRICS, "table", "function"])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_each_scan_gives_the_plain_verdict(metric, seed):
    rng = np.random.default_rng(seed)
    points = np.column_stack([rng.integers(4, size=(30, 3)), np.full(30, 5)]) * [1, 0.1, 1][seed]
    table = cdist(
        points,
        points,
        {"manhattan": "cityblock", "table": "euclidean", "function": "chebyshev"}.get(metric, metric),
    )
    data = {"points": points, "metric": (lambda x, y: abs(x - y).max()) if metric == "function" else metric}
    data = {"dissimilarity": table} if metric == "table" else data
    radius, min_points = np.sort(table[0])[[2, 4, 20][seed]], [3, 4, 18][seed]
    right = np.array(naive.dbscan(radius, min_points, dissimilarity=table))
    changed = [np.where(np.arange(30) == rng.integers(30), label, right) for label in (-1, 0, 9)]
    for labels in right, np.minimum(right, 0), *changed:
        verdicts = []
        for path in PATHS:
            with scan_path(path, BAND=8, BLOCK=128):
                verdicts.append(repr(check_dbscan(labels, radius, min_points, **data)))
        assert len(set(verdicts)) == 1 and (labels is not right or verdicts[0].startswith("holds"))


@pytest.mark.parametrize("radius", [0.05, 0.6])
def test_a_large_cloud_with_few_or_many_neighbors(radius):
    points = np.random.default_rng(0).normal(size=(4000, 2)) + 9 * (np.arange(4000) % 2)[:, None]
    labels = DBSCAN(radius, min_samples=5).fit_predict(points)
    assert check_dbscan(labels, radius, 5, points)
    assert check_dbscan(np.minimum(labels, 0), radius, 5, points).clause.id == "dbscan.connected"


def test_memory_is_bounded_when_the_radius_holds_thousands_of_points():
    points = np.random.default_rng(0).random((20_000, 2))
    check_dbscan([0] * 2000, 0.4, 5, points[:2000])  # so that imports are not counted
    tracemalloc.start()
    verdict, (_, peak) = check_dbscan([0] * len(points), 0.4, 5, points), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert verdict and peak < 30e6  # the pairs alone would take 1 GB


@pytest.mark.parametrize(("radius", "min_points"), [(-1, 2), (np.nan, 2), ("1", 2), (1, 0), (1, 2.5)])
def test_a_question_with_no_answer(radius, min_points):
    with pytest.raises(InputError):
        check_dbscan([0, 0], radius, min_points, [0, 1])


def test_a_fault_that_hinges_on_a_pair_at_the_radius_says_so():
    verdict = check_dbscan([-1, 0, 0], 1, 3, [[0, 1.2], [0, 0], [0.6, 0.8]])
    assert verdict.failed and "point 2 may be a core point or not" in str(verdict.witness)
