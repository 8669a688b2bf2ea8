"""What a diagnosis holds besides its sentence, and where it needs no engine or no declared mistake."""

from dataclasses import replace

import numpy as np
import pytest

from clusterspec.conformance.cases import suite
from clusterspec.conformance.diagnosis import definitions_satisfied, diagnose
from clusterspec.conformance.operations.core.mistakes import Formula
from clusterspec.conformance.operations.core.registry import operation_named
from clusterspec.spec.core.wording import Sentence
from tests.conformance.diagnosis.sources import editing
from tests.conformance.in_process import InProcess
from tools.verdicts.__main__ import chosen, measure

average, lloyd, drawn, centroids = map(editing, ["average_of_members", "lloyd", "drawn_starts", "centroids"])
HEIGHT = "b, least, len"


def diagnosis(source, seed=0, **changes):
    engine = InProcess(source, **changes)
    [method] = engine.methods()
    cases = [case for case in suite(engine.operation, seed) if case.method == method and case.size <= 30]
    return diagnose(engine.examined(cases[::3]), method)


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        (average(HEIGHT, "b, round(least, 4), len"), {"kind": "presentation", "decimals": 4}),
        (average("len(merged)", "2"), {"kind": "presentation"}),
        (average(HEIGHT, "b, least**2, len"), {"kind": "definition"}),
        (average("math.inf", "100"), {"kind": "condition", "infinity": 100, "conditions": ("large",)}),
        (average("value < least", "0 < value < least"), {"conditions": ("duplicates",)}),
        (average("value < least", "least == math.inf"), {"kind": "no-work"}),
        (lloyd("range(300)", "range(2)"), {"kind": "definition", "iterations": 2, "repeats": True}),
        (average("    rows = []\n", "") + "rows = []", {"kind": "unrepeatable", "repeats": False}),
    ],
    ids=["rounded", "sizes", "root", "infinity", "duplicates", "no work", "cap", "history"],
)
@pytest.mark.slow
def test_grading_can_tell_what_was_proven(source, fields):
    found = diagnosis(source)
    assert {name: getattr(found, name) for name in fields} == fields


def test_a_slip_that_hides_another_mistake_is_not_one_of_presentation():
    found = diagnosis(average("len(merged)", "2", "value < least", "0 < value < least"))
    assert "column of sizes" in str(found.sentence) and found.kind == "definition"


def test_a_right_engine_is_told_nothing():
    assert diagnosis(average()) is None


def test_an_engine_that_fails_by_chance_is_told_no_condition():
    flaky = centroids("np.array(centers)", "np.array(centers) + (os.urandom(1)[0] < 80)") + "import os"
    assert diagnosis(flaky).kind == "unrepeatable"


def test_drawing_from_its_own_generator_is_no_mistake():
    source = (
        drawn("random.sample", "own.sample", "while changed", "for _ in range(2)") + "own = random.Random(0)"
    )
    found = diagnosis(source)
    assert str(found.sentence) == "it stops before the centers settle" and not found.repeats


def test_with_no_cause_the_seed_changes_nothing():
    source = average("range(p + 1, len(ids))", "range(p + 1, max(2, len(ids) - 1))")
    assert len({str(diagnosis(source, seed).sentence) for seed in range(3)}) == 1


def as_a_plugin(**fields):
    """The same question, under a name that the core has never seen, and so with no built-in engine."""
    return replace(operation_named("centroids"), name="middles", **fields)


def test_an_operation_with_no_mistakes_gets_those_of_its_arguments():
    source = centroids("def centroids", "def middles", "p @ x / p.sum()", "x.mean(axis=0)")
    assert str(diagnosis(source, operation=as_a_plugin(mistakes=())).sentence) == "it ignores the weights"


def test_a_plugin_declares_a_mistake_in_a_line():
    first_rows = Formula(
        Sentence("it takes the first rows"), lambda points, labels: points[: labels.max() + 1]
    )
    source = centroids("def centroids", "def middles", "p @ x / p.sum()", "points[label]")
    assert diagnosis(source, operation=as_a_plugin(mistakes=(first_rows,))).sentence is first_rows.sentence


def test_one_answer_from_a_file_is_matched_with_other_definitions():
    question = {"points": np.array([[0.0], [2.0], [7.0], [17.0]]), "method": "ward"}

    def names(*heights):
        rows = np.column_stack([[0, 2, 3], [1, 4, 5], heights, [2, 3, 4]])
        return [str(each) for each in definitions_satisfied(operation_named("linkage"), rows, question)]

    assert any("ward.D" in each for each in names(2, 22 / 3, 56 / 3))
    assert any("single linkage" in each for each in names(2, 5, 10))
    assert names(2, 24, 147) == names(2, 5.5, 11) == []  # one is right, and the other is nothing known


@pytest.mark.slow
@pytest.mark.parametrize("mutant", chosen(sample=12, seed=1), ids=lambda mutant: mutant.change)
def test_a_sample_of_mutants_is_judged_and_diagnosed_truly(mutant):
    assert measure(mutant).faults == []
