"""An answer that cannot be read fails its `well-formed` clause, and never raises."""

import math
from fractions import Fraction

import numpy as np
import pytest

from clusterspec import spec

LINE = [0, 1, 3]
TABLE = [[0, 1, 3], [1, 0, 2], [3, 2, 0]]
MERGES = [[0, 1, 1, 2], [2, 3, 2, 3]]
CHECKS = {
    "dissimilarity": spec.check_distance,
    "distances": lambda answer: spec.check_distances(answer, LINE),
    "subdominant": lambda answer: spec.check_subdominant(answer, LINE),
    "shortest_paths": lambda answer: spec.check_shortest_paths(answer, TABLE),
    "spanning_tree": lambda answer: spec.check_spanning_tree(answer, LINE),
    "cophenetic": lambda answer: spec.check_cophenetic(answer, MERGES),
    "class_dissimilarity": lambda answer: spec.check_class_dissimilarity(answer, [0], [1], "single", LINE),
    "linkage": lambda answer: spec.check_linkage(answer, "single", LINE),
    "linkage_labels": lambda answer: spec.check_linkage_labels(answer, "single", 2, LINE),
    "cut": lambda answer: spec.check_cut(answer, MERGES, 2),
    "centroids": lambda answer: spec.check_centroids(answer, LINE, [0, 0, 1]),
    "inertia": lambda answer: spec.check_inertia(answer, LINE, [0, 0, 1]),
    "partition_count": lambda answer: spec.check_partition_count(answer, 3, 2),
    "leader": lambda answer: spec.check_leader(answer, 1.5, LINE),
    "assign": lambda answer: spec.check_assign(answer, LINE, [0, 3]),
    "kmeans": lambda answer: spec.check_kmeans(LINE, answer, [0, 0, 1]),
    "strong_forms": lambda answer: spec.check_strong_forms(answer, [[0, 0, 1]]),
}
UNREADABLE = [
    None,
    "001",
    {0, 1, 2},
    math.inf,
    [None] * 3,
    [1j] * 3,
    [0, 0, math.nan],
    [10**400] * 4,
    [[]],
    [[0, 1], [1]],
    [np.zeros((2, 2)), np.zeros((2, 3))],
    np.zeros((3, 3, 3)),
]


@pytest.mark.parametrize("operation", CHECKS)
def test_what_is_no_answer_is_refused(operation):
    for answer in UNREADABLE:
        verdict = CHECKS[operation](answer)
        assert repr(verdict).startswith(f"{operation}.well-formed fails: "), answer


@pytest.mark.parametrize("check", [spec.check_indexed_hierarchy, spec.check_stratified_hierarchy])
@pytest.mark.parametrize("height", [math.inf, math.nan])
def test_a_class_is_at_a_finite_height(check, height):
    assert check({(0,): 0, (1,): 0, (0, 1): height}, 2).failed


@pytest.mark.parametrize(
    ("operation", "answer", "witness"),
    [
        ("dissimilarity", [[0, 1, 1], [1, 0, 1]], "the shape is 2×3, but it should be n×n"),
        ("dissimilarity", np.zeros((0, 0)), "the shape is 0×0, but it should be n×n"),
        ("dissimilarity", [1, 1], "the shape is 2, but it should be n×n"),
        ("class_dissimilarity", [1, 1], "the shape is 2, but it should be a single number"),
        ("kmeans", [[0, 0], [1, 1]], "the shape is 2×2, but it should be k×1"),
        ("partition_count", 2.5, "2.5 is not a whole number"),
        ("centroids", [1, 2, 3], "the shape is 3, but it should be 2"),
        ("inertia", [Fraction(1), "2", 3], "is not made of numbers"),
        ("spanning_tree", [(0, 1), (1, 3)], "3 is not one of the 3 points"),
        ("spanning_tree", [(0, 1), (-1, 1)], "-1 is not one of the 3 points"),
        ("spanning_tree", [(0, 1), (1, 1.5)], "entry [1, 1] is 1.5, which is not an index"),
        ("linkage", [[0, 3, 1, 2], [1, 2, 2, 2]], "step 1 merges cluster 3, which does not exist"),
        ("linkage", [[0, 1, 1, 2], [2, -1, 2, 4]], "step 2 merges cluster -1, which does not exist"),
        ("linkage", [[0, 1, 1, 2], [2, 1, 2, 2]], "step 2 merges cluster 1 a second time"),
        ("assign", [0, 2, 1], "1 has the label 2, which is none of the 2 centers"),
        ("assign", [0, 0, -1], "2 has the label -1, which is none of the 2 centers"),
        ("assign", [0, 0, 200], "2 has the label 200, which is none of the 2 centers"),
        ("assign", [0, 0, 2.0**54], "which is not an index"),
    ],
)
def test_a_malformed_answer_is_told_what_is_wrong(operation, answer, witness):
    verdict = CHECKS[operation](answer)
    assert verdict.clause.id == f"{operation}.well-formed" and witness in str(verdict.witness)


def test_any_real_numbers_and_a_set_of_edges_may_be_used():
    assert CHECKS["centroids"]([Fraction(1, 2), 3])
    assert CHECKS["partition_count"](Fraction(3))
    assert CHECKS["spanning_tree"]({(0, 1), (1, 2)})
    assert CHECKS["cut"]([0.5, 0.5, np.float32(7)])
    assert CHECKS["distances"](np.array(TABLE, dtype=np.uint8))
    assert spec.check_distance(np.array([200, 200, 200], dtype=np.uint8))


def test_one_object_has_no_merge_and_no_edge():
    assert spec.check_linkage([], "ward", [7]) and spec.check_linkage_theorems([], "ward", [7])
    assert spec.check_spanning_tree([], [7]) and spec.check_spanning_tree_theorem([], [7])
    assert spec.check_cut([0], np.empty((0, 4)), 1) and spec.check_cophenetic([[0]], np.empty((0, 4)))
    assert spec.check_ultrametric([[0]]) and spec.check_subdominant([[0]], dissimilarity=[[0]])
    assert spec.check_spanning_tree([(0, 0)], [7]).failed


def test_only_on_a_line_is_a_flat_list_a_list_of_centers():
    assert spec.check_centroids([0, 1], [0, 1], [0, 1])
    assert spec.check_centroids([0, 1], [(0, 0), (1, 1)], [0, 1]).clause.id == "centroids.well-formed"


@pytest.mark.parametrize("form", [list, np.array])
def test_a_column_of_labels_is_a_list_of_labels(form):
    assert spec.check_cut(form([["a"], ["a"], ["b"]]), MERGES, 2)
    assert spec.check_cut(form([[0], [1], [1]]), MERGES, 2).clause.id == "cut.first-merges"
    assert spec.check_assign(form([[0], [0], [1]]), LINE, [0, 3])
    assert not spec.check_cut(form([[0, 0], [0, 0], [1, 1]]), MERGES, 2).is_readable
