"""Every operation can be a question: the suite's small engines stand in for students."""

import inspect
import runpy

import pytest

from clusterspec.conformance.operations.core.registry import operations
from tests.conformance.grading.lab import RIGHT as PLAIN
from tests.conformance.grading.lab import edited, feedback, outcome, with_cah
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
    "centroids": "e1_centroid_not_divided",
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
@pytest.mark.slow
def test_a_wrong_one_gets_at_most_half_and_is_shown_a_right_answer(question):
    result = graded("wrong", WRONG[question], question)
    assert 0 < result.sheet.total <= 5
    assert result.sheet.flags == []
    assert "One right answer" in result.as_html()


@pytest.mark.parametrize("question", RIGHT)
def test_a_right_one_gets_full_marks(question):
    assert graded("right", RIGHT[question], question).sheet.total == 10


def test_a_question_can_narrow_its_domain():
    plane = with_cah("x, y = points.T\nassert len(x) <= 12\nreturn own(points)")
    assert outcome(plane, columns=2, max_size=12) == (10, [])
    manhattan = edited(PLAIN, "points, axis=2)", "points, 1, axis=2)")
    assert outcome(manhattan, metric="manhattan") == (10, [])
    assert outcome(PLAIN, metric="manhattan")[0] <= 5


@pytest.mark.parametrize("name", operations())
@pytest.mark.slow
def test_every_operation_is_marked_with_no_word_of_its_own(name):
    """Our engine is right, and a function that returns nothing is not."""
    operation = operations()[name]
    needed = [each for each in operation.arguments if not each.is_opt_in]
    arguments = [each.name for each in needed if each.stands_for not in operation.names]
    keys = {"function": "f", "operation": name, "arguments": arguments, "method": operation.methods[:1]}
    named = ", ".join(f"{each}={each}" for each in arguments)
    source = f"from clusterspec.engines import vectorized\ndef f({', '.join(arguments)}):\n    return "
    keys |= {"max_size": max(16, operation.marking.least_size), "allow": ["clusterspec"]}
    assert outcome(f"{source}vectorized.{name}({named})", keys) == (10, [])
    assert outcome(f"{source}None", keys) == (0, ["no-answer"])


def test_the_rows_of_a_table_are_not_worked_as_coordinates():
    [section] = graded("wrong", WRONG["linkage ward"], "linkage ward").sections
    assert "A right run" in section.working.as_text() and "the center g =" not in section.working.as_text()
