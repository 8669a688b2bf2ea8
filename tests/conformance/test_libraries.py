"""Real libraries, in three languages: a default run finds their known faults, and passes the rest."""

import math
import shutil
import subprocess
import sys
from fractions import Fraction
from importlib import import_module
from statistics import fmean

import kmedoids
import numpy as np
import pytest
from sklearn import cluster
from sklearn.cluster import DBSCAN

from clusterspec.spec import check_dbscan, check_kmedoids
from tests import exact
from tests.conformance.engines import clusterspec, failures, record_of, write
from tests.support import ROOT, require

pytestmark = pytest.mark.slow

R_ENGINE = f"Rscript {ROOT / 'examples/r/engine.R'}"


def status(record, clause):
    return next(result.status for result in record.results if result.clause == clause)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["scipy", "sklearn", "fastcluster"])
def test_linkages_pass_and_exact_arithmetic_confirms_every_failure(name, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    record = record_of(name)
    assert {status(record, f"linkage.{clause}") for clause in ("closest-pair", "height", "precision")} == {
        "pass"
    }
    found = failures(record)
    if name == "scipy":
        assert {"cut.class-count", "spanning_tree.minimal", "shortest_paths.least-sum"} <= found.keys()
        assert "are at 0" in found["spanning_tree.minimal"].diagnosis
        assert "lower than the one before" in found["cut.class-count"].diagnosis
    if name == "sklearn":
        assert {"kmeans.nearest-center", "distances.precision"} <= found.keys()
    for result in found.values():
        assert CONFIRMATIONS[result.operation](name, **result.counterexample.arguments), result


def call(name, operation, **arguments):
    arrays = {key: np.array(value) if isinstance(value, list) else value for key, value in arguments.items()}
    return getattr(import_module(f"clusterspec.engines.adapters.{name}"), operation)(**arrays)


def gap(x, y):
    return exact.squared(map(Fraction, x), map(Fraction, y))


def is_misassigned(points, centers, labels):
    return any(
        gap(x, centers[j]) > min(gap(x, c) for c in centers) for x, j in zip(points, labels, strict=True)
    )


def wrong_distances(name, points, metric):
    table = call(name, "distances", points=points, metric=metric)
    return any(
        abs(Fraction(table[i, j]) ** 2 - gap(x, y)) > gap(x, y) / 10**6
        for i, x in enumerate(points)
        for j, y in enumerate(points)
    )


def wrong_paths(name, dissimilarity):
    table = call(name, "shortest_paths", dissimilarity=dissimilarity)
    return (table > dissimilarity).any()  # the direct step is a path


def wrong_tree(name, dissimilarity):
    edges = call(name, "spanning_tree", dissimilarity=dissimilarity)
    least = min(
        sum(row[2] for row in rows) for rows, _ in exact.Exact("single", table=dissimilarity).tables()
    )
    return len(edges) != len(dissimilarity) - 1 or sum(edge[2] for edge in edges) > least


def wrong_kmeans(name, **arguments):
    centers, labels, *_ = call(name, "kmeans", **arguments)
    return is_misassigned(arguments["points"], centers.tolist(), labels)


def wrong_silhouette(name, points, labels, metric):
    def mean_distance(x, label):
        others = [y for y, each in enumerate(labels) if each == label and y != x]
        return fmean(math.sqrt(gap(points[x], points[y])) for y in others)

    def width(x):
        a, b = mean_distance(x, labels[x]), min(mean_distance(x, each) for each in {*labels} - {labels[x]})
        return (b - a) / (max(a, b) or 1)

    values = call(name, "silhouette", points=points, labels=labels, metric=metric)
    return any(abs(value - width(x)) > 1e-6 for x, value in enumerate(values) if labels.count(labels[x]) > 1)


def wrong_density(name, points, radius, min_points, metric):
    """Its noise is not the true noise, or two core points are wrongly together or apart."""
    labels = call(name, "dbscan", points=points, radius=radius, min_points=min_points, metric=metric)
    near = np.array([[gap(x, y) <= Fraction(radius) ** 2 for y in points] for x in points])
    cores = np.flatnonzero(near.sum(axis=1) >= min_points)
    linked = np.linalg.matrix_power(near[np.ix_(cores, cores)], len(points))
    return ((labels == -1) == near[:, cores].any(axis=1)).any() or (
        linked != (labels[cores, None] == labels[cores])
    ).any()


CONFIRMATIONS = {
    "kmeans_starts": lambda name, **given: (
        len(np.unique(call(name, "kmeans_starts", **given), axis=0)) < given["k"]
    ),
    "silhouette": wrong_silhouette,
    "dbscan": wrong_density,
    "standardize": lambda name, **given: call(name, "standardize", **given).max() < 0.5,  # min-max reaches 1
    "distances": wrong_distances,
    "shortest_paths": wrong_paths,
    "spanning_tree": wrong_tree,
    "cut": lambda name, **given: len(set(call(name, "cut", **given))) != given["k"],
    "linkage_labels": lambda name, **given: len(set(call(name, "linkage_labels", **given))) != given["k"],
    "assign": lambda name, **given: is_misassigned(
        given["points"], given["centers"], call(name, "assign", **given)
    ),
    "kmeans": wrong_kmeans,
}


def test_a_ball_tree_loses_a_neighbor_at_exactly_the_radius():
    points = np.array([[0], [1], [3], [3], [4], [5]])
    labels = DBSCAN(1, min_samples=4, algorithm="ball_tree", leaf_size=2).fit_predict(points)
    assert np.sum(abs(points - points[4]) <= 1) == 4 and labels[4] == -1
    assert check_dbscan(
        labels, 1, 4, points, conventions={"radius_comparison": "<=", "counts_itself": True}
    ).failed


def test_scikit_learn_takes_a_tiny_vector_for_none():
    assert call("sklearn", "distances", points=[[1e-16, 0], [2e-16, 0]], metric="cosine")[0, 1] == 1


def test_scikit_learn_repeats_a_start_and_misassigns_far_from_the_origin():
    _, chosen = cluster.kmeans_plusplus(
        np.array([[210937500.0], [210937499], [210937501]]), 3, random_state=88
    )
    assert len(set(chosen)) < 3
    points = 2.0**30 + np.arange(4)[:, None]
    model = cluster.MiniBatchKMeans(4, init=points, n_init=1, random_state=0).fit(points)
    assert is_misassigned(points, model.cluster_centers_, model.labels_)


def test_bisecting_into_one_cluster_ignores_the_weights():
    models = (
        kind(1).fit([[0.0], [1.0]], sample_weight=[1, 3])
        for kind in (cluster.BisectingKMeans, cluster.KMeans)
    )
    assert [model.cluster_centers_.item() for model in models] == [0.5, 0.75]


def test_the_kmedoids_package_stops_after_a_swap_that_gains_only_by_rounding():
    points = np.array([0.2, 0.5, 0.7, 0.8])
    table = abs(points[:, None] - points)
    found = kmedoids.fastpam1(table, np.array([1, 3]))
    assert found.medoids.tolist() == [0, 3] and table[[0, 2]].min(axis=0).sum() < found.loss - 0.09
    verdict = check_kmedoids(
        (found.medoids, found.labels), 2, points, conventions={"kmedoids_algorithm": "pam"}
    )
    assert verdict.failed


def test_pam_in_r_cannot_tell_tiny_dissimilarities_apart():
    require("Rscript")
    script = "for (scale in c(1, 1e-17)) cat(cluster::pam(dist(c(0, 1, 2) * scale), 1)$id.med - 1, '')"
    printed = subprocess.run(["Rscript", "-e", script], check=True, capture_output=True, text=True).stdout
    assert printed.split() == ["1", "2"]
    assert check_kmedoids(([2], [0, 0, 0]), 1, [0, 1e-17, 2e-17]).failed


def test_r_passes_with_ward_d2_and_fails_with_ward_d():
    require("Rscript")
    record = record_of(commands=[R_ENGINE])
    assert failures(record) == {}
    assert {status(record, id) for id in ("linkage.height", "cut.first-merges", "kmeans.inertia")} == {"pass"}
    height = failures(record_of(commands=[f"{R_ENGINE} ward.D"], patterns=("linkage",)))["linkage.height"]
    assert "unsquared distances" in height.diagnosis
    assert [method for method, status in height.methods.items() if status == "fail"] == ["ward"]


def test_node_passes(tmp_path):
    require("npm")
    shutil.copytree(ROOT / "examples/node", tmp_path, dirs_exist_ok=True)
    subprocess.run(
        ["npm", "install", "--no-audit", "--no-fund"], cwd=tmp_path, check=True, capture_output=True
    )
    output = clusterspec("run", "--command", f"node {tmp_path / 'engine.js'}")
    assert "8 clauses hold" in output and "ml-hclust 4" in output


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("print('{\"protocol\": 2}')", "it speaks protocol 2"),
        ("print('{\"protocol\": 1}')", "operations is not valid"),
        ("import sys; sys.exit('no such package')", "ended with status 1: no such package"),
    ],
)
def test_a_command_that_breaks_the_protocol_is_told_how(tmp_path, script, said):
    assert said in clusterspec(
        "run", "--command", f"{sys.executable} {write(tmp_path / 'e.py', script)}", status=1
    )
