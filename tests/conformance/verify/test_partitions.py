import numpy as np
import pytest
from sklearn.cluster import DBSCAN

from clusterspec.conformance.verify import kmedoids
from tests.conformance import commands

call = commands.call

LINE = "name,x\nA,0\nB,1\nC,2\nD,10\nE,11\nF,12\nG,30\n"
DENSE = "verify dbscan d.csv l.csv --radius 1 --min-points 3"


@pytest.mark.parametrize("metric", ["euclidean", "chebyshev", "cosine"])
def test_the_labels_of_scikit_learn_pass_until_one_is_changed(call, metric):
    points = np.random.default_rng(0).normal(size=(120, 3))
    radius = 0.03 if metric == "cosine" else 0.6
    model = DBSCAN(radius, min_samples=4, metric=metric).fit(points)
    np.save("d.npy", points)
    np.save("l.npy", model.labels_)
    line = f"verify dbscan d.npy l.npy --radius {radius} --min-points 4 --metric {metric}"
    assert f"noise ({(model.labels_ == -1).sum()})" in call(line)
    model.labels_[model.core_sample_indices_[0]] = -1
    np.save("l.npy", model.labels_)
    assert "FAIL" in call(f"{line} --html page.html", 1)


@pytest.mark.parametrize(
    "labels",
    [
        "0 0 0 1 1 1 -1",
        "[1] 1 1 1 2 2 2 0",
        "a a a b b b Noise",
        "{A, B, C} {D, E, F}",
        "C1 = {A, B, C}\nC2 = {D, E, F}\nnoise = {G}",
        "1: A B C\n2: D E F\nbruit: G",
    ],
)
def test_noise_as_people_and_programs_write_it(call, labels):
    assert "clusters (2) and these points of noise (1)" in call(DENSE, d=LINE, l=labels)


def test_what_dbscan_says_of_labels_that_hold_in_another_way(call):
    assert "dbscan.noise" in call(f"{DENSE} --noise -1", 1, d=LINE, l="1 1 1 2 2 2 0")
    assert "exactly the radius" in call("verify dbscan d.csv l.csv --radius 1 --min-points 2", l="-1 " * 7)
    assert "6 labels for 7 points" in call(DENSE, 1, l="0 0 0 1 1 1")


@pytest.mark.parametrize(
    ("options", "labels", "status", "said"),
    [
        ("", "1 1 1 2 2 2 3", 0, "medoids {B, E, G}"),
        ("--pam -k 3", "{A, B, C} {D, E, F} {G}", 0, "medoids {B, E, G}"),
        ("", "1 1 2 2 2 2 3", 1, "kmedoids.nearest-medoid: point C"),
        ("--medoids A,E,G", "1 1 1 2 2 2 3", 1, "kmedoids.best-medoid"),
        ("--medoids A,B,G", "1 1 1 2 2 2 3", 2, "one point of each"),
        ("-k 2", "1 1 1 2 2 2 3", 1, "kmedoids.well-formed"),
        ("", "1 2 2 3 3 3 3", 0, "PASS"),
        ("--pam", "1 2 2 3 3 3 3", 1, "kmedoids.no-better-swap"),
    ],
)
def test_k_medoids(call, options, labels, status, said):
    assert said in call(f"verify kmedoids d.csv l.csv {options}", status, d=LINE, l=labels)


def test_every_choice_among_equally_good_medoids_is_tried(call, monkeypatch):
    files = {"d": "name,x\nA,0\nB,4\nC,6\nD,7", "l": "1 1 2 2"}
    assert "medoids {B, C}" in call("verify kmedoids d.csv l.csv", **files)
    monkeypatch.setattr(kmedoids, "MOST_CHOICES", 1)
    assert "UNDECIDED" in call("verify kmedoids d.csv l.csv", 2)


def test_the_mistake_behind_wrong_dbscan_labels_is_named(call):
    points = np.random.default_rng(0).normal(size=(80, 2))
    np.save("d.npy", points)
    np.save("l.npy", DBSCAN(0.2**0.5, min_samples=4).fit(points).labels_)
    assert "squared distances" in call("verify dbscan d.npy l.npy --radius 0.2 --min-points 4", 1)


def test_a_set_with_a_title_of_words_may_be_the_noise(call):
    call(DENSE, d=LINE, l="Classe 1 : A, B et C\nClasse 2 : D, E, F\nPoints aberrants : G")
    answer = "Classe 1 : A, B, C\nClasse 2 : D, E, F\nReste : G"
    assert "--noise 'reste'" in call(DENSE, 2, d=LINE, l=answer)
    call(f"{DENSE} --noise Reste", d=LINE, l=answer)
    call(f"{DENSE} --noise none", 1, d=LINE, l=answer)


def test_points_on_a_line_may_be_listed_by_their_values(call):
    line = "verify kmeans d.csv l.csv"
    assert "written as its value" in call(line, d="2\n30\n4\n25\n", l="{2, 4} {25, 30}")
    call(line, 1, d="2\n30\n4\n25\n", l="{2, 30} {25, 4}")
    assert "by their values, or by their rows" in call(line, 2, d="1\n2\n4\n5\n3\n", l="{1,2,3} {4,5}")


def test_labels_beside_the_points_in_another_order_follow_their_points(call):
    data, answer = "x,y\n0,0\n9,9\n1,0\n8,9\n", "x,y,cluster\n0,0,{}\n1,0,{}\n9,9,{}\n8,9,{}\n"
    assert "by their coordinates" in call("verify kmeans d.csv l.csv", d=data, l=answer.format(0, 0, 1, 1))
    call("verify kmeans d.csv l.csv", 1, d=data, l=answer.format(0, 1, 1, 1))


@pytest.mark.parametrize(("medoid", "status"), [("B", 0), ("A", 1)])
def test_labels_that_name_points_are_the_medoids(call, medoid, status):
    labels = "\n".join([medoid] * 3 + ["E"] * 3 + ["G"])
    call("verify kmedoids d.csv l.csv", status, d=LINE, l=labels)
