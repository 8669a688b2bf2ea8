"""The vectorized engine meets the spec, by each of its algorithms."""

from itertools import product

import numpy as np
import pytest
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans

from clusterspec import spec
from clusterspec.engines import vectorized
from clusterspec.engines.vectorized import agglomeration, lloyd, reciprocal, ward_classes
from clusterspec.spec.methods import METHODS
from tests.spec.shapes import SHAPES, draw_input, points_of

DECLARED = {"conventions": vectorized.CONVENTIONS}
LARGE = [(agglomeration, "SMALL", 1), (agglomeration, "ROWS", 30)]
PATHS = {
    "pair by pair": [],
    "large": [*LARGE, (ward_classes, "FEW", 4)],
    "rounds on trees": [*LARGE, (ward_classes, "FEW", 1), (ward_classes, "TREES_FROM", 0)],
    "few searches": [*LARGE, (reciprocal, "SEARCHES_PER_MERGE", 0)],
}


def holds(verdict):
    assert verdict, verdict


def inputs(method, count=40):
    random = np.random.default_rng(count)
    return [draw_input(random, method, most=45) for _ in range(count)]


def without_weights(given):
    return {name: value for name, value in given.items() if name != "weights"}


@pytest.mark.parametrize(
    ("method", "path"),
    [*product(METHODS, ["pair by pair", "large"]), ("ward", "rounds on trees"), ("ward", "few searches")],
)
@pytest.mark.slow
def test_linkage(method, path, monkeypatch):
    for setting in PATHS[path]:
        monkeypatch.setattr(*setting)
    for given in inputs(method, 25):
        holds(spec.check_linkage(vectorized.linkage(method=method, **given), method, **given, **DECLARED))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("method", "n", "d"), [("ward", 2000, 2), ("ward", 600, 12), ("average", 600, 3), ("centroid", 600, 3)]
)
def test_linkage_of_many_points(shape, method, n, d):
    points = points_of(shape, n, d)
    for weights in None, np.random.default_rng(0).dirichlet(np.full(n, 0.5)):
        merges = vectorized.linkage(points, method=method, weights=weights)
        holds(spec.check_linkage(merges, method, points, weights=weights, **DECLARED))


@pytest.mark.parametrize("method", METHODS)
def test_points_on_a_line_with_growing_gaps(method, monkeypatch):
    monkeypatch.setattr(agglomeration, "SMALL", 1)
    random = np.random.default_rng(0)
    for _ in range(10):
        points = np.cumsum(np.cumprod(random.choice([1, 1.01, 1.3, 3], 120, p=[0.2, 0.6, 0.1, 0.1])))
        holds(spec.check_linkage(vectorized.linkage(points, method=method), method, points, **DECLARED))


@pytest.mark.parametrize("method", METHODS)
def test_heights_are_on_the_scale_of_scipy(method):
    points = points_of("normal", 30, 3)
    merges = vectorized.linkage(points, method=method)
    np.testing.assert_allclose(merges[:, 2:], hierarchy.linkage(points, method)[:, 2:])


def test_a_table_in_which_everything_is_tied():
    table = 1 - np.eye(500)
    holds(spec.check_linkage(vectorized.linkage(None, table, "average"), "average", None, table))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"points": 1e200 * np.arange(500), "method": "average"}, "finite"),
        ({"points": 1e200 * np.arange(500), "method": "median"}, "finite"),
        ({"dissimilarity": np.ones((500, 3))}, "square"),
        ({"dissimilarity": 1 - np.eye(500), "weights": [1, 2]}, "500 points"),
    ],
)
def test_bad_input_stops_the_compiled_loops(given, cause):
    with pytest.raises(ValueError, match=cause):
        vectorized.linkage(**given)


def test_operations_on_dissimilarities():
    for given in map(without_weights, inputs("average")):
        holds(spec.check_spanning_tree(edges := vectorized.spanning_tree(**given), **given, **DECLARED))
        holds(spec.check_subdominant(table := vectorized.subdominant(**given), **given, **DECLARED))
        holds(spec.check_shortest_paths(vectorized.shortest_paths(table**2), table**2, **DECLARED))
        radius = float(np.median(edges[:, 2]))
        holds(spec.check_leader(vectorized.leader(**given, radius=radius), radius, **given, **DECLARED))


@pytest.mark.parametrize("method", ["single", "complete", "average", "ward", "centroid"])
def test_operations_on_classes(method):
    for given in inputs(method, 12):
        merges = vectorized.linkage(method=method, **given)
        n = len(merges) + 1
        k, a, b = n - n // 4, list(range(n // 2)), list(range(n // 2, n))
        holds(spec.check_cut(vectorized.cut(merges, k), merges, k))
        holds(spec.check_cophenetic(vectorized.cophenetic(merges), merges))
        labels = vectorized.linkage_labels(method=method, k=k, **given)
        assert not spec.check_linkage_labels(labels, method, k, **given).failed
        value = vectorized.class_dissimilarity(method=method, a=a, b=b, **given)
        holds(spec.check_class_dissimilarity(value, a, b, method, **given, **DECLARED))


@pytest.mark.parametrize("small", [lloyd.SMALL, 0])
def test_operations_on_points(small, monkeypatch):
    monkeypatch.setattr(lloyd, "SMALL", small)
    for seed, given in enumerate(given for given in inputs("ward", 80) if "points" in given):
        points, weights = given["points"], given.get("weights")
        k = 1 + seed % min(len(points), 5)
        answer = vectorized.kmeans(points, k=k, seed=seed, weights=weights)
        holds(spec.check_kmeans(points, *answer, weights=weights, k=k, **DECLARED))
        centers, labels, inertia = vectorized.kmeans(points, centers=points[:k], weights=weights)
        holds(spec.check_kmeans(points, centers, labels, inertia, weights=weights, starts=points[:k]))
        labels = np.unique(labels, return_inverse=True)[1]
        holds(spec.check_centroids(vectorized.centroids(points, labels, weights), points, labels, weights))
        holds(
            spec.check_inertia(
                vectorized.inertia(points, labels, weights), points, labels, weights, **DECLARED
            )
        )
        for metric in "euclidean", "manhattan":
            holds(spec.check_assign(vectorized.assign(points, centers, metric), points, centers, metric))
            holds(spec.check_distances(vectorized.distances(points, metric), points, metric))


def test_kmeans_on_many_points_takes_the_steps_of_lloyd(monkeypatch):
    monkeypatch.setattr(lloyd, "SMALL", 0)
    points = points_of("normal", 5000, 4)
    reference = KMeans(8, init=points[:8], n_init=1, tol=0, max_iter=1000).fit(points)
    np.testing.assert_array_equal(vectorized.kmeans(points, centers=points[:8])[1], reference.labels_)


def test_counts_and_strong_forms():
    for n, k in [(0, 0), (3, 0), (3, 5), (10, 3), (43, 3), (200, 77)]:
        holds(spec.check_partition_count(vectorized.partition_count(n, k), n, k))
    runs = np.random.default_rng(0).integers(2, size=(3, 20))
    holds(spec.check_strong_forms(vectorized.strong_forms(runs), runs))


def test_one_point_has_an_empty_tree():
    holds(spec.check_linkage(vectorized.linkage([[1.0]], method="ward"), "ward", [[1.0]]))
    holds(spec.check_spanning_tree(vectorized.spanning_tree([[1.0]]), [[1.0]]))


def test_a_table_too_large_for_memory_is_refused_with_its_size():
    with pytest.raises(spec.InputError, match=r"2,000,000×2,000,000 table needs 32,000\.0 GB"):
        vectorized.distances(np.arange(2e6))
