"""A declared early stop is held to what it promises: no more, and no less."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from clusterspec.engines import naive
from clusterspec.spec import InputError, check_kmeans

CLOUD = np.random.default_rng(0).normal(size=(2000, 2))
LINE = np.arange(30.0)[:, None] ** 1.1
STEPS = list(naive.lloyd_iterations(LINE, LINE[:4]))


def answer_of(**parameters):
    model = KMeans(6, random_state=0, **parameters).fit(CLOUD)
    return CLOUD, model.cluster_centers_, model.labels_, model.inertia_


def test_scikit_learns_default_fails_undeclared_and_is_told_what_fits():
    assert '"relative_threshold": 0.0001 allows' in str(check_kmeans(*answer_of()).witness)
    assert check_kmeans(*answer_of(), conventions={"relative_threshold": 1e-4})


def test_a_plain_mistake_is_told_no_declaration():
    points, centers, labels, _ = answer_of()
    assert "convention" not in str(check_kmeans(points, centers * 1.5, labels).witness)


@pytest.mark.parametrize("scale", [2.0**-30, 1, 2.0**30])
def test_a_relative_threshold_follows_the_scale_and_excuses_no_earlier_stop(scale):
    declared = {"relative_threshold": 1e-4}
    for parameters, is_valid in ({}, True), ({"max_iter": 1}, False):
        points, centers, labels, _ = answer_of(**parameters)
        assert bool(check_kmeans(points * scale, centers * scale, labels, conventions=declared)) == is_valid


@pytest.mark.parametrize("tol", [1e-4, 1e-2])
def test_from_given_starts_the_stop_must_follow_a_small_move(tol):
    answer = answer_of(init=CLOUD[:6], tol=tol)
    assert check_kmeans(*answer, starts=CLOUD[:6], conventions={"relative_threshold": tol})
    assert check_kmeans(*answer, starts=CLOUD[:6], conventions={"relative_threshold": tol / 10}).failed


@pytest.mark.parametrize("assigns_again", [0, 1])
def test_from_given_starts_only_the_last_iteration_may_be_unsettled(assigns_again):
    centers, labels = STEPS[2][1], STEPS[2 + assigns_again][0]
    for cap in 2, 3, 4:
        verdict = check_kmeans(LINE, centers, labels, starts=LINE[:4], conventions={"max_iterations": cap})
        assert verdict.status == ("pass" if cap == 3 else "fail")


def test_from_its_own_starts_an_unsettled_run_is_undecided_only_if_the_cap_may_explain_it():
    (labels, centers), declared = STEPS[2], {"max_iterations": 300}
    assert check_kmeans(LINE, centers, labels, conventions=declared).undecided
    assert check_kmeans(
        LINE, centers + 0.01, labels, conventions=declared
    ).failed  # it ends no half of a step
    assert check_kmeans([0, 1, 9], [0, 5], [0, 1, 1], conventions=declared).failed  # 2³ steps are too few
    assert check_kmeans(LINE, STEPS[-1][1], STEPS[-1][0], conventions=declared)


def test_identical_starts_may_end_at_any_fixed_point_and_nowhere_else():
    points, starts = [0, 1, 5], [1, 1]
    assert check_kmeans(points, [5, 0.5], [1, 1, 0], starts=starts)
    assert check_kmeans(points, [2], [0, 0, 0], starts=starts)  # the empty cluster is dropped
    assert check_kmeans(points, [2, 1], [0, 0, 0], starts=starts).failed


@pytest.mark.parametrize(
    "conventions", [{"max_iterations": 0}, {"max_iterations": 2.5}, {"relative_threshold": -1}]
)
def test_an_impossible_declaration_is_an_error(conventions):
    with pytest.raises(InputError, match=next(iter(conventions))):
        check_kmeans([0], [0], [0], conventions=conventions)
