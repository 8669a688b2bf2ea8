"""What holds for the check of every operation: its inputs count, and so do its precision and its size."""

import inspect

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from clusterspec import spec
from clusterspec.engines import naive

POINTS = np.random.default_rng(5).normal(size=(9, 2))
MERGES = naive.linkage(POINTS)
QUESTIONS = {
    "distances": {},
    "shortest_paths": {"dissimilarity": naive.distances(POINTS) ** 2},
    "spanning_tree": {},
    "subdominant": {},
    "cophenetic": {"merges": MERGES},
    "class_dissimilarity": {"a": [0, 4, 5], "b": [2, 7], "method": "average"},
    "linkage": {"method": "average"},
    "centroids": {"labels": [0, 1, 2] * 3},
    "inertia": {"labels": [0, 1, 2] * 3},
    "linkage_labels": {"method": "average", "k": 3},
    "cut": {"merges": MERGES, "k": 3},
    "assign": {"centers": POINTS[:4]},
    "leader": {"radius": 1.2},
    "strong_forms": {"labelings": [[0, 1, 2] * 3, [0] * 5 + [1] * 4]},
}
MEASURES = list(QUESTIONS)[:9]


def parameters(operation):
    return inspect.signature(getattr(spec, f"check_{operation}")).parameters


def question(operation, changes):
    points = {"points": POINTS} if "points" in parameters(operation) else {}
    return points | QUESTIONS[operation] | changes


def solve(operation, **changes):
    return np.array(getattr(naive, operation)(**question(operation, changes)), dtype=float)


def check(operation, answer, **changes):
    return getattr(spec, f"check_{operation}")(answer, **question(operation, changes))


def scaled(operation, answer, factor):
    """Only the measures of an answer, and not its indices."""
    factors = {"linkage": [1, 1, factor, 1], "spanning_tree": [1, 1, factor]}
    return answer * factors.get(operation, factor)


def blamed(verdict):
    assert verdict or str(verdict.witness) != "None"
    return verdict.clause and verdict.clause.id.partition(".")[2]


def taking(name, operations=QUESTIONS):
    return [operation for operation in operations if name in parameters(operation)]


WEIGHTS = [1, 9, 2, 30, 1, 5, 70, 3, 1]


@pytest.mark.parametrize("operation", MEASURES)
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("precision", "allowed"), [("float64", 1e-10), ("float32", 2.0**-16)])
def test_a_measure_may_be_off_by_the_relative_tolerance(operation, sign, precision, allowed):
    def blame(error):
        answer = scaled(operation, solve(operation), 1 + sign * error)
        return blamed(check(operation, answer, conventions={"precision": precision}))

    assert blame(0.9 * allowed) is None
    assert blame(3 * allowed if precision == "float64" else 20 * allowed) == "precision"
    assert blame(0.9) not in (None, "precision")


@pytest.mark.parametrize("operation", MEASURES)
def test_float32_is_inferred_unless_float64_is_declared(operation):
    answer = solve(operation).astype(np.float32)
    verdict = check(operation, answer)
    assert verdict and verdict.conventions["precision"] == ("float32",)
    assert blamed(check(operation, answer, conventions={"precision": "float64"})) == "precision"


@pytest.mark.parametrize("operation", taking("points", MEASURES))
@pytest.mark.parametrize(("offset", "is_inferred"), [(99.5, True), (100.5, False)])
def test_float32_is_not_inferred_a_hundred_spreads_from_the_origin(operation, offset, is_inferred):
    points = POINTS - POINTS.max(axis=0) + [0, offset * np.ptp(POINTS, axis=0).max()]
    answer = solve(operation, points=points).astype(np.float32)
    assert bool(check(operation, answer, points=points)) == is_inferred


@pytest.mark.parametrize("operation", taking("points", MEASURES))
@pytest.mark.parametrize("scale", [2.0**-40, 1, 2.0**40])
def test_far_from_the_origin_the_last_bits_of_a_coordinate_are_free(operation, scale):
    points = (POINTS + 2.0**30) * scale
    last_bits = np.spacing(points) * np.random.default_rng(0).choice([-1, 1], points.shape)
    assert check(operation, solve(operation, points=points + 2 * last_bits), points=points)
    assert check(operation, solve(operation, points=points + 2000 * last_bits), points=points).failed


@pytest.mark.parametrize("operation", taking("metric"))
def test_the_metric_counts(operation):
    points = np.random.default_rng(2).normal(size=(40, 6))
    extra = {"assign": {"centers": points[:4]}, "leader": {"radius": 5}}.get(operation, {})
    answer = solve(operation, points=points, metric="manhattan", **extra)
    assert check(operation, answer, points=points, metric="manhattan", **extra)
    assert check(operation, answer, points=points, **extra).failed


@pytest.mark.parametrize("operation", taking("weights"))
def test_the_weights_count(operation):
    extra = {"method": "ward"} if operation == "linkage_labels" else {}
    answer = solve(operation, weights=WEIGHTS, **extra)
    assert check(operation, answer, weights=WEIGHTS, **extra)
    assert check(operation, answer, **extra).failed


@pytest.mark.parametrize("operation", taking("dissimilarity", taking("points")))
def test_a_table_stands_for_its_points(operation):
    square = naive.distances(POINTS)
    for table in square, np.asfortranarray(square), pdist(POINTS):
        assert check(operation, solve(operation), points=None, dissimilarity=table)
        assert check(
            operation, solve(operation), points=None, dissimilarity=table.max() / (table + 1) * (table > 0)
        ).failed


@pytest.mark.parametrize("operation", QUESTIONS)
def test_an_answer_of_another_size_is_malformed(operation):
    answer = solve(operation)
    others = [answer[None] if answer.ndim else np.tile(answer, 2)]
    for axis in range(answer.ndim):
        others += [np.delete(answer, [0, 1], axis), np.insert(answer, 0, 0, axis)]
    assert {blamed(check(operation, other)) for other in others} == {"well-formed"}


@pytest.mark.parametrize("operation", taking("conventions"))
def test_an_unknown_convention_is_an_error(operation):
    with pytest.raises(spec.InputError, match="did you mean 'precision'"):
        check(operation, solve(operation), conventions={"precison": "float32"})


@pytest.mark.parametrize("operation", taking("method"))
def test_ward_needs_the_euclidean_distance(operation):
    with pytest.raises(spec.InputError, match="needs the Euclidean"):
        check(operation, solve(operation), method="ward", metric="manhattan")


@pytest.mark.parametrize("method", ["single", "complete", "average", "centroid", "ward"])
@pytest.mark.parametrize("form", [{}, {"points": None, "dissimilarity": pdist(POINTS)}])
def test_each_class_dissimilarity_has_its_own_value(method, form):
    asked = {"method": method, "weights": WEIGHTS}
    value = solve("class_dissimilarity", **asked)
    for factor in 1, 1 - 1e-9, 1 + 1e-9:
        assert bool(check("class_dissimilarity", value * factor, **asked | form)) == (factor == 1)
