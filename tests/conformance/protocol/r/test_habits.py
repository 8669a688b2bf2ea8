"""Engines in R, which have no protocol code."""

import json
import subprocess

import numpy as np
import pytest

from clusterspec.conformance.protocol.child import Subprocess
from clusterspec.conformance.protocol.connection import Connection, Request
from clusterspec.conformance.protocol.r.habits import RConnection, engine_command, literal
from clusterspec.engines import naive
from tests.support import ROOT, command, require

POINTS = np.array([[0.0], [1.0], [5.0]])
TREE = [[0, 1, 1, 2], [2, 3, 4, 3]]


@pytest.fixture
def engine(tmp_path):
    require("Rscript")

    def write(source):
        (tmp_path / "engine.R").write_text(source, encoding="utf-8")
        return str(tmp_path / "engine.R")

    return write


def answers(file, requests, kind=RConnection):
    with kind(lambda: Subprocess(engine_command(file)), is_ours=False) as connection:
        return [
            reply.answer if reply.kind == "answer" else reply.message
            for reply in connection.ask(requests, 30)
        ]


def test_values_come_back_as_they_went(engine):
    values = [
        [0.1, 1e-300, -2.5e17],
        [[1, 2, 3]],
        [[1], [2]],
        np.arange(12).reshape(2, 3, 2).tolist(),
        {"text": 'a "[{:" \\ é 😀', "nothing": None, "flags": [True, False], "ragged": [[1, 2], [3, 4, 5]]},
        [],
        float("inf"),
    ]
    file = engine("echo <- function(x) { print('{\"id\": 0}'); sink(); x }\nlist <- c <- paste0 <- NULL")
    assert answers(file, [Request("echo", {"x": value}) for value in values], Connection) == values


FORMS = [
    ("linkage", "hclust(dist(points), 'single')", TREE),
    ("linkage", "as.dendrogram(hclust(dist(points), 'single'))", TREE),
    ("linkage", "list(height = c(1, 4), merge = rbind(c(-1, -2), c(-3, 1)))", TREE),
    ("linkage", "data.frame(a = c(1, 3), b = c(2, 4), h = c(1, 4), size = 2:3)", TREE),
    ("linkage", "rbind(c(-1, -2, 1), c(-3, 1, 4))", TREE),
    ("linkage_labels", "factor(c('x', 'x', 'y'))", ["x", "x", "y"]),
    ("linkage_labels", "c(a = 2, b = 2, c = 1)", [2, 2, 1]),
    ("linkage_labels", "list(3, c(2, 1))", [2, 2, 1]),
    ("linkage_labels", "cbind(c(1, 1, 2))", [1, 1, 2]),
    ("spanning_tree", "data.frame(from = 1:2, to = 2:3)", [[0, 1], [1, 2]]),
    ("distances", "dist(points)", [[0, 1, 5], [1, 0, 4], [5, 4, 0]]),
    ("class_dissimilarity", "crossprod(points)", 26),
    ("centroids", "c(0.5, 5)", [[0.5], [5]]),
    ("inertia", "c(total = 3, inter = 2, intra = 1)", [1, 2, 3]),
    ("inertia", "stats::kmeans(rbind(0, 2, 7), rbind(0, 7))", [2, 24, 26]),
    ("kmeans", "stats::kmeans(points, rbind(0, 5))", [[[0.5], [5]], [1, 1, 2], 0.5]),
    (
        "kmeans",
        "list(classes = c(1, 1, 2), iter = 7, centres = rbind(0.5, 5))",
        [[[0.5], [5]], [1, 1, 2], None],
    ),
    ("kmeans", "list(c(1, 1, 2), rbind(0.5, 5))", [[[0.5], [5]], [1, 1, 2]]),
]


def test_answers_take_the_usual_forms_of_r(engine):
    file = engine("\n".join(f"{name} <- function(points, form) eval(str2lang(form))" for name, _, _ in FORMS))
    requests = [Request(name, {"points": POINTS, "form": form}) for name, form, _ in FORMS]
    assert answers(file, requests) == [meaning for _, _, meaning in FORMS]


def test_indices_are_given_from_one(engine):
    file = engine(
        "class_dissimilarity <- function(points, a, b) points[a, ] + sum(points[b, ])\n"
        "centroids <- function(points, labels) points[labels == 1, ]\n"
        "cut <- function(merges, k) { plot(merges); cutree(merges, k) }"
    )
    requests = [
        Request("class_dissimilarity", {"points": POINTS, "a": [0], "b": [1, 2]}),
        Request("centroids", {"points": POINTS, "labels": np.array([1, 1, 0])}),
        Request("cut", {"merges": np.array(TREE, dtype=float), "k": 2}),
    ]
    assert answers(file, requests) == [6, [[5]], [1, 1, 2]]


def test_a_literal_is_the_value():
    table = np.arange(12.0).reshape(2, 3, 2)
    script = f"x <- {literal({'class': 'box', 'table': table})}; cat(class(x), x$table[2, 3, 1])"
    assert subprocess.check_output([require("Rscript"), "-e", script], text=True) == "box 10"


@pytest.mark.slow
def test_the_example_passes():
    require("Rscript")
    output = command("run", ROOT / "examples/r/functions.R", "-k", "cut", "-k", "kmeans", "-k", "centroids")
    assert "kmeans.nearest-center" in output


@pytest.mark.slow
def test_a_failure_comes_with_lines_of_r_that_make_it_again(engine, tmp_path):
    file = engine("centroids <- function(points, labels) rowsum(points, labels)")
    command("run", file, "-k", "centroids", "--json", tmp_path / "report.json", status=1)
    results = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["results"]
    snippet = next(each["counterexample"]["snippet"] for each in results if each.get("counterexample"))
    assert "[,1]" in subprocess.check_output(["Rscript", "-e", snippet], text=True)


def test_an_error_gives_its_line(engine):
    file = engine("centroids <- function(points, labels) {\n  points\n  absent + 1\n}")
    request = Request("centroids", {"points": POINTS, "labels": np.array([0, 0, 0])})
    assert answers(file, [request]) == ["Error: object 'absent' not found (engine.R, line 3)"]


def test_the_table_of_a_large_dendrogram_is_not_too_large_an_answer(engine):
    merges = naive.linkage(np.arange(55) ** 2)
    file = engine("cophenetic <- function(merges) as.matrix(stats::cophenetic(merges))")
    assert answers(file, [Request("cophenetic", {"merges": merges})]) == [naive.cophenetic(merges).tolist()]
