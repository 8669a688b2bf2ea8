"""One draw must be possible, and many must be as frequent as their chances."""

import math

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.cluster import kmeans_plusplus

from clusterspec.engines import naive, vectorized
from clusterspec.spec import InputError, check_kmeans_starts, check_start_draws
from clusterspec.spec.beyond import kmeans_starts

LINE = np.array([[0.0], [1], [3], [9]])
SQUARE = np.array([(0.0, 0), (0, 1), (1, 0), (1, 1), (5, 5)])


def judged(draws, points, method, **conventions):
    return kmeans_starts.drawn_by_chance(np.array(draws), points, method, conventions)


def test_equal_points_may_both_be_drawn_evenly_but_not_by_their_distance():
    assert check_kmeans_starts([2, 2], [2, 2, 5], 2)
    assert check_kmeans_starts([2, 2], [2, 2, 5], 2, method="k-means++").clause is kmeans_starts.DISTINCT
    assert check_kmeans_starts([5, 5], [2, 2, 5], 2).witness.point == 2


def test_starts_may_be_rounded_to_float32():
    points = np.random.default_rng(0).normal(size=(9, 3))
    assert check_kmeans_starts(np.float32(points[:4]), points, 4)
    assert check_kmeans_starts(points[:4].round(2), points, 4).failed


def test_the_chances_of_a_pair_are_those_worked_by_hand():
    chances = kmeans_starts._chances_of_sets((LINE[:3] - LINE[:3].T) ** 2, 2, "k-means++", 1)
    np.testing.assert_allclose(chances[frozenset([0, 1])], (1 / 10 + 1 / 5) / 3)
    np.testing.assert_allclose(sum(chances.values()), 1)


@pytest.mark.parametrize("engine", [naive, vectorized])
@pytest.mark.parametrize("k", [1, 2, 3])
def test_each_method_holds_as_itself_and_fails_as_the_other(engine, k):
    for method in kmeans_starts.METHODS:
        draws = [engine.kmeans_starts(LINE, k, seed, method) for seed in range(500)]
        for claimed in kmeans_starts.METHODS:
            assert bool(judged(draws, LINE, claimed)) == (k == 1 or claimed == method)


@pytest.mark.slow
@pytest.mark.parametrize("points", [LINE, SQUARE])
def test_greedy_draws_hold_under_their_own_number_of_trials(points):
    usual, many = (
        [kmeans_plusplus(points, 3, random_state=seed, n_local_trials=trials)[0] for seed in range(1500)]
        for trials in (None, 20)
    )
    assert judged(usual, points, "k-means++") and judged(many, points, "k-means++", local_trials=20)
    if points is LINE:  # on the square, ties leave the chances too free to tell
        assert judged(usual, points, "k-means++").conventions["local_trials"] == ("2+log(k)",)
        assert judged(usual, points, "k-means++", local_trials=1).failed


def test_even_points_do_not_excuse_uneven_sets():
    neighbors = [LINE[[x, (x + 1) % 4]] for x in range(4)] * 60
    assert "are the starts in 0 of 240 draws" in str(check_start_draws(neighbors, LINE, 2).witness)


@pytest.mark.parametrize("runs", [42, 200])
def test_the_exact_chance_of_failing_a_fair_draw_is_below_the_risk(runs):
    pair = LINE[:2]
    refused = [
        n for n in range(runs + 1) if not judged([pair[:1]] * n + [pair[1:]] * (runs - n), pair, "random")
    ]
    assert 0 < math.fsum(binom.pmf(refused, runs, 0.5)) < kmeans_starts.RISK


def test_an_impossible_draw_fails_and_too_many_sets_are_undecided():
    assert check_start_draws([[0, 1], [0, 2]], LINE, 2).clause is kmeans_starts.AMONG_POINTS
    assert check_start_draws([np.arange(9)], np.arange(30), 9).undecided


@pytest.mark.parametrize(
    ("check", "words"),
    [
        (lambda: check_kmeans_starts([0], LINE, 1, method="kmeans++"), r"did you mean 'k-means\+\+'"),
        (lambda: check_kmeans_starts([1, 1], [1, 1], 2, method="k-means++"), "from 1 to 1"),
        (lambda: check_start_draws([[1]], [1, 1], 1), "distinct points"),
        (
            lambda: check_kmeans_starts([0], LINE, 1, conventions={"local_trials": 0}),
            "local_trials cannot be 0",
        ),
    ],
)
def test_a_wrong_question_is_an_error(check, words):
    with pytest.raises(InputError, match=words):
        check()
