"""Testing the tester, on small engines that are each right, or wrong in one way."""

from statistics import median

import pytest

from clusterspec.conformance.operations.core.registry import operations
from tests.conformance.engines import failures, record_of
from tests.support import ROOT

pytestmark = pytest.mark.slow

MINIATURES = ROOT / "tests/miniatures"

# Each wrong engine: the most objects that its counterexample may have, and words of its diagnosis.
WRONG = {
    "assign_ignores_metric": (2, "Euclidean distance, whatever"),
    "assign_sums_tied_indices": (2, "two distances tie"),
    "average_size_updated_early": (3, "size of the merged cluster before"),
    "average_update_by_counts": (3, "ignores the weights"),
    "best_by_sum_of_variances": (4, "clusters' variances"),
    "best_by_unsquared_distances": (4, "E9"),
    "best_cuts_largest_gaps": (4, "largest gaps"),
    "best_is_one_kmeans_run": (4, "local minimum"),
    "best_is_wards_cut": (4, "Ward's method"),
    "calinski_between_unweighted": (3, "size of its cluster"),
    "calinski_degrees_swapped": (4, "swaps the degrees"),
    "calinski_mean_of_centers": (3, "mean of the centers"),
    "calinski_no_degrees_of_freedom": (4, "leaves out the degrees"),
    "centroid_named_average": (3, "that is centroid linkage"),
    "centroids_in_order_of_appearance": (2, "order in which the clusters appear"),
    "chain_used_for_centroid": (4, "each other's nearest"),
    "class_average_ignores_weights": (3, "ignores the weights"),
    "class_complete_is_union_diameter": (3, "diameter of the merged cluster"),
    "class_merged_twice_under_ties": (3, "two distances tie"),
    "class_ward_unweighted_means": (3, "weights out of the clusters' means"),
    "closest_neighbors_only": (3, "only with the next one"),
    "closest_returns_last_value": (3, "only the dissimilarity is wrong"),
    "closest_skips_last_cluster": (3, "last cluster"),
    "closest_takes_farthest": (3, "two farthest"),
    "complete_merges_farthest_pair": (3, "farthest pair"),
    "cophenetic_running_maximum": (3, "largest height on the way"),
    "cophenetic_zero_means_unset": (3, "coincide"),
    "count_float_division": (27, "floating point"),
    "count_overflows_int64": (27, "overflow 64 bits"),
    "cut_assumes_sorted_heights": (3, "lower than the one before"),
    "cut_at_height_under_ties": (3, "two heights tie"),
    "dbscan_borders_are_noise": (3, "leaves the border points as noise"),
    "dbscan_expands_through_borders": (5, "from border points too"),
    "dbscan_noise_is_final": (3, "no longer become a border"),
    "dbscan_one_ring": (3, "does not grow"),
    "distances_cancellation": (2, "far from the origin"),
    "distances_first_two_coordinates": (2, "first 2 columns"),
    "distances_formula_switches_with_size": (26, "far from the origin"),
    "e1_centroid_not_divided": (2, "E1"),
    "e2_between_not_squared": (2, "E2"),
    "e3_within_weighted_twice": (3, "E3"),
    "e4_ward_gap_not_squared": (2, "E4"),
    "e7_global_average_criterion": (4, "E7"),
    "e9_absolute_deviations": (2, "E9"),
    "em_covariances_over_n": (2, "covariance by n"),
    "em_diagonal_covariances": (2, "only the diagonal of each new"),
    "em_old_means": (2, "old means"),
    "em_proportions_kept": (2, "not update the proportions"),
    "finite_infinity": (2, "passes 1000: a finite number"),
    "forms_by_majority": (2, "in most runs"),
    "forms_digits_run_together": (15, "no separator"),
    "height_counts_merges_above": (2, "above the height, not below"),
    "height_never_one_cluster": (2, "never makes the last merge"),
    "height_one_merge_too_few": (2, "last merge below"),
    "height_one_merge_too_many": (2, "first merge above"),
    "height_read_after_update": (2, "only its heights"),
    "index_shift_after_merge": (3, "clusters' numbers"),
    "inertia_without_weights": (2, "ignores the weights"),
    "kmeans_empty_class_ruins_centers": (2, "a cluster empties"),
    "kmeans_five_iterations": (8, "at iteration 5"),
    "kmeans_inertia_without_weights": (2, "weights out of the inertia"),
    "kmeans_needs_k_to_divide_n": (3, "no multiple of k"),
    "kmeans_outputs_from_different_iterations": (2, "before the centers settle"),
    "kmeans_previous_centers_are_zeros": (2, "begin as zeros"),
    "kmeans_signed_stopping_test": (3, "before the centers settle"),
    "kmeans_starts_with_replacement": (2, "with replacement"),
    "kmeans_undeclared_threshold": (2, "threshold is a constant"),
    "kmedoids_least_radius": (3, "largest distance"),
    "kmedoids_nearest_to_the_mean": (5, "nearest to the mean"),
    "kmedoids_one_iteration": (3, "could still change cluster"),
    "kmedoids_sums_over_all_points": (4, "to all the points"),
    "labels_k_near_n": (2, "unless k is n"),
    "labels_relabel_one_point": (3, "first merge is always right"),
    "leader_joins_any_member": (3, "any member"),
    "leader_second_pass": (3, "second pass"),
    "leader_squared_distance": (2, "squared distances"),
    "median_of_coordinates": (4, "median of each coordinate"),
    "mixture_diagonal": (3, "only a diagonal"),
    "mixture_equal_proportions": (60, "always equal"),
    "mixture_two_iterations": (60, "would still gain"),
    "mixture_unbiased_covariances": (2, "less 1"),
    "parent_sorted_before_child": (3, "two distances tie"),
    "paths_loop_order": (4, "not the outermost"),
    "paths_zero_is_no_edge": (2, "are at 0"),
    "rand_integer_division": (3, "rounds the expected"),
    "rand_never_negative": (3, "where the index is negative"),
    "rand_not_adjusted": (3, "plain Rand"),
    "rand_squares_for_pairs": (3, "size²"),
    "right_on_first_call_only": (2, "from one call to the next"),
    "rounds_before_comparing": (3, "or rounds"),
    "shares_by_column": (2, "each column by its sum"),
    "shares_underflow": (2, "round to 0"),
    "shares_without_determinant": (2, "leaves out the determinant"),
    "shares_without_proportions": (2, "leave out the proportions"),
    "silhouette_all_other_clusters": (4, "other clusters together"),
    "silhouette_counts_itself": (3, "counts the point itself"),
    "silhouette_divides_by_b": (3, "divides by b"),
    "silhouette_singleton_is_one": (3, "gets 1, not 0"),
    "sizes_do_not_add_up": (4, "column of sizes"),
    "standardize_by_maximum": (2, "by the maximum"),
    "standardize_by_variance": (2, "by the variance"),
    "standardize_rows": (2, "each row"),
    "standardize_whole_table": (2, "whole table"),
    "starts_always_farthest": (31, "farthest from the first"),
    "starts_anywhere_in_the_box": (2, "are not points"),
    "starts_by_unsquared_distances": (31, "not their squares"),
    "starts_first_is_not_drawn": (2, "always the first point"),
    "starts_ignore_the_seed": (3, "whatever the seed"),
    "starts_with_replacement": (2, "draw one twice"),
    "subdominant_along_shortest_path": (3, "largest step of the shortest path"),
    "subdominant_four_steps_at_most": (6, "at most 4 steps"),
    "tree_absolute_threshold": (3, "has a threshold"),
    "tree_grows_from_last_vertex": (3, "last point added"),
    "tree_zero_is_no_edge": (2, "are at 0"),
    "ward_nan_height_on_duplicates": (2, "coincide"),
    "ward_update_on_unsquared": (3, "ward.D"),
    "wpgma_named_average": (4, "WPGMA"),
    "wrong_pair_at_right_height": (4, "two distances tie"),
    "zero_distance_read_as_self": (2, "coincide"),
}


