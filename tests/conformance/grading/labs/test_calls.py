"""A lab's own shapes and rules: each right function earns all the marks, and its wrong twin does not."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest

from tests.conformance.grading.lab import edited, feedback

MEANS = """
def means(X, labels):
    return np.array([X[labels == j].mean(0) for j in np.unique(labels)])
def lloyd(X, centers):
    for _ in range(30):
        labels = ((X[:, None] - centers) ** 2).sum(2).argmin(1)
        centers = means(X, labels)
    return centers, labels
"""
SINGLE = """
def f(X):
    left, rows = {i: [i] for i in range(len(X))}, []
    while len(left) > 1:
        gap = lambda a, b: min(np.sqrt(((X[i] - X[j]) ** 2).sum()) for i in left[a] for j in left[b])
        pairs = [(a, b) for a in left for b in left if b > a]
        height, a, b = min((gap(*pair), *pair) for pair in pairs)
        left[len(X) + len(rows)] = left.pop(a) + left.pop(b)
        rows.append((a, b, height))
    return rows
"""
LINKAGE = {"operation": "linkage", "arguments": ["points"], "method": "single", "max_size": 8}
# The question's keys, a right function, and the edit that makes it wrong.
LABS = {
    "distance": (
        {"operation": "distances", "arguments": ["x", "y"], "given": {"x": "tuples", "y": "lists"}},
        "def f(x, y): return sum((a - b) ** 2 for a, b in zip(x + (), y + [])) ** 0.5",
        (" ** 0.5", ""),
    ),
    "cosine": (
        {"operation": "distances", "arguments": ["x", "y"], "metric": "cosine"},
        "def f(x, y): return 1 - x @ y / np.sqrt((x @ x) * (y @ y))",
        ("1 - ", ""),
    ),
    "centroid": (
        {"operation": "centroids", "arguments": ["cluster"], "given": {"cluster": "dataframe"}},
        "def f(df): return df.mean().to_frame().T",
        ("mean", "median"),
    ),
    "members and k": (
        {"operation": "centroids", "arguments": ["k", "labels", "points"], "given": {"labels": "members"}},
        "def f(k, U, X): return [X[U[j]].mean(0) for j in range(k)]",
        ("U[j]", "U[j][:2]"),
    ),
    "inertia of a cluster": (
        {"operation": "inertia", "arguments": ["cluster"]},
        "def f(X): return ((X - X.mean(0)) ** 2).sum()",
        (".sum()", ".sum() ** 0.5"),
    ),
    "within": (
        {"operation": "inertia", "arguments": ["clusters", "centers"], "returns": ["_", "within"]},
        "def f(parts, G): return 'w', sum(((part - g) ** 2).sum() for part, g in zip(parts, G))",
        ("** 2).sum()", "** 2).mean()"),
    ),
    "centers that tell the labels": (
        {"operation": "inertia", "arguments": ["points", "nearest_centers"]},
        "def f(X, G): return ((X[:, None] - G) ** 2).sum(2).min(1).sum()",
        ("min(1)", "max(1)"),
    ),
    "least entry": (
        {"operation": "closest_classes", "arguments": ["table"], "method": "single"},
        "def f(D): return divmod((D + np.diag([np.inf] * len(D))).argmin(), len(D))",
        ("(D + np.diag([np.inf] * len(D))).argmin()", "D.argmax()"),
    ),
    "nearest and ties": (
        {"operation": "assign", "arguments": ["point", "centers"], "ties": "first"},
        "def f(x, G): return min(range(len(G)), key=lambda j: (((x - G[j]) ** 2).sum(), j))",
        (", j))", ", -j))"),
    ),
    "two tables and a constant": (
        {
            "operation": "class_dissimilarity",
            "arguments": ["first", "second", {"value": "Max"}],
            "method": "complete",
        },
        "def f(A, B, how): return {'Max': max}[how](np.linalg.norm(a - b) for a in A for b in B)",
        (": max", ": min"),
    ),
    "pairs and ties": (
        LINKAGE | {"ties": "first"},
        SINGLE,
        ("for pair in pairs)", "for pair in [min(pairs[::-1], key=lambda pair: gap(*pair))])"),
    ),
    "labels alone": (
        {"operation": "kmeans", "arguments": ["points", "centers"], "returns": "labels"},
        MEANS + "def f(X, G): return lloyd(X, G)[1]",
        ("range(30)", "range(1)"),
    ),
    "centers alone": (
        {"operation": "kmeans", "arguments": ["points", "centers"], "returns": "centers"},
        MEANS + "def f(X, G): return lloyd(X, G)[0]",
        ("range(30)", "range(1)"),
    ),
    "class": (
        {"operation": "kmeans", "arguments": ["points", "centers"]},
        MEANS + "class f:\n  def __init__(self, G): self.G = G\n"
        "  def fit(self, X): self.centroids_, self.labels_ = lloyd(X, self.G)",
        ("range(30)", "range(1)"),
    ),
    "values and names": (
        LINKAGE
        | {"function": ["CHA", "f"], "values": {"min": 1, "max": 99, "whole": True, "distinct": True}},
        edited(
            SINGLE,
            "    left,",
            "    assert {*X.flat} <= {*range(1, 100)} and len({*map(tuple, X)}) == len(X)\n    left,",
        ),
        ("np.sqrt", ""),
    ),
}


def marked(code, keys, file="tp.py"):
    heading = "import numpy as np\n" if file.endswith(".py") else ""
    return feedback({file: heading + code}, {"function": "f", **keys})


@pytest.mark.slow
@pytest.mark.parametrize("lab", LABS)
def test_a_right_function_and_its_wrong_twin(lab):
    keys, code, mistake = LABS[lab]
    right = marked(code, keys)
    assert (right.sheet.total, right.sheet.flags) == (10, []), right.as_text()
    wrong = marked(edited(code, *mistake), keys)
    assert wrong.sheet.total <= 5 and not wrong.sheet.flags, wrong.as_text()

    names = {"np": np, "pd": pd}
    exec(code, names)
    calls = re.findall(r"(?m)^\s*(f\(.*)$", wrong.as_text())
    assert calls
    for call in calls:
        eval(call, names)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize(
    ("keys", "code"),
    [
        (LABS["centroid"][0], "f <- function(df) sapply(df, mean)"),
        (
            LABS["members and k"][0],
            "f <- function(k, U, X) lapply(U, function(i) colMeans(X[i, , drop = FALSE]))",
        ),
        (LABS["nearest and ties"][0], "f <- function(x, G) which.min(colSums((t(G) - x)^2))"),
        (
            LABS["within"][0],
            "f <- function(P, G) list(0, sum(sapply(seq_along(P), function(j) sum((t(P[[j]]) - G[j, ])^2))))",
        ),
    ],
)
def test_the_same_keys_in_r(keys, code):
    result = marked(code, keys, "tp.R")
    assert result.sheet.total == 10, result.as_text()


SCALING = {"function": "f", "operation": "standardize", "arguments": ["points"], "method": "z-score"}


def test_a_table_of_three_rows_is_not_taken_for_three_parts():
    source = "def f(X): return (X - X.mean(0)) / X.std(0)"
    assert feedback(source, SCALING, returns=["answer", "_", "_"]).sheet.total == 10


def test_the_input_that_is_shown_is_wrong_under_every_convention():
    source = "def f(X): return X - X.mean(0) / X.std(0, ddof=1)"
    shown = eval(re.search(r"f\((np.array.*)\)", feedback(source, SCALING).as_text())[1])
    assert not np.allclose(shown.std(0, ddof=1), 1)


def test_a_number_may_come_in_a_list_of_one():
    question = {"function": "f", "operation": "distances", "arguments": ["x", "y"]}
    assert feedback("def f(x, y): return [sum((x - y) ** 2) ** 0.5]", question).sheet.total == 10


def test_wards_working_gives_the_product_that_it_states():
    question = {"function": "f", "operation": "class_dissimilarity", "arguments": ["first", "second"]}
    [section] = feedback("def f(a, b): return -1.0", question, method="ward").sections
    p, q, square, product = map(
        float, re.findall(r"(?:P =| is| gives) (\d+(?:\.\d+)?)", section.working.as_text())
    )
    assert product == pytest.approx(square * p * q / (p + q), rel=0.01)
