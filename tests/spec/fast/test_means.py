"""The centers of all the clusters at once are those of the definition, in one block or in many."""

import numpy as np
import pytest

from clusterspec.spec.fast import tuning
from clusterspec.spec.fast.means import gaps_to_centers, means
from clusterspec.spec.inertia import center_of_gravity


@pytest.mark.parametrize("block", [8, 100, tuning.BLOCK])
def test_each_mean_is_the_center_of_gravity_of_its_cluster(block, monkeypatch):
    monkeypatch.setattr(tuning, "BLOCK", block)
    random = np.random.default_rng(0)
    points, labels, weights = random.normal(size=(90, 3)), random.integers(0, 4, 90), random.random(90)
    required = np.array([center_of_gravity(points[labels == j], weights[labels == j]) for j in range(4)])
    np.testing.assert_allclose(means(points, labels, weights, 4), required)
    gaps = np.linalg.norm(points - required[labels], axis=1)
    np.testing.assert_allclose(gaps_to_centers(points, required, labels), gaps)
