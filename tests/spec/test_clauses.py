"""Every clause can fail, with a witness; and the known faults of real code are refused on their inputs."""

import math

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.conformance.operations import OPERATIONS
from clusterspec.engines import naive
from clusterspec.spec import CLAUSES, relations

LINE = [0, 1, 3]
D = np.array([[0, 1, 3], [1, 0, 2], [3, 2, 0.0]])
U = np.array([[0, 1, 2], [1, 0, 2], [2, 2, 0.0]])
MERGES = [[0, 1, 1, 2], [2, 3, 2, 3]]
NEXT = np.eye(3, k=1)
FAR = np.array([0, 3, 4]) + 2.0**30
NUDGE = 1 + 1e-7

FAILURES = {
    "relation.reflexive": lambda: spec.check_preorder(NEXT),
    "relation.irreflexive": lambda: relations.check_irreflexive(np.eye(2)),
    "relation.symmetric": lambda: spec.check_equivalence(np.tri(3)),
    "relation.antisymmetric": lambda: spec.check_order(np.ones((2, 2))),
    "relation.transitive": lambda: spec.check_order(NEXT),
    "relation.total": lambda: relations.check_total(np.eye(2)),
    "partition.cover": lambda: spec.check_cover([[0], [2]], 3),
    "partition.disjoint": lambda: spec.check_partition([[0, 1], [1, 2]], 3),
    "partition.non-empty": lambda: spec.check_partition([[0], []], 1),
    "dissimilarity.well-formed": lambda: spec.check_distance([[0, math.nan], [math.nan, 0]]),
    "dissimilarity.non-negative": lambda: spec.check_dissimilarity(-D),
    "dissimilarity.zero-diagonal": lambda: spec.check_distance(D + 1),
    "dissimilarity.symmetry": lambda: spec.check_ultrametric(np.triu(U)),
    "distance.separation": lambda: spec.check_distance(np.zeros((2, 2))),
    "distance.triangle": lambda: spec.check_distance(D**2),
    "distances.value": lambda: spec.check_distances(2 * D, LINE),
    "distances.precision": lambda: spec.check_distances(np.zeros((3, 3)), FAR),
    "ultrametric.inequality": lambda: spec.check_ultrametric(D),
    "subdominant.below": lambda: spec.check_subdominant(2 * U, LINE),
    "subdominant.greatest": lambda: spec.check_subdominant(U / 2, LINE),
    "subdominant.precision": lambda: spec.check_subdominant(U * NUDGE, LINE),
    "shortest_paths.least-sum": lambda: spec.check_shortest_paths(D**2, D**2),
    "shortest_paths.precision": lambda: spec.check_shortest_paths(D * NUDGE, D),
    "spanning_tree.minimal": lambda: spec.check_spanning_tree([(0, 2), (1, 2)], [0, 0, 5]),
    "spanning_tree.length": lambda: spec.check_spanning_tree([(0, 1, 1), (1, 2, 4)], LINE),
    "spanning_tree.precision": lambda: spec.check_spanning_tree([(0, 1, NUDGE), (1, 2, 2)], LINE),
    "spanning_tree.gives-subdominant": lambda: spec.check_spanning_tree_theorem([(0, 1), (0, 2)], LINE),
    "hierarchy.total": lambda: spec.check_hierarchy([[0], [1]], 2),
    "hierarchy.nested": lambda: spec.check_hierarchy([[0], [1], [2], [0, 1], [1, 2], [0, 1, 2]], 3),
    "hierarchy.stratified": lambda: spec.check_stratified_hierarchy({(0,): 0, (1,): 2, (0, 1): 1}, 2),
    "hierarchy.indexed": lambda: spec.check_indexed_hierarchy({(0,): 1, (1,): 0, (0, 1): 2}, 2),
    "cophenetic.least-class": lambda: spec.check_cophenetic(D, MERGES),
    "cophenetic.precision": lambda: spec.check_cophenetic(U * NUDGE, MERGES),
    "class_dissimilarity.value": lambda: spec.check_class_dissimilarity(3, [0, 1], [2], "average", LINE),
    "class_dissimilarity.precision": lambda: spec.check_class_dissimilarity(NUDGE, [0], [1], "single", LINE),
    "linkage.closest-pair": lambda: spec.check_linkage([[0, 2, 3, 2], [1, 3, 2, 3]], "complete", LINE),
    "linkage.height": lambda: spec.check_linkage([[0, 1, 2, 2], [2, 3, 19 / 3, 3]], "average", [0, 2, 7]),
    "linkage.precision": lambda: spec.check_linkage([[0, 1, 0, 2], [2, 3, 0, 3]], "single", FAR),
    "linkage.median-condition": lambda: spec.check_median_condition("centroid"),
    "linkage.no-inversion": lambda: spec.check_linkage_theorems(
        [[0, 1, 2, 2], [2, 3, 1, 3]], "average", LINE
    ),
    "linkage.ultrametric": lambda: spec.check_linkage_theorems([[0, 1, 2, 2], [2, 3, 1, 3]], "average", LINE),
    "linkage.single-is-subdominant": lambda: spec.check_linkage_theorems(MERGES, "single", [0, 1, 4]),
    "linkage.ward-sum": lambda: spec.check_linkage_theorems(MERGES, "ward", LINE),
    "linkage_labels.class-count": lambda: spec.check_linkage_labels([0, 0, 1, 1], "single", 3, [0, 2, 7, 17]),
    "linkage_labels.reachable": lambda: spec.check_linkage_labels([0, 1, 1], "ward", 2, LINE),
    "linkage_labels.precision": lambda: spec.check_linkage_labels([0, 0, 1], "single", 2, FAR),
    "cut.class-count": lambda: spec.check_cut([0, 0, 0], [[0, 1, 10, 2], [2, 3, 9, 3]], 2),
    "cut.first-merges": lambda: spec.check_cut([0, 1, 1], MERGES, 2),
    "centroids.mean": lambda: spec.check_centroids([3, 0.5], LINE, [0, 0, 1]),
    "centroids.precision": lambda: spec.check_centroids([FAR[0], FAR[2]], FAR, [0, 0, 1]),
    "inertia.within": lambda: spec.check_inertia((1, 1, 1), [0, 2], [0, 1]),
    "inertia.between": lambda: spec.check_inertia((0, 2, 1), [0, 2], [0, 1], conventions={"inertia": "mean"}),
    "inertia.total": lambda: spec.check_inertia((0, 1, 5), [0, 2], [0, 1]),
    "inertia.identity": lambda: spec.check_inertia_identity([0, 2], [0, 1], inertia=(1, 1, 1)),
    "inertia.precision": lambda: spec.check_inertia((0, NUDGE, NUDGE), [0, 2], [0, 1]),
    "indirect.least-criterion": lambda: spec.check_indirect(
        [[1, 2, 2 / 3, 2], [0, 3, 1, 3]], "inertia", LINE
    ),
    "partition_count.stirling": lambda: spec.check_partition_count(float(54709490167709668501), 43, 3),
    "count.binomial": lambda: spec.check_binomial(math.perm),
    "leader.one-pass": lambda: spec.check_leader([0, 0, 0], 2, LINE),
    "leader.precision": lambda: spec.check_leader([0, 0, 0], 3, FAR),
    "assign.nearest-center": lambda: spec.check_assign([0, 1, 1], LINE, [0, 3]),
    "assign.precision": lambda: spec.check_assign([0, 0, 1], FAR, FAR[[0, 2]]),
    "kmeans.nearest-center": lambda: spec.check_kmeans([4, 6, 9, 9], [6, 9, 4], [0, 0, 1, 1], 4),
    "kmeans.center-is-mean": lambda: spec.check_kmeans(LINE, [0, 3], [0, 0, 1]),
    "kmeans.inertia": lambda: spec.check_kmeans(LINE, [0.5, 3], [0, 0, 1], 1.0),
    "kmeans.lloyd-path": lambda: spec.check_kmeans([0, 4, 7], [0, 5.5], [0, 1, 1], starts=[2, 7]),
    "kmeans.descent": lambda: spec.check_kmeans(
        [0, 4, 7], [2, 7], [0, 0, 1], starts=[0, 5.5], conventions={"kmeans_algorithm": "other"}
    ),
    "kmeans.class-count": lambda: spec.check_class_count([([[0.5]], [0, 0]), ([[0], [1]], [0, 1])], 2, 2),
    "kmeans.precision": lambda: spec.check_kmeans(FAR, FAR[[0, 2]], [0, 1, 1]),
    "restarts.best-run": lambda: spec.check_restarts([0, 1, 1], [[0, 1, 1], [0, 0, 1]], LINE),
    "strong_forms.always-together": lambda: spec.check_strong_forms([0, 0, 1], [[0, 0, 1], [0, 1, 1]]),
}
FAILED_BY_ENGINES = {
    "engine.loads",
    "kmeans.settles",
    *(operation.form.id for operation in OPERATIONS.values()),
}


