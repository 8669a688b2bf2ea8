import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from clusterspec import spec
from clusterspec.engines import vectorized
from clusterspec.spec import check_linkage
from clusterspec.spec.core.replay import CurrentClusters
from clusterspec.spec.core.space import Space
from clusterspec.spec.core.tolerance import FLOAT64
from clusterspec.spec.fast.merges import fast_replay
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
@pytest.mark.slow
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


@pytest.mark.parametrize("path", ["blocked", "pruned"])
@pytest.mark.parametrize("method", METHODS)
def test_a_scan_finds_the_lengths_and_margins_of_the_replay(method, path):
    random = np.random.default_rng(0)
    points = random.normal(size=(40, 2)) + 1e6
    merges = renamed(hierarchy.linkage(points, method), 3, 4)
    tree, space = read_tree(merges), Space(points)
    with scan_path(path):
        got = fast_replay(tree, space, METHODS[method])(FLOAT64)
    clusters = CurrentClusters(space, METHODS[method], FLOAT64)
    for a, b in tree.children:
        if closer := clusters.closer_than(a, b):
            break
        clusters.merge(a, b)
    required = clusters.so_far(closer)
    assert got.closer.row == required.closer.row
    assert {got.closer.a, got.closer.b} == {required.closer.a, required.closer.b}
    np.testing.assert_allclose(got.lengths, required.lengths, rtol=1e-12)
    np.testing.assert_allclose(got.margins, required.margins, rtol=1e-12)


@pytest.mark.parametrize("method", METHODS)
def test_a_scan_reads_every_form_of_table(method, every_path):
    table = pdist(np.random.default_rng(0).normal(size=(9, 2)))
    merges = hierarchy.linkage(table, method)
    for form in table, squareform(table), np.asfortranarray(squareform(table)):
        assert spec.check_linkage(merges, method, dissimilarity=form)


@pytest.mark.parametrize("path", ["blocked", "pruned"])
@pytest.mark.parametrize("method", ["average", "ward", "centroid"])
def test_a_scan_weighs_the_classes_as_the_replay_does(method, path):
    random = np.random.default_rng(1)
    given = {"points": random.normal(size=(12, 2)), "weights": 10.0 ** random.integers(0, 4, 12)}
    merges = vectorized.linkage(method=method, **given)
    for row in range(11):
        for answer in with_rows_exchanged(merges, row), renamed(merges, row, row + 1):
            required = outcome(spec.check_linkage(answer, method, **given))
            with scan_path(path):
                assert outcome(spec.check_linkage(answer, method, **given)) == required


@pytest.mark.parametrize("method", ["complete", "centroid"])
def test_a_near_tie_hides_no_later_mistake(method, every_path):
    merges = hierarchy.linkage(np.array([[0], [1], [10], [11.5], [20], [23], [30], [34]]), method)
    verdict = spec.check_linkage(merges, method, [0, 1 + 1e-8, 10, 11, 20, 24, 30, 33], rounding=99)
    assert verdict.clause.id == "linkage.closest-pair" and verdict.witness.step == 3


@pytest.mark.parametrize("error", [0, 1e-11, -1e-11, 5e-10, -5e-10, 1e-6, -1e-6])
def test_the_reported_heights_do_not_move_the_limit_of_a_tie(error, every_path):
    for gap in 1.95e-10, 2.05e-10:
        merges = [[1, 2, (1 + gap) * (1 + error), 2], [0, 3, 2, 3]]
        verdict = spec.check_linkage(merges, "complete", dissimilarity=[1, 2, 1 + gap], rounding=0.1)
        assert bool(verdict) == (gap < 2e-10)
