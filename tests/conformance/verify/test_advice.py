import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans

from tests.conformance import commands

call = commands.call

POINTS = np.random.default_rng(0).normal(size=(20, 3)) * [1, 10, 100]
SCALED = {
    "z-score": POINTS / POINTS.std(axis=0),
    "z-score-sample": POINTS / POINTS.std(axis=0, ddof=1),
    "min-max": POINTS / np.ptp(POINTS, axis=0),
}


def verdict(call, data, merges, options, status, digits="%.18e"):
    np.save("d.npy", data)
    np.savetxt("m.txt", merges, fmt=digits)
    return call(f"verify linkage d.npy m.txt {options}", status)


@pytest.mark.parametrize("scaling", SCALED)
def test_scaled_columns_are_named_with_the_option_that_allows_them(call, scaling):
    merges = linkage(SCALED[scaling], "ward")
    output = verdict(call, POINTS, merges, "-m ward", 1, "%.3f")
    assert f"With --standardize {scaling}, it is valid" in output and "rescales each column" in output
    assert "PASS" in verdict(call, POINTS, merges, f"-m ward --standardize {scaling}", 0)


def test_scaled_columns_behind_labels(call):
    np.save("d.npy", POINTS)
    np.save("l.npy", KMeans(3, tol=0, random_state=0).fit(SCALED["z-score"]).labels_)
    output = call("verify kmeans d.npy l.npy", 1)
    assert "With --standardize z-score, it is valid" in output and "rescales each column" in output
    assert "z-scores" in call("verify kmeans d.npy l.npy --standardize z-score")
    assert "z-scores" in call("solve d.npy -m single --standardize z-score")


@pytest.mark.parametrize("options", ["-m average", ""])
def test_a_square_table_taken_for_points(call, options):
    table = squareform(pdist(POINTS))
    assert "for points" in verdict(call, table, linkage(pdist(table), "average"), options, 1, "%.2f")


@pytest.mark.parametrize("digits", ["%.18e", "%.2f"])
def test_the_ward_d_of_r_on_unsquared_distances(call, digits):
    merges = linkage(np.sqrt(pdist(POINTS)), "ward")
    merges[:, 2] **= 2
    assert "unsquared" in verdict(call, POINTS, merges, "-m ward.D", 1, digits)


@pytest.mark.parametrize("metric", ["cityblock", "sqeuclidean", "chebyshev", "cosine", "correlation"])
def test_every_metric_is_taken_and_recognized(call, metric):
    merges = linkage(POINTS, "average", metric)
    assert "PASS" in verdict(call, POINTS, merges, f"-m average --metric {metric}", 0)
    assert "With --metric" in verdict(call, POINTS, merges, "-m average", 1)


def test_no_mistake_is_named_for_a_dendrogram_of_other_points(call):
    merges = linkage(np.random.default_rng(1).random((20, 2)), "average")
    assert "mistake" not in verdict(call, POINTS, merges, "-m average", 1)


def test_no_mistake_is_named_that_would_give_other_heights(call):
    table = "0\n9 0\n3 7 0\n6 5 9 0\n11 10 2 8 0\n"
    merges = "3 + 5 : 2\n2 + 4 : 5\n1 + {3,5} : 77\n{1,3,5} + {2,4} : 99\n"
    assert "A mistake" not in call("verify linkage d.csv m.csv --method single", 1, d=table, m=merges)