def test_no_clause_is_left_without_a_failure():
    assert FAILURES.keys() | FAILED_BY_ENGINES == CLAUSES.keys()


@pytest.mark.parametrize("id", FAILURES)
def test_the_clause_fails_with_a_witness(id):
    verdict = FAILURES[id]()
    [part] = [part for part in verdict.parts or [verdict] if part.clause.id == id]
    assert part.failed and not verdict and str(part.witness) and id in repr(part)


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 1, math.nan, 2], [2, 3, 2, 3]],
        [[0, 1, 1, 2], [2, 3, math.inf, 3]],
        [[0, 1, 1, 2], [2, 3, 2, 2]],
        [[0, 1.5, 1, 2], [2, 3, 2, 3]],
        [[-7, 99, -1, -3], [2, 3, 2, 3]],
        [[0, 1, 1, 2], [1, 2, 2, 2]],
        [[0, 0, 0, 2], [2, 3, 2, 3]],
        [[2, 4, 2, 3], [0, 1, 1, 2]],
        [[0, 1, 1], [2, 3, 2]],
        [[0, 1, 1, 2]],
        [[0, 1, 1, 2], [2, 3]],
        [["0", "1", "1", "2"], ["2", "3", "2", "3"]],
        None,
    ],
)
def test_a_malformed_table_of_merges_is_refused(rows):
    assert spec.check_linkage(rows, "single", LINE).clause.id == "linkage.well-formed"


