"""The edges of the k-means clauses: lost classes, stopping thresholds, ties and equal points."""

import math

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec import lloyd
from clusterspec.spec.inertia import inertia_table
from clusterspec.spec.restarts import strong_form_starts

LINE = [0, 1, 3]


def blamed(verdict):
    return [part.clause.id.removeprefix("kmeans.") for part in verdict.parts if part.failed]


def stopping_at(threshold):
    return {"stopping_threshold": threshold}


OTHER = {"kmeans_algorithm": "other"}
TIED = [(-999, 0), (999, 0), *((0, y) for y in (50, -50, 51, -51, 52, -52))]


def from_the_first_two(labels):
    labels = list(map(int, labels))
    return spec.check_kmeans(TIED, naive.centroids(TIED, labels), labels, starts=TIED[:2])


def test_hartigan_wong_and_lloyd_are_both_right():
    assert spec.check_kmeans([0, 4, 7], [2, 7], [0, 0, 1], 8, starts=[2, 7])
    other = {"kmeans_algorithm": "hartigan-wong"}
    assert spec.check_kmeans([0, 4, 7], [0, 5.5], [0, 1, 1], 4.5, starts=[2, 7], conventions=other)


def test_an_emptied_class_may_be_kept_reseeded_or_dropped():
    points, starts = [4, 6, 9, 9], [5, 11, 12]
    assert spec.check_kmeans(points, [5, 9, 12], [0, 0, 1, 1], starts=starts)
    assert spec.check_kmeans(points, [6, 9, 4], [2, 0, 1, 1], 0, starts=starts)
    assert spec.check_kmeans(points, [5, 9], [0, 0, 1, 1], starts=starts)
    assert spec.check_kmeans(points, [5, 9, math.nan], [0, 0, 1, 1], starts=starts).failed
    assert spec.check_kmeans(points, [5, 9, 20, 30], [0, 0, 1, 1], starts=starts).failed


def test_a_declared_threshold_excuses_a_last_move_below_it():
    early = {"points": [0, 1, 10], "centers": [0.45, 10], "labels": [0, 0, 1]}
    assert spec.check_kmeans(**early).failed
    assert spec.check_kmeans(**early, conventions={"stopping_threshold": 0.06})
    assert spec.check_kmeans(**early, conventions={"stopping_threshold": 0.04}).failed


def test_an_answer_has_a_label_for_each_point_and_at_most_k_centers():
    assert spec.check_kmeans(LINE, [0.5, 3], [0, 0, 1], k=2)
    assert blamed(spec.check_kmeans(LINE, [0.5, 3], [0, 0, 1], k=1)) == ["well-formed"]
    assert blamed(spec.check_kmeans(LINE, [0.5, 3], [0, 1])) == ["well-formed"]


def test_the_inertia_is_a_weighted_sum_or_mean():
    answer = {"points": [0, 4, 20], "centers": [3, 20], "labels": [0, 0, 1], "weights": [1, 3, 2]}
    assert spec.check_kmeans(**answer, inertia=2).conventions["inertia"] == ("mean",)
    assert spec.check_kmeans(**answer, inertia=6).conventions["inertia"] == ("sum",)
    assert blamed(spec.check_kmeans(**answer, inertia=6, conventions={"inertia": "mean"})) == ["inertia"]
    assert blamed(spec.check_kmeans(**answer, inertia=6 + 1e-8)) == ["precision"]
    assert "inertia" in blamed(spec.check_kmeans(LINE, [1e200, 3], [0, 0, 1], 1.0))


def test_float32_centers_are_inferred_only_near_the_origin():
    for offset, is_valid in (0, True), (1000, False):
        points = np.random.default_rng(0).normal(size=(20, 2)) + offset
        centers, labels = naive.kmeans(points, k=3)[:2]
        assert bool(spec.check_kmeans(points, np.float32(centers), labels)) == is_valid


def test_a_threshold_excuses_a_center_that_is_nearer_by_twice_as_much(every_path):
    answer = [0, 6, 8], [3, 8], [0, 0, 1]  # 6 is nearer to 8, by 1
    assert spec.check_kmeans(*answer, conventions=stopping_at(0.51))
    assert blamed(spec.check_kmeans(*answer, conventions=stopping_at(0.49))) == ["nearest-center"]


def test_after_one_more_assignment_the_centers_are_the_means_of_the_clusters_before_it():
    points, labels = [0, 3, 5, 13], [0, 0, 1, 1]  # 3 has just left 7 for 0
    assert spec.check_kmeans(points, [0, 7], labels, conventions=stopping_at(0.6))
    assert blamed(spec.check_kmeans(points, [0, 7], labels, conventions=stopping_at(0.4))) == [
        "center-is-mean"
    ]
    assert blamed(spec.check_kmeans(points, [-0.7, 7.6], labels, conventions=stopping_at(0.6))) == [
        "center-is-mean"
    ]
    assert "center-is-mean" in blamed(
        spec.check_kmeans([0, 4, 6], [1, 6], [0, 0, 1], conventions=stopping_at(0.6))
    )


def test_a_threshold_excuses_the_inertia_of_the_centers_before_their_last_move():
    answer = [-1, 1], [0], [0, 0]
    declared = stopping_at(0.01) | {"inertia": "sum"}
    assert spec.check_kmeans(*answer, 2 * 1.02**2 - 1e-6, conventions=declared)
    assert spec.check_kmeans(*answer, 2 * 1.02**2 + 1e-4, conventions=declared).failed


