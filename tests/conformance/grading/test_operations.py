"""Every operation can be a question: the suite's small engines stand in for students."""

import inspect
import runpy

import pytest

from clusterspec.conformance.operations.core.registry import operations
from tests.conformance.grading.lab import feedback
from tests.support import ROOT

WRONG = {
    "distances": "distances_first_two_coordinates",
    "shortest_paths": "paths_loop_order",
    "spanning_tree": "tree_grows_from_last_vertex",
    "subdominant": "subdominant_along_shortest_path",
    "class_dissimilarity complete": "class_complete_is_union_diameter",
    "linkage ward": "ward_update_on_unsquared",
    "linkage_labels single": "labels_k_near_n",
    "cophenetic": "cophenetic_running_maximum",
    "cut": "cut_assumes_sorted_heights",
    "centroids": "centroids_in_order_of_appearance",
    "assign": "assign_sums_tied_indices",
    "inertia": "inertia_without_weights",
    "kmeans": "kmeans_signed_stopping_test",
    "leader": "leader_second_pass",
    "strong_forms": "forms_by_majority",
    "partition_count": "count_overflows_int64",
}
RIGHT = {
    "linkage average": "random_tie_break",
    "linkage single": "single_from_spanning_tree",
    "linkage centroid": "squared_centroid_heights",
    "linkage complete": "float32_throughout",
    "kmeans": "kmeans_random_partition",
    "assign": "labels_from_one",
    "leader": "nearest_leader_strict_radius",
}


def graded(folder, name, question):
    path = ROOT / "tests" / "miniatures" / folder / f"{name}.py"
    operation, *method = question.split()
    named = inspect.signature(runpy.run_path(path)[operation]).parameters
    arguments = [each for each in named if each in operations()[operation].names]
    keys = {"function": operation, "operation": operation, "arguments": arguments, "method": method}
    return feedback(path.read_text(encoding="utf-8"), keys)


@pytest.mark.parametrize("question", WRONG)
def test_a_wrong_one_gets_at_most_half_and_is_shown_a_right_answer(question):
    result = graded("wrong", WRONG[question], question)
    assert 0 < result.sheet.total <= 5
    assert result.sheet.flags == []
    assert "One right answer" in result.as_html()


@pytest.mark.parametrize("question", RIGHT)
def test_a_right_one_gets_full_marks(question):
    assert graded("right", RIGHT[question], question).sheet.total == 10
