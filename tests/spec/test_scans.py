"""The scans of large inputs give the verdicts of the readable replay."""

import numpy as np
import pytest
from scipy.cluster import hierarchy

from clusterspec.engines import vectorized
from clusterspec.spec import check_linkage, check_spanning_tree
from clusterspec.spec.core.space import Space
from clusterspec.spec.core.tolerance import FLOAT64
from clusterspec.spec.fast.merges import replayer
from clusterspec.spec.methods import METHODS
from clusterspec.spec.tree import read_tree
from tests.spec.alterations import outcome, renamed, with_rows_exchanged
from tests.spec.scan_paths import scan_path
from tests.spec.shapes import draw_input

ROUNDS = 40


def answers(random, method, given):
    """A right table of merges, then some that are mostly wrong."""
    merges = vectorized.linkage(method=method, **given)
    n = len(merges) + 1
    yield merges
    yield renamed(merges, *random.integers(n, size=2))
    yield merges * [1, 1, 1.5, 1]
    yield vectorized.linkage(method=random.choice(["single", "complete", "average"]), **given)
    yield hierarchy.linkage(random.normal(size=(n, 2)), "centroid")
    yield with_rows_exchanged(merges, random.integers(n - 1))


@pytest.mark.parametrize("path", ["blocked", "pruned"])
@pytest.mark.parametrize("method", METHODS)
def test_a_scan_gives_the_verdict_of_the_replay(method, path):
    random, statuses = np.random.default_rng(len(method + path)), set()
    for _ in range(ROUNDS):
        given = draw_input(random, method)
        for merges in answers(random, method, given):
            required = check_linkage(merges, method, **given)
            with scan_path(path, BAND=int(random.integers(2, 9))):
                assert outcome(check_linkage(merges, method, **given)) == outcome(required), (given, merges)
            statuses.add(required.status)
    assert statuses == {"pass", "fail"}


@pytest.mark.parametrize("method", METHODS)
def test_a_scan_finds_the_lengths_and_margins_of_the_replay(method, every_path):
    random = np.random.default_rng(0)
    points = random.normal(size=(40, 2)) + 1e6
    merges = renamed(hierarchy.linkage(points, method), 3, 4)
    arguments = read_tree(merges), Space(points), METHODS[method]
    got = replayer(*arguments)(FLOAT64)
    with scan_path("replay"):
        required = replayer(*arguments)(FLOAT64)
    assert got.closer.row == required.closer.row
    assert {got.closer.a, got.closer.b} == {required.closer.a, required.closer.b}
    np.testing.assert_allclose(got.lengths, required.lengths, rtol=1e-12)
    np.testing.assert_allclose(got.margins, required.margins, rtol=1e-12)


@pytest.mark.parametrize("path", ["blocked", "pruned"])
def test_a_scan_judges_spanning_trees_as_the_table_does(path):
    random, statuses = np.random.default_rng(0), set()
    for _ in range(2 * ROUNDS):
        given = draw_input(random, "weighted")
        edges = vectorized.spanning_tree(**given)[:, :2]
        rewired = edges.copy()
        rewired[random.integers(len(edges)), 0] = 0
        for answer in edges, rewired:
            required = check_spanning_tree(answer, **given)
            with scan_path(path):
                assert outcome(check_spanning_tree(answer, **given)) == outcome(required), (given, answer)
            statuses.add(required.status)
    assert statuses == {"pass", "fail"}