@pytest.mark.parametrize("path", sorted((MINIATURES / "right").glob("*.py")), ids=lambda path: path.stem)
def test_a_right_engine_passes(path):
    record = record_of(path)
    assert failures(record) == {}
    assert max(result.cases for result in record.results) >= 80


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_engine_is_caught_and_told_its_mistake(name):
    size, words = WRONG[name]
    found = record_of(MINIATURES / f"wrong/{name}.py").failures
    assert min(result.counterexample.size for result in found) <= size
    diagnoses = {result.diagnosis for result in found} - {None}
    assert diagnoses and all(words in diagnosis for diagnosis in diagnoses)


def test_the_wrong_engines_cover_every_operation_with_small_counterexamples():
    sources = {path.stem: path.read_text() for path in (MINIATURES / "wrong").glob("*.py")}
    assert sources.keys() == WRONG.keys()
    assert all(any(f"def {name}(" in source for source in sources.values()) for name in operations())
    assert median(size for size, _ in WRONG.values()) <= 4


@pytest.mark.parametrize("engine", ["naive", "vectorized", "sorted-mst"])
def test_a_built_in_engine_passes(engine):
    record = record_of(engine, seed=1)
    assert failures(record) == {}
    held = {result.operation for result in record.results if result.status == "pass"}
    assert held >= (
        {"spanning_tree", "linkage", "subdominant", "cut"} if engine == "sorted-mst" else {*operations()}
    )


def test_an_iteration_cut_short_on_tiny_coordinates_has_a_clause_of_its_own():
    found = failures(record_of(MINIATURES / "wrong/kmeans_undeclared_threshold.py"))
    assert found.keys() == {"kmeans.settles"}