@pytest.mark.parametrize(
    ("heights", "convention"),
    [
        ([2, math.sqrt(48), math.sqrt(294)], "sqrt(2n*delta)"),
        ([4, 48, 294], "2n*delta"),
        ([2, 24, 147], "n*delta"),
        ([0.5, 6, 36.75], "delta"),
        (np.sqrt([0.5, 6, 36.75]), "sqrt(delta)"),
        (np.sqrt([2, 24, 147]), "sqrt(n*delta)"),
        ([0.5, 6.5, 43.25], "cumsum(delta)"),
        ([2, 26, 173], "cumsum(n*delta)"),
        ([4, 52, 346], "cumsum(2n*delta)"),
        ([2, 22 / 3, 56 / 3], None),  # R's ward.D on unsquared distances
        ([2, 48, 36.75], None),  # each on a known scale, but not on one
        ([0, 0, 0], None),
    ],
)
def test_wards_scales_are_recognized(heights, convention):
    merges = np.column_stack([[(0, 1), (2, 4), (3, 5)], heights, [2, 3, 4]])
    verdict = spec.check_linkage(merges, "ward", [0, 2, 7, 17])
    assert (verdict.conventions["ward_height"] if verdict else (None,)) == (convention,)
    assert bool(spec.check_linkage_theorems(merges, "ward", [0, 2, 7, 17])) == bool(convention)
    told = spec.check_linkage(merges, "ward", [0, 2, 7, 17], conventions={"ward_height": "delta"})
    assert bool(told) == (convention == "delta")


def test_hartigan_wong_and_lloyd_are_both_right():
    assert spec.check_kmeans([0, 4, 7], [2, 7], [0, 0, 1], 8, starts=[2, 7])
    other = {"kmeans_algorithm": "hartigan-wong"}
    assert spec.check_kmeans([0, 4, 7], [0, 5.5], [0, 1, 1], 4.5, starts=[2, 7], conventions=other)


def test_an_emptied_class_may_be_kept_reseeded_or_dropped():
    points, starts = [4, 6, 9, 9], [5, 11, 12]
    assert spec.check_kmeans(points, [5, 9, 12], [0, 0, 1, 1], starts=starts)
    assert spec.check_kmeans(points, [6, 9, 4], [2, 0, 1, 1], 0, starts=starts)
    assert spec.check_kmeans(points, [5, 9], [0, 0, 1, 1], starts=starts)
    assert spec.check_kmeans(points, [5, 9, math.nan], [0, 0, 1, 1], starts=starts).failed
    assert spec.check_kmeans(points, [5, 9, 20, 30], [0, 0, 1, 1], starts=starts).failed


def test_a_declared_threshold_excuses_a_last_move_below_it():
    early = {"points": [0, 1, 10], "centers": [0.45, 10], "labels": [0, 0, 1]}
    assert spec.check_kmeans(**early).failed
    assert spec.check_kmeans(**early, conventions={"stopping_threshold": 0.06})
    assert spec.check_kmeans(**early, conventions={"stopping_threshold": 0.04}).failed


@pytest.mark.parametrize(
    ("labels", "is_valid"), [("0120", True), ("0122", True), ("0121", False), ("0123", False)]
)
def test_a_point_joins_the_first_or_the_nearest_leader(labels, is_valid):
    points = [(-9, 0), (0, 8), (7, 0), (0, 0)]
    assert bool(spec.check_leader(list(labels), 10, points)) == is_valid


def test_at_exactly_the_radius_either_side_will_do():
    assert spec.check_leader([0, 0], 1, [0, 1]) and spec.check_leader([0, 1], 1, [0, 1])
    assert spec.check_leader([0, 0], 0.999, [0, 1]).failed and spec.check_leader([0, 1], 1.001, [0, 1]).failed


@pytest.mark.parametrize("criterion", ["inertia", "diameters"])
def test_two_indirect_methods_give_wards_hierarchy(criterion):
    points, weights = np.random.default_rng(0).normal(size=(7, 2)), np.arange(1, 8)
    merges = naive.indirect_method(criterion, points, weights=weights)
    assert spec.check_indirect(merges, criterion, points, weights=weights)
    assert spec.check_indirect(merges * [1, 1, 1.001, 1], criterion, points, weights=weights).failed
    assert spec.check_linkage(merges, "ward", points, weights=weights).convention.count("cumsum") == 1


def test_a_search_past_its_bound_is_undecided_and_neither_passes_nor_fails():
    table = 1 - np.eye(18)
    table[0, 1] = table[1, 0] = 2
    verdict = spec.check_linkage_labels([0] * 16 + [1, 2], "complete", 3, dissimilarity=table)
    assert verdict.undecided and not verdict and not verdict.failed
