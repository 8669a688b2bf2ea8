"""Exactly the partitions of least inertia are accepted, whichever search the input takes."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from clusterspec.engines import naive, vectorized
from clusterspec.spec import InputError, check_best_partition
from clusterspec.spec.core.space import Space
from clusterspec.spec.fast import least_partition
from clusterspec.spec.inertia import inertia_of
from tests.spec.small_inputs import labels_of

GRID = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (3, 2)]


def exact_inertia(points, weights, clusters):
    return sum(
        Fraction(
            int(weights[x] * weights[y] * ((points[x] - points[y]) ** 2).sum()),
            2 * sum(weights[members]).item(),
        )
        for members in clusters
        for x, y in product(members, repeat=2)
    )


def assert_exactly_the_best_hold(points, weights):
    n = len(points)
    for k in range(1, n + 1):
        partitions = [each for count in range(1, k + 1) for each in naive.partitions(n, count)]
        inertias = [exact_inertia(points, weights, each) for each in partitions]
        for clusters, inertia in zip(partitions, inertias, strict=True):
            verdict = check_best_partition(labels_of(clusters), points, k, weights)
            assert verdict.status == ("pass" if inertia == min(inertias) else "fail"), (points, k, clusters)


@pytest.mark.slow
@pytest.mark.parametrize("places", [[(0,), (1,), (2,), (4,)], GRID[:2] + GRID[-3:]], ids=["line", "plane"])
def test_every_partition_of_every_four_points(places):
    for points in combinations_with_replacement(places, 4):
        assert_exactly_the_best_hold(np.array(points), np.ones(4, dtype=int))


@pytest.mark.slow
@pytest.mark.parametrize("columns", [1, 2])
def test_every_partition_of_six_weighted_points(columns):
    random = np.random.default_rng(columns)
    for offset in 0, 10**6:
        assert_exactly_the_best_hold(random.integers(0, 5, (6, columns)) + offset, random.integers(1, 4, 6))


@pytest.mark.parametrize(
    ("n", "columns", "k"), [(200, 1, 2), (200, 1, 17), (40, 1, 39), (10, 2, 3), (10, 5, 6)]
)
def test_the_search_agrees_with_another_algorithm(n, columns, k):
    random = np.random.default_rng(n + k)
    points, weights = random.normal(size=(n, columns)), random.random(n) + 0.01
    space, labels = Space(points, weights=weights), vectorized.best_partition(points, k, weights)
    found = least_partition.least_partition(space, k)
    assert found.is_proven and check_best_partition(labels, points, k, weights)
    assert inertia_of(space, found.labels).within == pytest.approx(inertia_of(space, labels).within)


def test_an_optimal_library_holds_on_a_long_line_and_one_point_moved_fails():
    ckwrap = pytest.importorskip("ckwrap")
    points = np.sort(np.random.default_rng(0).normal(size=20_000))
    labels = np.array(ckwrap.ckmeans(points, 5).labels)
    assert check_best_partition(labels, points, 5)
    labels[np.flatnonzero(np.diff(labels))[0] - 20] += 1
    assert check_best_partition(labels, points, 5).failed


def test_separated_clusters_are_proven_best_far_beyond_enumeration():
    labels = np.arange(300) % 3
    assert check_best_partition(
        labels, np.random.default_rng(0).normal(size=(300, 3)) + 99 * np.eye(3)[labels], 3
    )


@pytest.mark.parametrize("limit", [{"MOST_WORK": 1}, {"MOST_SEARCHED": 2}])
def test_a_cloud_too_large_to_search_is_refuted_or_undecided(limit, monkeypatch):
    points = np.random.default_rng(0).normal(size=(10, 2))
    best = vectorized.best_partition(points, 3)
    monkeypatch.setattr(least_partition, *limit.popitem())
    assert check_best_partition(best, points, 3).undecided
    assert check_best_partition(np.roll(best, 1), points, 3).failed


def test_the_witness_gives_a_cluster_of_a_better_partition():
    witness = check_best_partition([0, 0, 1, 2], [0, 4, 7, 99], 3).witness
    assert (witness.got, witness.required) == (2, 1.125) and str(witness).endswith("the cluster {0}")


@pytest.mark.parametrize("k", [0, 4, 1.5])
def test_an_impossible_k_is_an_error(k):
    with pytest.raises(InputError, match="k must be"):
        check_best_partition([0, 0, 1], [0, 1, 3], k)
