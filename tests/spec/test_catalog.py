import math

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.spec import CLAUSES, relations
from clusterspec.spec.beyond.gaussians import Mixture
from clusterspec.spec.beyond.mixture import check_components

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
    "best_partition.well-formed": lambda: spec.check_best_partition([0, 1], LINE, 2),
    "best_partition.class-count": lambda: spec.check_best_partition([0, 1, 2], LINE, 2),
    "best_partition.least-inertia": lambda: spec.check_best_partition([0, 1, 1], LINE, 2),
    "best_partition.precision": lambda: spec.check_best_partition([0, 1, 1], [-1, 0, 1 + 1e-6], 2),
    "kmeans_starts.well-formed": lambda: spec.check_kmeans_starts([0], LINE, 2),
    "kmeans_starts.among-points": lambda: spec.check_kmeans_starts([0, 2], LINE, 2),
    "kmeans_starts.distinct": lambda: spec.check_kmeans_starts([1, 1], LINE, 2),
    "kmeans_starts.probabilities": lambda: spec.check_start_draws([[0, 1]] * 40, LINE, 2),
    "kmeans_starts.precision": lambda: spec.check_kmeans_starts(FAR[[0, 0]], FAR, 2),
    "restarts.best-run": lambda: spec.check_restarts([0, 1, 1], [[0, 1, 1], [0, 0, 1]], LINE),
    "strong_forms.always-together": lambda: spec.check_strong_forms([0, 0, 1], [[0, 0, 1], [0, 1, 1]]),
    "closest_classes.closest-pair": lambda: spec.check_closest_classes((1, 2), [0, 1, 2], "ward", LINE),
    "closest_classes.value": lambda: spec.check_closest_classes((0, 1, 2), [0, 1, 2], "single", LINE),
    "closest_classes.precision": lambda: spec.check_closest_classes((0, 1, NUDGE), [0, 1, 2], "single", LINE),
    "cut_at_height.below": lambda: spec.check_cut_at_height([0, 1, 2], MERGES, 1.5),
    "cut_at_height.above": lambda: spec.check_cut_at_height([0, 1, 0], MERGES, 0.5),
    "standardize.value": lambda: spec.check_standardize(LINE, LINE),
    "standardize.precision": lambda: spec.check_standardize([0, 1 / 3, NUDGE], LINE, "min-max"),
    "silhouette.value": lambda: spec.check_silhouette(1, [0, 0, 1], LINE),
    "silhouette.precision": lambda: spec.check_silhouette([2 / 3, NUDGE / 2, 0], [0, 0, 1], dissimilarity=D),
    "calinski_harabasz.value": lambda: spec.check_calinski_harabasz(1, LINE, [0, 0, 1]),
    "calinski_harabasz.precision": lambda: spec.check_calinski_harabasz(25 / 3 * NUDGE, LINE, [0, 0, 1]),
    "adjusted_rand.value": lambda: spec.check_adjusted_rand(0, [[0, 0, 1], [1, 1, 0]]),
    "adjusted_rand.precision": lambda: spec.check_adjusted_rand(NUDGE, [[0, 0, 1], [1, 1, 0]]),
    "dbscan.core": lambda: spec.check_dbscan([-1, -1, -1], 1.5, 1, LINE),
    "dbscan.maximal": lambda: spec.check_dbscan([0, 1, -1], 1.5, 1, LINE),
    "dbscan.border": lambda: spec.check_dbscan([-1, 0, 0], 2.5, 3, LINE),
    "dbscan.noise": lambda: spec.check_dbscan([0, 0, 0], 1.5, 2, LINE),
    "dbscan.connected": lambda: spec.check_dbscan([0, 0, 0, 0], 1.5, 1, [0, 1, 5, 6]),
    "dbscan.precision": lambda: spec.check_dbscan([0, 0, 0], 2.5, 2, FAR),
    "kmedoids.nearest-medoid": lambda: spec.check_kmedoids(([0, 2], [0, 1, 1]), 2, LINE),
    "kmedoids.best-medoid": lambda: spec.check_kmedoids(([0], [0, 0, 0]), 1, LINE),
    "kmedoids.no-better-swap": lambda: spec.check_kmedoids(
        ([0, 1], [0, 1, 1]), 2, LINE, conventions={"kmedoids_algorithm": "pam"}
    ),
    "kmedoids.precision": lambda: spec.check_kmedoids(([0, 2], [0, 0, 1]), 2, FAR),
    "responsibilities.sum-to-one": lambda: spec.check_responsibilities([[0.5]], [0], [1], [0], [1]),
    "responsibilities.value": lambda: spec.check_responsibilities([[1, 0]], [0], [0.5, 0.5], [0, 0], [1, 1]),
    "responsibilities.precision": lambda: spec.check_responsibilities([[NUDGE]], [0], [1], [0], [1]),
    "mixture_step.proportions": lambda: spec.check_mixture_step(([2], [1], [1]), [0, 2], [1], [0], [1]),
    "mixture_step.means": lambda: spec.check_mixture_step(([1], [0], [1]), [0, 2], [1], [0], [1]),
    "mixture_step.covariances": lambda: spec.check_mixture_step(([1], [1], [2]), [0, 2], [1], [0], [1]),
    "mixture_step.precision": lambda: spec.check_mixture_step(([1], [NUDGE], [1]), [0, 2], [1], [0], [1]),
    "mixture.parameters": lambda: spec.check_mixture(([2], [1], [1]), [0, 2]),
    "mixture.mean": lambda: spec.check_mixture(([1], [0], [1]), [0, 2]),
    "mixture.covariance": lambda: spec.check_mixture(([1], [1], [2]), [0, 2]),
    "mixture.settled": lambda: spec.check_mixture(([0.5, 0.5], [-4, 4], [10, 10]), [-6, -4, 4, 6]),
    "mixture.components": lambda: check_components(
        [Mixture(np.ones(2) / 2, U[:2, 2:], np.ones((2, 1, 1)))] * 3
    ),
    "mixture.precision": lambda: spec.check_mixture(([1], [NUDGE], [1]), [0, 2]),
}
FAILED_BY_ENGINES = {
    "engine.loads",
    "estimator.parameters",
    "kmeans.settles",
    *(operation.form.id for operation in operations().values()),
}


def test_no_clause_is_left_without_a_failure():
    assert FAILURES.keys() | FAILED_BY_ENGINES == CLAUSES.keys()


@pytest.mark.parametrize("id", FAILURES)
def test_the_clause_fails_with_a_witness(id):
    verdict = FAILURES[id]()
    [part] = [part for part in verdict.parts or [verdict] if part.clause.id == id]
    assert part.failed and not verdict and str(part.witness) and id in repr(part)
