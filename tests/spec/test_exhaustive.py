"""On small inputs, every possible answer is tried: a check must accept exactly the valid ones."""

from itertools import product

import numpy as np
import pytest

from clusterspec.engines.naive import partitions
from clusterspec.spec import check_cut, check_kmeans, check_linkage, check_linkage_labels, check_spanning_tree
from clusterspec.spec.methods import METHODS
from tests.exact import Exact, lloyd_ends, manhattan, partition_after

CLOUDS = [
    [(0,), (1,)],
    [(0,), (1,), (2,)],
    [(0, 0), (10, 0), (5, 9)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(3,), (0,), (0,), (3,)],
    [(2, 1), (0, 0), (1, 2), (0, 0), (2, 0)],
    [(4,), (1,), (0,), (2,), (3,)],
]
SIX = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (3, 1)]
TABLE = [[0, 1, 9, 1, 0], [1, 0, 2, 1, 2], [9, 2, 0, 2, 1], [1, 1, 2, 0, 9], [0, 2, 1, 9, 0]]
SQUARED = {"ward_height": "delta", "centroid_height": "squared"}


def problems(method, clouds):
    metric = "euclidean" if METHODS[method].uses_centers else "manhattan"
    for points in clouds:
        yield Exact(method, points), {"points": points, "metric": metric}
        if not METHODS[method].uses_history and len(points) in (3, 4):
            masses = [1, 2, 1, 2][: len(points)]
            yield (
                Exact(method, points, masses=masses),
                {"points": points, "metric": metric, "weights": masses},
            )
    if not METHODS[method].uses_centers and clouds is CLOUDS:
        yield Exact(method, table=TABLE), {"dissimilarity": TABLE}


def labels_of(classes):
    label = {x: rank for rank, members in enumerate(classes) for x in members}
    return [label[x] for x in sorted(label)]


@pytest.mark.parametrize("clouds", [CLOUDS, [SIX]], ids=["up-to-five", "six"])
@pytest.mark.parametrize("method", METHODS)
def test_exactly_the_valid_merge_tables_are_accepted(method, clouds, every_path):
    for exact, arguments in problems(method, clouds):
        for rows, is_valid in exact.tables():
            verdict = check_linkage(rows, method, **arguments, conventions=SQUARED)
            assert bool(verdict) == is_valid, (rows, arguments, verdict)


@pytest.mark.parametrize("method", METHODS)
def test_any_one_wrong_height_is_refused(method, every_path):
    for exact, arguments in problems(method, CLOUDS):
        rows = next(rows for rows, is_valid in exact.tables() if is_valid)
        for row in range(len(rows)):
            wrong = np.array(rows)
            wrong[row, 2] = wrong[row, 2] * (1 + 1e-8) + 1e-8
            assert check_linkage(wrong, method, **arguments, conventions=SQUARED).failed


@pytest.mark.parametrize("method", METHODS)
def test_exactly_the_reachable_partitions_are_accepted(method):
    for exact, arguments in [*problems(method, CLOUDS), *problems(method, [SIX])]:
        valid = [rows for rows, is_valid in exact.tables() if is_valid]
        for k in range(1, exact.n + 1):
            reachable = {partition_after(rows, exact.n - k) for rows in valid}
            for classes in partitions(exact.n, k):
                verdict = check_linkage_labels(labels_of(classes), method, k, **arguments)
                assert verdict.status == (
                    "pass" if frozenset(map(frozenset, classes)) in reachable else "fail"
                )


@pytest.mark.parametrize(
    ("heights", "cuts"),
    [
        ([1, 2, 3, 4], {"00123", "00112"}),
        ([1, 1, 3, 4], {"00123", "01223", "00112"}),
        ([2, 1, 3, 4], {"00123", "00112"}),
        ([1, 1, 1, 4], {"00123", "01223", "00112", "00120"}),
        ([1, 2, 1, 4], {"00123", "00112"}),
    ],
)
def test_a_cut_may_reorder_only_consecutive_ties(heights, cuts):
    merges = np.column_stack([[(0, 1), (2, 3), (4, 5), (6, 7)], heights, [2, 2, 3, 5]])
    labelings = [labels_of(sorted(classes)) for k in (3, 4) for classes in partitions(5, k)]
    accepted = {
        "".join(map(str, labels)) for labels in labelings if check_cut(labels, merges, max(labels) + 1)
    }
    assert accepted == cuts


@pytest.mark.parametrize("points", CLOUDS[3:6])
def test_exactly_the_shortest_trees_are_accepted(points, every_path):
    n = len(points)

    def reaches_the_root(parents, x):
        return any((x := parents[x - 1] if x else 0) == 0 for _ in range(n))

    trees = [
        list(enumerate(parents, start=1))
        for parents in product(range(n), repeat=n - 1)
        if all(reaches_the_root(parents, x) for x in range(n))
    ]
    lengths = [sum(manhattan(points[x], points[y]) for x, y in edges) for edges in trees]
    assert len(trees) == n ** (n - 2)
    for edges, length in zip(trees, lengths, strict=True):
        assert bool(check_spanning_tree(edges, points, metric="manhattan")) == (length == min(lengths))


def test_exactly_the_ends_of_lloyds_iteration_are_accepted():
    rng, refused = np.random.default_rng(0), 0
    for _ in range(60):
        points, starts = (
            rng.integers(0, 9, 6).tolist(),
            rng.choice(9, rng.integers(2, 4), replace=False).tolist(),
        )
        if (ends := lloyd_ends(points, starts)) is None:
            continue
        for classes in partitions(6, len(starts)):
            values = [tuple(sorted(points[x] for x in members)) for members in classes]
            verdict = check_kmeans(points, list(map(np.mean, values)), labels_of(classes), starts=starts)
            assert verdict.status == ("pass" if frozenset(values) in ends else "fail"), (
                points,
                starts,
                classes,
            )
            refused += verdict.failed and verdict.clause.id == "kmeans.lloyd-path"
    assert refused > 20
