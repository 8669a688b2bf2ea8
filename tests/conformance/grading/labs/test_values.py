"""Whatever a function is given keeps the promise of `values`."""

import numpy as np
import pytest

from clusterspec.conformance.grading.assignment import Question
from clusterspec.conformance.grading.marking.question_cases import cases_of
from clusterspec.spec import InputError


def asked(values, **keys):
    return Question.model_validate({"name": "q", "function": "f", "marks": 1, "values": values, **keys})


@pytest.mark.parametrize(
    "keys",
    [
        {"operation": "linkage", "arguments": ["dissimilarity"], "method": "average"},
        {"operation": "linkage", "arguments": ["dissimilarity"], "method": "ward"},
        {"operation": "assign", "arguments": ["points", "centers"]},
        {"operation": "kmeans", "arguments": ["points", "k"]},
    ],
)
def test_every_input_is_within_the_values(keys):
    question = asked({"min": 1, "max": 255, "whole": True, "distinct": True}, **keys)
    cases = cases_of(question, 0, 32)
    assert len(cases.marked) >= 20 and not cases.coinciding
    for case in [*cases.marked, *cases.advisory]:
        for argument, value, _ in question.calls.of(question.signature.pose(case).request.arguments)[0]:
            name = argument.name
            numbers = value[np.triu_indices(len(value), 1)] if name == "dissimilarity" else np.ravel(value)
            assert {*numbers} <= {*range(1, 256)}


def test_values_that_leave_no_input_are_refused():
    question = asked({"min": 0.2, "max": 0.8, "whole": True}, operation="distances", arguments=["points"])
    with pytest.raises(InputError, match="no ordinary input"):
        cases_of(question, 0, 32)
