"""Each formula as the course prints it fails on the erratum's input, where the corrected one holds."""

from itertools import combinations

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec import relations
from clusterspec.spec.hierarchy import indexed_hierarchy
from clusterspec.spec.tree import read_tree

POINTS, LABELS = np.array([0.0, 2, 6, 12]), [0, 0, 1, 1]
CLASSES = POINTS.reshape(2, 2)


def broken(verdict):
    return [part.clause.id for part in verdict.parts if part.failed]


def greedy(points, cost):
    """The classes made by always taking the merge of least `cost(a, b, others)`."""
    classes, made = [[x] for x in points], []
    while len(classes) > 1:
        a, b = min(
            combinations(classes, 2), key=lambda pair: cost(*pair, [c for c in classes if c not in pair])
        )
        classes = [c for c in classes if c not in (a, b)] + [sorted(a + b)]
        made.append(classes[-1])
    return made


def test_every_erratum_is_kept_with_a_clause():
    assert {c.erratum.id for c in spec.CLAUSES.values() if c.erratum} == {f"E{i}" for i in range(1, 10)}


def test_e1_a_center_is_divided_by_the_weight_of_its_class():
    printed = CLASSES.sum(axis=1) / 4
    assert printed.tolist() == [1 / 2, 9 / 2]
    assert broken(spec.check_centroids(printed, POINTS, LABELS)) == ["centroids.mean"]
    assert spec.check_centroids([1, 9], POINTS, LABELS)


def test_e2_between_is_squared():
    printed = np.abs(CLASSES.mean(axis=1) - POINTS.mean()).mean()
    assert printed == 4
    assert broken(spec.check_inertia((5, printed, 21), POINTS, LABELS)) == [
        "inertia.between",
        "inertia.identity",
    ]
    assert spec.check_inertia((5, 16, 21), POINTS, LABELS)


def test_e3_within_is_weighted_once():
    printed = sum(0.5 * ((c - c.mean()) ** 2).sum() / 4 for c in CLASSES)
    assert printed == 5 / 2
    assert broken(spec.check_inertia((printed, 16, 21), POINTS, LABELS)) == [
        "inertia.within",
        "inertia.identity",
    ]
    assert spec.check_inertia_identity(POINTS, LABELS)


def test_e4_wards_norm_is_squared():
    def printed(a, b, others):
        return len(a) * len(b) / (len(a) + len(b)) * abs(np.mean(a) - np.mean(b))

    assert greedy([0, 1, 3, 6], printed)[1] == [3, 6]
    assert spec.check_linkage_labels([0, 0, 1, 1], "ward", 2, [0, 1, 3, 6]).failed
    assert spec.check_linkage_labels([0, 0, 0, 1], "ward", 2, [0, 1, 3, 6])


def test_e5_the_median_condition_is_not_strict():
    ab, ac, bc, merged = (
        naive.class_dissimilarity(a, b, "single", [0, 1, 3])
        for a, b in (([0], [1]), ([0], [2]), ([1], [2]), ([0, 1], [2]))
    )
    assert ab < min(ac, bc) and not min(ac, bc) < merged
    assert spec.check_median_condition("single", [0, 1, 3])


def test_e6_the_index_is_strict_only_once_ties_are_fused():
    merges = naive.linkage([0, 1, 2])
    assert merges[0, 2] == merges[1, 2]
    assert spec.check_linkage_theorems(merges, "single", [0, 1, 2])
    assert indexed_hierarchy(read_tree(merges)) == {(0,): 0, (1,): 0, (2,): 0, (0, 1, 2): 1}


def test_e7_the_global_average_is_not_average_linkage():
    merges = naive.indirect_method("global-average", [0, 1, 4, 8])
    assert merges[1, :2].tolist() == [2, 3]
    assert spec.check_indirect(merges, "global-average", [0, 1, 4, 8])
    assert "linkage.closest-pair" in broken(spec.check_linkage(merges, "average", [0, 1, 4, 8]))


def test_e7_nor_is_it_when_an_object_is_paired_with_itself():
    def printed(a, b, others):
        classes = [a + b, *others]
        return sum(abs(x - y) for c in classes for x in c for y in c) / sum(len(c) ** 2 for c in classes)

    assert greedy([0, 1, 3, 6], printed)[1] == [3, 6]
    assert spec.check_linkage_labels([0, 0, 1, 1], "average", 2, [0, 1, 3, 6]).failed


def test_e8_slips():
    assert relations.check_antisymmetric(np.less_equal.outer(range(3), range(3)))
    assert spec.check_binomial(lambda n, k: 0 if n == 0 else 1).failed  # the printed C(0,k) = 0
    assert broken(spec.check_partition([[0, 1], []], 2)) == ["partition.non-empty"]
    assert spec.check_inertia((0, 21, 21), POINTS, range(4))
    assert spec.check_inertia((21, 0, 21), POINTS, range(4)).failed
    assert "subdominant.below" in broken(spec.check_subdominant(3 * (1 - np.eye(3)), [0, 1, 3]))


def test_e9_absolute_deviations_do_not_add_up():
    within = np.abs(CLASSES - CLASSES.mean(axis=1, keepdims=True)).sum()
    between, total = 2 * np.abs(CLASSES.mean(axis=1) - 5).sum(), np.abs(POINTS - 5).sum()
    assert (within, between, total) == pytest.approx((8, 16, 16))
    assert spec.check_inertia_identity(POINTS, LABELS, inertia=(within, between, total)).failed
