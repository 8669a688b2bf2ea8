"""Classes and instances that follow scikit-learn's conventions, run as engines."""

import subprocess
import sys

import pytest
from sklearn.cluster import DBSCAN

from clusterspec.conformance.testing import conformance_tests
from tests.conformance.engines import failures, record_of, write

pytestmark = pytest.mark.slow

LOOKALIKE = """
    import numpy as np

    class Mine:
        def __init__(self, n_clusters, max_iter=1000, random_state=None):
            self.n_clusters, self.max_iter, self.random_state = n_clusters, max_iter, random_state

        def fit(self, X):
            random = np.random.default_rng(self.random_state)
            centers = random.choice(np.unique(X, axis=0), self.n_clusters, False)
            for _ in range(self.max_iter):
                labels, before = ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1), centers.copy()
                for j in np.unique(labels):
                    centers[j] = np.mean(X[labels == j], axis=0)
                if np.array_equal(before, centers):
                    break
            self.cluster_centers_, self.labels_ = centers, labels[:, None]
"""


def held(record):
    return {result.clause for result in record.results if result.status == "pass"}


def test_kmeans_passes_with_its_default_tolerance():
    record = record_of("sklearn.cluster:KMeans")
    assert failures(record) == {} and {"kmeans.center-is-mean", "kmeans.inertia"} <= held(record)
    assert {"relative_threshold", "max_iterations"} <= {each.name for each in record.engines[0].conventions}


def test_any_class_with_the_same_parameters_is_judged(tmp_path):
    right = record_of(f"{write(tmp_path / 'right.py', LOOKALIKE)}:Mine")
    assert failures(right) == {} and "kmeans.center-is-mean" in held(right)
    wrong = write(tmp_path / "wrong.py", LOOKALIKE.replace("np.mean", "np.median"))
    example = failures(record_of(f"{wrong}:Mine"))["kmeans.center-is-mean"].counterexample
    assert "array(" in subprocess.check_output([sys.executable, "-c", example.snippet], text=True)


test_an_installed_class_is_tested_as_it_is_imported = conformance_tests(DBSCAN, "dbscan.core")


def test_an_instance_is_tried_with_its_own_linkage_and_metric(tmp_path):
    source = (
        "from sklearn.cluster import AgglomerativeClustering as A\nmodel = A(linkage='average', metric='l1')"
    )
    record = record_of(f"{write(tmp_path / 'mine.py', source)}:model", patterns=("linkage.height",))
    [result] = record.results
    assert [method for method, status in result.methods.items() if status == "pass"] == ["average"]


@pytest.mark.parametrize(
    ("engine", "words"),
    [("sklearn.cluster:OPTICS", "max_eps"), ("sklearn.cluster:MeanShift", "lacks the parameters")],
)
def test_what_cannot_be_judged_is_named_and_is_no_pass(engine, words):
    record = record_of(engine)
    assert words in failures(record)["engine.loads"].message and not held(record)
