"""Fitted estimators hold as they come, fail once spoiled, and name what cannot be judged."""

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, cityblock
from sklearn import cluster
from sklearn.base import clone
from sklearn.mixture import BayesianGaussianMixture, GaussianMixture

from clusterspec.conformance.testing import check_fitted
from clusterspec.spec import InputError

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

RANDOM = np.random.default_rng(0)
POINTS = RANDOM.normal(size=(300, 2)) + 3 * RANDOM.integers(0, 2, (300, 2))
MODELS = [
    cluster.KMeans(5, random_state=0),
    cluster.KMeans(5, max_iter=2, random_state=0),
    cluster.KMeans(5, init=POINTS[:5], algorithm="elkan"),
    cluster.KMeans(5, init=POINTS[:5], max_iter=2),
    cluster.MiniBatchKMeans(5, batch_size=32, random_state=0),
    cluster.BisectingKMeans(5, random_state=0),
    cluster.AgglomerativeClustering(4),
    cluster.AgglomerativeClustering(4, compute_distances=True),
    cluster.AgglomerativeClustering(None, linkage="average", metric="cosine", distance_threshold=0.2),
    cluster.AgglomerativeClustering(3, linkage="single", metric="l1"),
    cluster.DBSCAN(0.4),
    cluster.DBSCAN(0.5, metric="minkowski", p=1),
    GaussianMixture(3, random_state=0),
    GaussianMixture(3, max_iter=1, reg_covar=0.1, init_params="random", random_state=0),
]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
@pytest.mark.parametrize("number", [np.float64, np.float32])
def test_a_model_holds_on_its_own_points_and_fails_on_others(model, number):
    points = POINTS.astype(number)
    model = clone(model).fit(points)
    assert check_fitted(model, points)
    assert check_fitted(model, points[::-1] * number(1.5)).failed


@pytest.mark.parametrize(
    ("model", "attribute", "spoil", "clause"),
    [
        (MODELS[0], "inertia_", lambda value: value * 1.2, "kmeans.inertia"),
        (MODELS[4], "labels_", lambda labels: (labels + 1) % 5, "kmeans.nearest-center"),
        (MODELS[6], "labels_", lambda labels: np.roll(labels, 1), "cut.first-merges"),
        (MODELS[6], "linkage", lambda name: "complete", "linkage.closest-pair"),
        (MODELS[7], "distances_", np.square, "linkage.height"),
        (MODELS[8], "distance_threshold", lambda height: 9, "cut_at_height.below"),
        (MODELS[10], "min_samples", lambda count: 2, "dbscan.core"),
        (MODELS[12], "covariances_", lambda tables: 2 * tables, "mixture.covariance"),
    ],
)
def test_a_spoiled_model_fails_the_clause(model, attribute, spoil, clause):
    model = clone(model).fit(POINTS)
    setattr(model, attribute, spoil(getattr(model, attribute)))
    assert check_fitted(model, POINTS).clause.id == clause


def test_a_run_that_says_it_settled_is_not_excused_by_its_cap():
    model = clone(MODELS[1]).fit(POINTS)
    model.max_iter = 300
    assert check_fitted(model, POINTS).failed


def test_heights_that_a_model_does_not_give_are_not_said_to_hold():
    verdict = check_fitted(clone(MODELS[6]).fit(POINTS), POINTS)
    assert "linkage.height" not in [part.clause.id for part in verdict.parts]


def test_sparse_points_weights_a_table_a_function_and_a_column_of_labels():
    rows, weights, table = sparse.csr_matrix(POINTS), RANDOM.integers(1, 9, 300), cdist(POINTS, POINTS)
    model = clone(MODELS[0]).fit(rows, sample_weight=weights)
    model.labels_ = model.labels_[:, None]
    assert check_fitted(model, rows, weights) and not check_fitted(model, rows)
    assert check_fitted(cluster.DBSCAN(0.4, metric="precomputed").fit(table), table)
    assert check_fitted(cluster.DBSCAN(0.9, metric=cityblock).fit(POINTS[:30]), POINTS[:30].tolist())


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (cluster.AgglomerativeClustering(connectivity=np.ones((30, 30))), "connectivity"),
        (cluster.DBSCAN(metric="minkowski", p=3), "metric='minkowski'"),
        (cluster.DBSCAN(metric="seuclidean", metric_params={"V": [1, 2]}), "metric_params"),
        (cluster.MiniBatchKMeans(compute_labels=False), "compute_labels"),
        (cluster.OPTICS(), "max_eps"),
        (GaussianMixture(covariance_type="diag"), "covariance_type"),
        (BayesianGaussianMixture(), "weight_concentration_prior"),
    ],
    ids=str,
)
def test_a_parameter_that_cannot_be_judged_is_named_and_is_no_pass(model, name):
    verdict = check_fitted(model.fit(POINTS[:30]), POINTS[:30])
    assert verdict.undecided and name in str(verdict.witness)


def test_weights_are_not_ignored_where_they_cannot_be_judged():
    assert "sample_weight" in repr(check_fitted(cluster.DBSCAN().fit(POINTS), POINTS, np.ones(300)))


@pytest.mark.parametrize("model", [cluster.KMeans(), cluster.KMeans, cluster.MeanShift(), "KMeans"])
def test_anything_but_a_fitted_estimator_of_a_known_kind_is_an_error(model):
    with pytest.raises(InputError, match="fit"):
        check_fitted(model, POINTS)
