import math

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.spec import relations
from clusterspec.spec.inertia import inertia_table
from clusterspec.spec.restarts import strong_form_starts

LINE = [0, 1, 3]
LABELS = [0, 0, 1]
MERGES = [[0, 1, 1, 2], [2, 3, 2, 3]]


def between(a, b, method="single"):
    return spec.check_class_dissimilarity(1, a, b, method, LINE)


def on_table(table):
    return spec.check_leader([0, 0], math.inf, dissimilarity=table)


def declaring(**conventions):
    return spec.check_cut(LABELS, MERGES, 2, conventions=conventions)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: between([], [1]), "disjoint, non-empty"),
        (lambda: between([1], []), "disjoint, non-empty"),
        (lambda: between([0, 1], [1]), "disjoint, non-empty"),
        (lambda: between([0], [3]), "below 3"),
        (lambda: between([0.5], [1]), "^a: entry"),
        (lambda: between([0], [1.5]), "^b: entry"),
        (lambda: between([0], [1], "median"), "order of the merges"),
        (lambda: spec.check_assign(LABELS, LINE, [[0, 0], [1, 1]]), "^centers has 2 columns"),
        (lambda: spec.check_assign([], [], [0]), "^points must hold one point a row"),
        (lambda: spec.check_assign([0], [[[0]]], [0]), "^points must hold one point a row"),
        (lambda: spec.check_assign([0], [0], [0], "cosinus"), "unknown metric"),
        (lambda: spec.check_assign([0, 0], [0, -2e140], [0]), r"^points\[1, 0\] is -2e\+140"),
        (lambda: spec.check_assign([0, 0], [0, -0.9e-140], [0]), "rescale"),
        (lambda: spec.check_kmeans(LINE, [0.5, 3], LABELS, starts=[[0, 0]]), "^starts has 2 columns"),
        (lambda: spec.check_centroids([0, 1], LINE, [0, 0, 2]), "all used"),
        (lambda: spec.check_centroids([0, 1], LINE, [-1, 1, 1]), "all used"),
        (lambda: spec.check_centroids([0, 1], LINE, [0, 1]), "^labels: the shape is 2, but it should be 3"),
        (lambda: spec.check_centroids([0, 1], LINE, LABELS, [1, math.inf, 1]), r"^weights\[1\] is inf"),
        (lambda: spec.check_inertia([0, 1, 1], LINE, [0, 1]), "^labels: there are 2"),
        (lambda: spec.check_inertia_identity(LINE, [0, 1]), "^labels: there are 2"),
        (lambda: spec.check_inertia_identity(LINE, LABELS, inertia=[1, 2]), "^inertia: the shape"),
        (lambda: spec.check_inertia_identity(LINE, LABELS, ["a"] * 3), "^weights is not an array"),
        (lambda: inertia_table(LINE, [[0, 1]]), "^labels: there are 2"),
        (lambda: spec.check_cut(LABELS, MERGES, 0), "from 1 to 3"),
        (lambda: spec.check_cut(LABELS, MERGES, 4), "from 1 to 3"),
        (lambda: spec.check_cut(LABELS, MERGES, 1.5), "from 1 to 3"),
        (lambda: spec.check_cut(LABELS, MERGES[1:], 1), "^merges: step 1"),
        (lambda: spec.check_cophenetic(np.eye(2), MERGES[1:]), "^merges: step 1"),
        (lambda: spec.check_linkage_labels(LABELS, "single", 4, LINE), "from 1 to 3"),
        (lambda: spec.check_linkage_theorems(MERGES[:1], "single", LINE), "^merges: the shape"),
        (lambda: spec.check_linkage_theorems(MERGES, "ward", LINE, metric="manhattan"), "Euclidean"),
        (lambda: spec.check_spanning_tree_theorem([(0, 1)], LINE), "^edges: the shape"),
        (lambda: spec.check_spanning_tree_theorem([(0, 1), (1, 0)], LINE), "^edges: .* cycle"),
        (lambda: spec.check_leader(LABELS, -1, LINE), "radius"),
        (lambda: spec.check_leader(LABELS, math.nan, LINE), "radius"),
        (lambda: spec.check_leader(LABELS, "1", LINE), "radius"),
        (lambda: spec.check_distance([1], LINE), "3 points for a table of 2"),
        (lambda: spec.check_indirect(MERGES, "inertie", LINE), "did you mean 'inertia'"),
        (lambda: spec.check_indirect(MERGES, "inertia", dissimilarity=[1, 3, 2]), "needs points"),
        (lambda: spec.check_indirect(MERGES, "inertia", LINE, metric="manhattan"), "needs points"),
        (lambda: spec.check_restarts([0, 1], [LABELS], LINE), "^labels: there are 2"),
        (lambda: spec.check_restarts(LABELS, [[0, 1]], LINE), "^labelings: there are 2"),
        (lambda: spec.check_strong_forms(LABELS, [LABELS, [0, 1]]), "^labelings: there are 2"),
        (lambda: spec.check_strong_forms(LABELS, [None]), "^labelings: None"),
        (lambda: spec.check_strong_forms(LABELS, []), "at least one run"),
        (lambda: strong_form_starts(LINE, [[0, 1]], 1), "^labelings: there are 2"),
        (lambda: spec.check_median_condition("median", LINE, [1, 2, 3]), "takes no weights"),
        (lambda: spec.check_median_condition(lambda a, b: math.nan), "not finite"),
        (lambda: spec.partition_count(-1, 0), "from 0 up"),
        (lambda: spec.partition_count(3, 1.5), "from 0 up"),
        (lambda: spec.check_order([[1, 0]]), "square"),
        (lambda: spec.check_order([1, 0]), "square"),
        (lambda: spec.check_linkage(MERGES, "single", LINE, rounding=[0.1] * 3), "^rounding has shape"),
        (lambda: spec.check_linkage(MERGES, "single", LINE, rounding=None), "from 0 up"),
        (lambda: spec.check_linkage(MERGES, "single", [0, 1, 10**400]), "^points is not an array"),
        (lambda: relations.equivalence_classes(np.tri(2)), "not an equivalence"),
        (lambda: spec.check_cover([0, 1], 2), "lists of indices"),
        (lambda: spec.check_indexed_hierarchy([(0,)], 1), "a dict must give"),
        (lambda: spec.check_stratified_hierarchy({(0,): "0"}, 1), "a dict must give"),
        (lambda: spec.check_median_condition(lambda a, b: [1, 2]), "not finite"),
        (lambda: spec.check_cut(LABELS, MERGES, 2, conventions="float32"), "must be a dict"),
        (lambda: on_table([]), "square or condensed"),
        (lambda: on_table([[0, 1, 1], [1, 0, 1]]), "square or condensed"),
        (lambda: on_table([["a"]]), "^dissimilarity is not an array"),
        (lambda: on_table([[0, -1], [-1, 0]]), r"^dissimilarity\[0, 1\] is -1"),
        (lambda: on_table([[0, 8], [8, 1e-5]]), r"^dissimilarity\[1, 1\]"),
        (lambda: on_table([[0, 8], [8.001, 0]]), "its mirror"),
        (lambda: declaring(stopping_threshold=math.inf), "from 0 up"),
        (lambda: declaring(stopping_threshold="1"), "from 0 up"),
    ],
)
def test_a_wrong_question_says_what_is_wrong(ask, message):
    with pytest.raises(spec.InputError, match=message):
        ask()


def test_the_edges_of_the_allowed_are_judged():
    assert declaring(stopping_threshold=0) and declaring(stopping_threshold=0.5)
    assert spec.check_leader([0, 1], 0, [0, 1])
    assert on_table([1e140]) and on_table([1e-140]) and on_table([0])
    assert on_table([[0, 8], [8.00001, 1e-6]])  # as float32 leaves it