def test_the_iteration_may_stop_early_only_after_a_move_below_the_threshold():
    """From (−1, 6), both centers move by 1."""
    points = [0, 3, 5, 13]
    early = points, [0, 7], [0, 1, 1, 1]  # 3 would now leave 7 for 0
    assert spec.check_kmeans(*early, starts=[-1, 6], conventions=stopping_at(1.1))
    assert blamed(spec.check_kmeans(*early, starts=[-1, 6], conventions=stopping_at(0.9))) == ["lloyd-path"]

    late = points, [1.5, 9], [0, 0, 1, 1]  # the labels of one more assignment
    assert spec.check_kmeans(*late, starts=[-1, 6], conventions=stopping_at(1.1))
    assert blamed(spec.check_kmeans(*late, starts=[-1, 6], conventions=stopping_at(0.9))) == ["lloyd-path"]


def test_the_inertia_may_stay_as_at_the_starts_but_not_rise():
    answer = [0, 4, 7], [2, 7], [0, 0, 1]  # an inertia of 8, and of 8 + gap at the starts
    for gap, faults in (0, []), (-0.1, ["descent"]):
        starts = [-np.sqrt(3.5 + gap), 5.5]
        assert blamed(spec.check_kmeans(*answer, starts=starts, conventions=OTHER)) == faults
    points, centers, starts = (np.add(x, 2.0**30) for x in (*answer[:2], [-np.sqrt(3.5 - 1e-5), 5.5]))
    assert spec.check_kmeans(points, centers, answer[2], starts=starts, conventions=OTHER)  # by rounding
    assert spec.check_kmeans(*answer, starts=[0, 5.5, 99], conventions=OTHER)  # a class empties


def test_equal_points_may_go_different_ways_under_a_tie():
    points, starts = [0, 5, 5, 5, 10], [0, 10]
    assert spec.check_kmeans(points, [3.75, 10], [0, 0, 0, 0, 1], starts=starts)
    assert spec.check_kmeans(points, [0, 6.25], [0, 1, 1, 1, 1], starts=starts)
    points = [(-1, 0), (1, 0), (0, 3), (0, 3), (0, -3), (0, -3)]
    for labels in [0, 1, 0, 1, 0, 1], [0, 1, 1, 0, 1, 0], [1, 0, 0, 1, 1, 0]:
        assert spec.check_kmeans(points, naive.centroids(points, labels), labels, starts=points[:2])


def test_tied_points_go_their_own_ways_whatever_the_classes_are_called():
    assert from_the_first_two("01010101") and from_the_first_two("10101010")
    assert spec.check_kmeans([-1, 5, 6, 12, 15, 19], [9, 17, 2], [2, 2, 0, 0, 1, 1], starts=[0, 10, 20])


def test_the_answers_own_tie_break_needs_no_search(monkeypatch):
    monkeypatch.setattr(lloyd, "MOST_TIE_BREAKS", 2)
    assert from_the_first_two("01010101") and from_the_first_two("10101010").undecided


@pytest.mark.parametrize("labels", ["10000000", "10111111"])
def test_the_first_and_the_last_nearest_center_need_no_search(labels, monkeypatch):
    monkeypatch.setattr(lloyd, "MOST_TIE_BREAKS", 2)
    assert from_the_first_two(labels)


def test_classes_that_never_empty_cannot_be_fused():
    assert "lloyd-path" in blamed(spec.check_kmeans([0, 1, 5], [2], [0, 0, 0], starts=[0, 5]))


def test_too_many_tie_breaks_leave_the_path_undecided(monkeypatch):
    points = [(-99, 0), (99, 0), (0, 50), (0, 51), (0, 53)]
    labels = [0, 0, 1, 1, 1]

    def status():
        verdict = spec.check_kmeans(points, naive.centroids(points, labels), labels, starts=points[:2])
        return next(part.status for part in verdict.parts if part.clause is lloyd.LLOYD_PATH)

    assert status() == "fail"
    monkeypatch.setattr(lloyd, "MOST_TIE_BREAKS", 3)
    assert status() == "undecided"


def test_weights_choose_the_best_run_and_move_the_strong_forms():
    runs, weights = [[0, 0, 1], [0, 1, 1]], [90, 9, 1]
    assert spec.check_restarts(runs[0], runs, LINE) and spec.check_restarts(runs[1], runs, LINE, weights)
    assert spec.check_restarts(runs[0], runs, LINE, weights).failed
    assert spec.check_restarts([0, 1, 2], runs, LINE).failed
    assert inertia_table([0, 4], [[0, 0]], [1, 3]) == {1: (3, 0, 3)}
    np.testing.assert_allclose(list(strong_form_starts(LINE, runs[:1], 2, weights)), [[[9 / 99], [3]]])


def test_runs_that_only_rounding_tells_apart_are_equally_good():
    runs, points = [[0, 0, 1], [0, 1, 1]], np.array([0.1, 0.2, 0.3]) + 2.0**30
    assert all(spec.check_restarts(run, runs, points) for run in runs)
    assert spec.check_restarts(runs[1], runs, points + [0, 0, 1e-3]).failed


@pytest.mark.parametrize("k", ["2", 0, 1.5])
def test_a_k_that_is_no_count_is_the_questions_fault(k):
    with pytest.raises(spec.InputError, match="k must be a whole number"):
        spec.check_kmeans([0, 1, 5], [0.5, 5], [0, 0, 1], k=k)
