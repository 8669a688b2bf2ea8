"""Mini-batch and bisecting k-means promise less than a fixed point, but not nothing."""

import numpy as np
import pytest
from sklearn.cluster import BisectingKMeans

from clusterspec.engines import vectorized
from clusterspec.spec import check_kmeans, kmeans

MINI_BATCH, BISECTING = ({"kmeans_algorithm": name} for name in ("mini-batch", "bisecting"))


def test_a_mini_batch_center_need_not_be_a_mean_but_must_be_nearest_and_among_the_points():
    points, labels = [0, 2, 8, 10], [0, 0, 1, 1]
    assert check_kmeans(points, [0, 9.5], labels, 6.5, conventions=MINI_BATCH)
    assert check_kmeans(points, [0, 9.5], labels, 4, conventions=MINI_BATCH).clause is kmeans.INERTIA
    assert check_kmeans(points, [0, 3], labels, conventions=MINI_BATCH).clause is kmeans.NEAREST
    assert check_kmeans(points, [0, 11], labels, conventions=MINI_BATCH).clause is kmeans.MEAN
    assert check_kmeans(points, [0, 11], labels, starts=[0, 12], conventions=MINI_BATCH)


def test_a_point_of_a_bisection_may_be_nearer_to_a_center_across_an_earlier_split():
    answer = [0, 0, 0, 6, 9, 20], [1.5, 9, 20], [0, 0, 0, 0, 1, 2]
    assert check_kmeans(*answer, conventions=BISECTING) and check_kmeans(*answer).failed


def test_each_split_of_a_bisection_is_a_fixed_point():
    assert check_kmeans([0, 1, 9], [0, 5], [0, 1, 1], conventions=BISECTING).clause is kmeans.NEAREST
    assert check_kmeans([0, 1, 9], [0, 9], [0, 0, 1], conventions=BISECTING).clause is kmeans.MEAN
    nested = [0, 1, 5, 9, 10], [0.5, 5, 9.5], [0, 0, 1, 2, 2]
    assert check_kmeans(*nested, conventions=BISECTING)
    assert check_kmeans([0, 1, 9, 10, 50], [4.5, 5.5, 50], [0, 1, 0, 1, 2], conventions=BISECTING).failed


@pytest.mark.parametrize("k", [2, 5, 20])
def test_the_splits_of_scikit_learn_are_found(k):
    points = np.random.default_rng(k).normal(size=(400, 2))
    model = BisectingKMeans(k, tol=0, random_state=0).fit(points)
    answer = points, model.cluster_centers_, model.labels_, model.inertia_
    assert check_kmeans(*answer, conventions=BISECTING)


@pytest.mark.parametrize(("k", "status"), [(8, "fail"), (20, "undecided")])
def test_a_plain_fixed_point_is_no_bisection_and_that_is_proven_for_few_clusters(k, status):
    points = np.random.default_rng(k).normal(size=(400, 2))
    assert (
        check_kmeans(points, *vectorized.kmeans(points, k=k, seed=0), conventions=BISECTING).status == status
    )
