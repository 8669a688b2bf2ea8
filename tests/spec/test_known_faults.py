"""Faults seen in released libraries and in public code, each on an input that shows it."""

import numpy as np
import pytest

from clusterspec.engines import vectorized
from clusterspec.spec import (
    check_cut,
    check_distances,
    check_kmeans,
    check_linkage,
    check_linkage_labels,
    check_spanning_tree,
)

INVERTED = vectorized.linkage([(0, 0), (10, 0), (5, 9)], method="centroid")
SIMPLEX = 0.1 * np.eye(7)
FOUR = [0, 2, 7, 17]
ROW = 8192 + np.arange(26.0)
EXACT = abs(ROW[:, None] - ROW)


def comb(*heights):
    """Objects 0 and 1 merge, then each of the others joins them in turn."""
    n = len(heights) + 1
    return [[n + row - 1 if row else 0, row + 1, height, row + 2] for row, height in enumerate(heights)]


def linkage(method, points):
    return lambda merges: check_linkage(merges, method, points)


def kmeans(points, **more):
    return lambda answer: check_kmeans(points, *answer, **more)


def cancelled(x):
    x = x.astype(np.float32)
    return np.sqrt(np.maximum(x[:, None] ** 2 + x**2 - 2 * x[:, None] * x, 0))


FAULTS = {
    "outputs from different iterations": (
        kmeans([4, 6, 9, 9], starts=[5, 11, 12]),
        ([6, 9, 4], [0, 0, 1, 1], 4),
        ([6, 9, 4], [2, 0, 1, 1], 0),
    ),
    "cut assumes sorted heights": (lambda labels: check_cut(labels, INVERTED, 2), [0, 0, 0], [0, 0, 1]),
    "the same, by rounding": (
        lambda labels: check_linkage_labels(labels, "ward", 3, SIMPLEX),
        [0] * 7,
        [0, 0, 0, 0, 0, 1, 2],
    ),
    "k near n": (lambda labels: check_linkage_labels(labels, "single", 3, FOUR), [0, 0, 0, 1], [0, 0, 1, 2]),
    "zero read as no edge": (
        lambda edges: check_spanning_tree(edges, [0, 0, 5]),
        [(0, 2), (1, 2)],
        [(0, 1), (1, 2)],
    ),
    "absolute threshold": (
        lambda edges: check_spanning_tree(edges, [0, 2**-30, 1]),
        [(0, 2), (1, 2)],
        [(0, 1), (1, 2)],
    ),
    "cancellation": (
        lambda table: check_distances(table, [2**30, 2**30 + 3]),
        [[0, 0], [0, 0]],
        [[0, 3], [3, 0]],
    ),
    "a formula that switches with size": (lambda table: check_distances(table, ROW), cancelled(ROW), EXACT),
    "Ward's update on unsquared distances": (
        linkage("ward", FOUR),
        comb(2, 22 / 3, 56 / 3),
        comb(2, 24, 147),
    ),
    "size updated too early": (linkage("average", [0, 2, 7]), comb(2, 19 / 3), comb(2, 6)),
    "a wrong pair at the right height": (
        linkage("single", [0, 1, 2]),
        [[0, 2, 1, 2], [1, 3, 1, 3]],
        comb(1, 1),
    ),
    "a class merged twice": (linkage("single", [0, 1, 2]), [[0, 1, 1, 2], [1, 2, 1, 2]], comb(1, 1)),
    "a parent before its child": (linkage("single", [0, 1, 2]), [[4, 2, 1, 3], [0, 1, 1, 2]], comb(1, 1)),
    "NaN heights": (linkage("single", [0, 1, 3]), comb(1, np.nan), comb(1, 2)),
    "heights of zero": (linkage("single", [0, 1, 3]), comb(0, 0), comb(1, 2)),
    "sizes that do not add up": (linkage("single", [0, 1, 3]), [[0, 1, 1, 2], [3, 2, 2, 2]], comb(1, 2)),
    "fractional ids": (linkage("single", [0, 1]), [[0, 0.5, 1, 2]], comb(1)),
    "a row of nonsense": (linkage("single", [0, 1]), [[-7, 99, -1, -3]], comb(1)),
    "a finite infinity": (linkage("single", [0, 1001]), comb(1000), comb(1001)),
    "zero read as self": (linkage("single", [0, 0, 1]), [[0, 2, 1, 2], [1, 3, 0, 3]], comb(0, 1)),
    "rounding before comparing": (
        linkage("single", [0, 0.0004, 0.0001]),
        comb(0.0004, 0.0001),
        [[0, 2, 0.0001, 2], [3, 1, 0.0003, 3]],
    ),
    "the farthest pair": (linkage("complete", [0, 1, 3]), [[0, 2, 3, 2], [3, 1, 2, 3]], comb(1, 3)),
    "centroid named average": (linkage("average", [(0, 0), (2, 0), (1, 3)]), comb(2, 3), comb(2, 10**0.5)),
    "a signed stopping test": (
        kmeans([(4, 1), (5, 1), (1, 1)], k=2),
        ([(2.5, 1), (5, 1)], [0, 1, 0]),
        ([(1, 1), (4.5, 1)], [1, 1, 0]),
    ),
    "previous centers that start as zeros": (
        kmeans([(0, 0), (2, 0)], k=1),
        ([(0, 0)], [0, 0]),
        ([(1, 0)], [0, 0]),
    ),
    "an empty class ruins the centers": (
        kmeans([0, 1], starts=[0, 9]),
        ([np.nan] * 2, [0, 0]),
        ([0.5, 9], [0, 0]),
    ),
    "weights left out of the inertia": (
        kmeans([0, 4], weights=[0.75, 0.25]),
        ([1], [0, 0], 5),
        ([1], [0, 0], 3),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_wrong_answer_fails_and_the_right_one_holds(fault):
    check, wrong, right = FAULTS[fault]
    assert check(wrong).failed
    assert check(right), check(right)


@pytest.mark.parametrize(
    ("heights", "convention"),
    [
        ((2, 48**0.5, 294**0.5), "sqrt(2n*delta)"),
        ((4, 48, 294), "2n*delta"),
        ((2, 24, 147), "n*delta"),
        ((0.5, 6, 36.75), "delta"),
    ],
)
def test_each_librarys_ward_heights_are_recognized(heights, convention):
    assert check_linkage(comb(*heights), "ward", FOUR).convention == f"ward_height = {convention}"


def test_lloyd_and_hartigan_wong_are_both_right():
    lloyd, hartigan = ([2, 7], [0, 0, 1]), ([0, 5.5], [0, 1, 1])
    assert kmeans([0, 4, 7], starts=[2, 7])(lloyd)
    assert kmeans([0, 4, 7], starts=[2, 7])(hartigan).failed
    assert kmeans([0, 4, 7], starts=[2, 7], conventions={"kmeans_algorithm": "hartigan-wong"})(hartigan)
