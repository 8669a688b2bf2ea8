"""An answer that cannot be read fails its `well-formed` clause, and never raises."""

import math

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
    [[0, 1], [2]],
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
