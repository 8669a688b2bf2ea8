import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from clusterspec.engines import naive, vectorized
from clusterspec.spec import InputError, check_silhouette
from clusterspec.spec.beyond.silhouette import silhouettes
from clusterspec.spec.core.metric import metrics
from clusterspec.spec.core.space import Space
from tests.spec.scan_paths import scan_path


def test_the_values_or_their_mean():
    values, question = [3 / 4, 2 / 3, 0], {"labels": [0, 0, 1], "points": [0, 1, 4]}
    assert check_silhouette(values, **question) and check_silhouette(np.mean(values), **question)
    assert check_silhouette(np.mean(values[:2]), **question).witness.required == pytest.approx(17 / 36)
    assert check_silhouette([3 / 4, 2 / 3, 1], **question).witness.point == 2


def test_equal_points_in_two_clusters_have_0():
    assert check_silhouette([0] * 4, [0, 0, 1, 1], [7] * 4)
    assert check_silhouette([1] * 4, [0, 0, 1, 1], dissimilarity=np.zeros((4, 4))).failed


def test_a_value_that_rounding_hides_is_undecided():
    points = 1 + np.spacing(1.0) * np.array([0, 1, 5, 6])
    assert check_silhouette([0.5] * 4, [0, 0, 1, 1], points).undecided


def test_one_cluster_has_no_silhouette():
    with pytest.raises(InputError, match="two clusters"):
        check_silhouette(0, [0, 0], [0, 1])


@pytest.mark.parametrize("metric", [*metrics().by_name, "table"])
@pytest.mark.parametrize("k", [2, 7, 24])
def test_the_scan_gives_the_plain_values(metric, k):
    rng = np.random.default_rng(k)
    points = np.column_stack([rng.integers(3, size=(25, 4)) / 10, np.full(25, 0.5)])
    space = (
        Space(dissimilarity=naive.distances(points)) if metric == "table" else Space(points, metric=metric)
    )
    labels = rng.permutation(np.arange(25) % k)
    plain = silhouettes(space, labels)
    with scan_path("blocked", BLOCK=32):
        assert silhouettes(space, labels) == pytest.approx(plain, abs=1e-11)


@pytest.mark.parametrize("offset", [0, 2.0**30])
@pytest.mark.parametrize("k", [3, 400])
def test_a_large_cloud_with_duplicates(offset, k):
    rng = np.random.default_rng(0)
    points, labels = rng.integers(30, size=(1200, 2)).astype(float), rng.integers(k, size=1200)
    values = silhouette_samples(points, labels)
    assert vectorized.silhouette(points + offset, labels=labels) == pytest.approx(values, abs=1e-11)
    assert check_silhouette(values, labels, points + offset)
    values[700] += 0.02
    assert check_silhouette(values, labels, points + offset).witness.point == 700
