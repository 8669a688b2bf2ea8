import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

from clusterspec import spec
from clusterspec.conformance import strategies
from clusterspec.engines import naive
from clusterspec.spec.core.tolerance import FLOAT64
from tests.spec.helpers import FAR, FLOOR, last_accepted

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@seeded
@given(strategies.clouds(), st.sampled_from(["euclidean", "manhattan"]))
def test_both_distances_obey_the_axioms_but_for_equal_points(points, metric):
    table = naive.distances(points, metric)
    assert spec.check_distance(table, points) and spec.check_distance(squareform(table), points)
    assert bool(spec.check_distance(table)) == (len(np.unique(points, axis=0)) == len(points))


@seeded
@given(strategies.tables())
def test_both_checks_agree_with_every_triple(table):
    detours = table[:, :, None] + table, np.maximum(table[:, :, None], table)
    is_separated = (table + np.eye(len(table))).all()
    for check, detour in zip((spec.check_distance, spec.check_ultrametric), detours, strict=True):
        assert bool(check(table)) == (is_separated and (table <= detour.min(axis=1) * (1 + 1e-12)).all())


@pytest.mark.parametrize("rounding", [np.nan, -1])
def test_a_rounding_that_is_no_length_is_refused(rounding):
    with pytest.raises(spec.InputError, match="rounding"):
        spec.check_linkage([[0, 1, 9, 2]], "single", [0, 1], rounding=rounding)
    with pytest.raises(spec.InputError, match="rounding"):
        spec.check_distance([[0, 1], [1, 0]], rounding=rounding)


@pytest.mark.parametrize("check", [spec.check_dissimilarity, spec.check_distance, spec.check_ultrametric])
def test_a_table_is_symmetric_to_its_own_precision(check):
    table = np.float32([[0, 0.1], [0.1000001, 0]])
    assert check(table) and check(table, conventions={"precision": "float64"}).failed
    assert last_accepted(lambda error: check([[0, 8], [8 + error, 0]]), 8e-10)
    assert last_accepted(lambda error: check([[0, 8], [8, error]]), 8 * FLOAT64.unit)
    assert [part.clause.id for part in check([[0, -1e-300], [-1e-300, 0]]).parts if part.failed] == [
        "dissimilarity.non-negative"
    ]


def test_printing_may_move_each_side_of_a_triangle():
    assert last_accepted(lambda error: spec.check_distance([1, 2 + error, 1], rounding=0.005), 0.015)
    assert last_accepted(lambda error: spec.check_distance([1, 2 + error, 1]), 2e-10)
    assert last_accepted(lambda error: spec.check_ultrametric([1, 1 + error, 1]), 1e-10)


def test_errors_within_the_floors_break_no_axiom():
    points = FAR + np.array([0, 0, FLOOR, 1, 1, 2, 3])
    signs = np.random.default_rng(0).choice([-1, 1], (20, 7, 7))
    for errors in 1.9 * FLOOR * signs:
        assert spec.check_distances(naive.distances(points) + errors, points)
        assert spec.check_subdominant(naive.subdominant(points) + errors, points)
    assert spec.check_distances(np.zeros((2, 2)), [FAR, FAR + FLOOR]).undecided
    assert spec.check_distances(squareform([1]), [2.0**52, 2.0**52 + 1])


def test_wrong_distances_are_told_which_axiom_they_break():
    verdict = spec.check_distances(squareform([-1, 3, 2]), [0, 1, 3])
    assert {part.clause.id for part in verdict.parts if part.failed} == {
        "distances.value",
        "dissimilarity.non-negative",
        "distance.triangle",
    }


@pytest.mark.parametrize("check", [spec.check_distance, spec.check_ultrametric])
def test_triangles_are_examined_only_on_a_dissimilarity(check):
    verdict = check([-1, 3, 2])
    assert [part.clause.id for part in verdict.parts if part.failed] == ["dissimilarity.non-negative"]
