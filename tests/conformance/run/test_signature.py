import numpy as np
import pytest

from clusterspec.conformance.cases import Case
from clusterspec.conformance.operations.core.registry import operation_named
from clusterspec.conformance.run.signature import Signature

POINTS = np.array([[0.0, 0.0], [3.0, 4.0]])


def signature(operation, named, required=""):
    return Signature(operation_named(operation), frozenset(named.split()), frozenset(required.split()))


def sent(function, as_table=False, **arguments):
    call = function.pose(Case("", function.operation, {"points": POINTS, **arguments}, as_table=as_table))
    return call and {name: np.asarray(value).tolist() for name, value in call.request.arguments.items()}


@pytest.mark.parametrize(
    ("operation", "named", "required", "said"),
    [
        ("linkage", "method", "", "must name the argument 'points' or 'dissimilarity'"),
        ("kmeans", "points", "", "must name the argument 'centers' or 'k'"),
        ("cut", "merge k", "merge", "did you mean 'merges'"),
    ],
)
def test_a_function_that_cannot_be_called_is_told_why(operation, named, required, said):
    assert said in signature(operation, named, required).problem


def test_options_and_parameters_with_defaults_may_be_left_out_or_added():
    assert signature("linkage", "points method verbose", "points").problem is None


def test_an_option_is_sent_only_to_a_function_that_names_it():
    assert sent(signature("distances", "points"), metric="manhattan") is None
    assert sent(signature("distances", "points metric"))["metric"] == "euclidean"


def test_a_seed_keeps_no_function_from_a_case():
    assert sent(signature("kmeans", "points k"), k=2, seed=7).keys() == {"points", "k"}


def test_points_become_a_table_for_a_function_that_takes_one():
    assert sent(signature("subdominant", "dissimilarity"), metric="manhattan") == {
        "dissimilarity": [[0, 7], [7, 0]]
    }
    either = signature("subdominant", "points dissimilarity")
    assert [*sent(either), *sent(either, as_table=True)] == ["points", "dissimilarity"]


def test_what_is_required_is_implied_by_the_case():
    everything = signature("kmeans", *["points centers k weights"] * 2)
    arguments = sent(everything, centers=POINTS)
    assert arguments["k"] == 2 and arguments["weights"] == [0.5, 0.5]
    assert sent(everything, k=2) is None
