"""The figures of Aycard and Gaussier's slides, on the marks reconstructed from them."""

from itertools import combinations

import numpy as np
import pytest

from clusterspec.engines import naive
from clusterspec.spec import check_kmeans, check_restarts, check_strong_forms
from clusterspec.spec.inertia import inertia_table
from clusterspec.spec.restarts import strong_form_starts

VALUES = np.array([3, 4, 5, 6, 7, 11, 12, 13, 14, 15, 16.0])
MARKS = np.repeat(VALUES, [4, 2, 6, 3, 8, 2, 4, 3, 2, 6, 3])


def means(labels):
    return naive.centroids(MARKS, labels).ravel()


def rounded(centers):
    return tuple(np.round(np.ravel(centers), 2).tolist())


def fixed_points(k):
    """On a line, classes are intervals."""
    labelings = (np.searchsorted(cuts, MARKS, side="right") for cuts in combinations(VALUES[1:], k - 1))
    return [labels for labels in labelings if check_kmeans(MARKS, means(labels), labels)]


def deviations(labels):
    return np.abs(MARKS - means(labels)[labels])


@pytest.mark.parametrize(
    ("k", "absolute", "squared"),
    [
        (1, 178.84, 850.65),
        (2, 58.89, 103.23),
        (3, 40.18, 59.28),
        (4, 25.15, 21.65),
        (5, 17.45, 13.13),
        (6, 13.45, 7.87),
    ],
)
def test_the_table_against_k(k, absolute, squared):
    labelings = fixed_points(k)
    best = min(labelings, key=lambda labels: deviations(labels).sum())
    row = inertia_table(MARKS, labelings)[k]
    assert round(deviations(best).sum(), 2) == absolute
    assert (round(43 * row.within, 2), round(43 * (row.within + row.between), 2)) == (squared, 850.65)
    assert round(np.abs(means(best)[best] - MARKS.mean()).sum(), 2) == (178.84 if k > 1 else 0)
    assert bool(check_restarts(best, labelings, MARKS)) == (k != 6)


def test_the_runs_of_the_slides():
    assert rounded(naive.kmeans(MARKS, [3, 14]).centers) == (5.39, 13.75)
    path = [rounded(centers) for _, centers in naive.lloyd_iterations(MARKS, [1, 6, 9])]
    assert (path[0], path[-1]) == ((3, 5.89, 13.75), (3.33, 6.12, 13.75))


@pytest.mark.parametrize(
    ("starts", "ends"),
    [
        ((1, 6, 9), {(3.33, 6.12, 13.75)}),
        ((0, 10, 20), {(5.39, 12.11, 15.09), (4.17, 6.73, 13.75)}),
        ((0, 6, 18), {(3.33, 6.12, 13.75), (4.17, 6.73, 13.75), (5.39, 12.11, 15.09)}),  # a class may empty
    ],
)
def test_ties_let_one_start_end_in_several_places(starts, ends):
    assert len(fixed_points(3)) == 3
    reached = {rounded(means(x)) for x in fixed_points(3) if check_kmeans(MARKS, means(x), x, starts=starts)}
    assert reached == ends


def test_the_strong_forms():
    runs = [labels for labels in fixed_points(3) if rounded(means(labels))[0] != 3.33]
    forms = naive.strong_forms(runs)
    assert check_strong_forms(forms, runs)
    assert rounded(means(forms)) == (4.17, 6.73, 12.11, 15.09)
    assert len(list(strong_form_starts(MARKS, runs, 3))) == 4
    again = naive.kmeans_from_strong_forms(MARKS, runs, 3)
    assert check_restarts(again[0].labels, [run.labels for run in again], MARKS)
    assert round(43 * again[0].within, 2) == 59.28
