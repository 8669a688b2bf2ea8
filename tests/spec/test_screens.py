"""The screens that spare a look at every pair or triple find what that look finds."""

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from clusterspec import spec
from clusterspec.engines import vectorized
from clusterspec.spec.assignment import nearest_centers
from clusterspec.spec.core.space import Space
from clusterspec.spec.core.tolerance import FLOAT32, FLOAT64
from clusterspec.spec.fast.classes import Classes
from clusterspec.spec.fast.isosceles import broken_isosceles
from clusterspec.spec.fast.links import LinkScan
from clusterspec.spec.fast.triangles import broken_triangle
from clusterspec.spec.methods import METHODS
from clusterspec.spec.tree import read_tree
from tests.spec.alterations import outcome, renamed, with_rows_exchanged
from tests.spec.scan_paths import scan_path


@pytest.mark.parametrize("tolerance", [FLOAT64, FLOAT32])
@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (0, 2.0**-40), (2.0**30, 1), (2.0**30, 2.0**40)])
@pytest.mark.parametrize("last", [3, -1e6])
def test_the_screen_keeps_every_nearest_center(tolerance, offset, scale, last):
    """On a grid, so that many points are tied, or nearly so."""
    random = np.random.default_rng(0)
    noise = random.normal(size=(300, 2)) * 10.0 ** random.integers(-12, 0, (300, 1))
    space = Space((random.integers(-3, 6, (300, 2)) + noise + offset) * scale)
    centers = (np.array([(0, 0), (2, 0), (0, 2), (4, 4), (last, 0)]) + offset) * scale
    for slack in 0, 1e-5 * scale, 0.3 * scale:
        with scan_path("replay"):
            required = nearest_centers(space, centers, tolerance, slack)
        with scan_path("blocked", BLOCK=400):
            np.testing.assert_array_equal(nearest_centers(space, centers, tolerance, slack), required)


@pytest.mark.parametrize("block", [8, 60, 1000])
@pytest.mark.parametrize(("search", "way"), [(broken_triangle, np.add), (broken_isosceles, np.maximum)])
def test_one_long_side_is_found_wherever_it_is(search, way, block):
    right = squareform(hierarchy.cophenet(hierarchy.linkage(np.random.default_rng(0).normal(size=(7, 2)))))
    with scan_path("blocked", BLOCK=block):
        assert search(right, FLOAT64, 0) is None
        for x, y in zip(*np.triu_indices(7, 1), strict=True):
            table, bound = right.copy(), np.delete(way(right[x], right[y]), [x, y]).min()
            table[x, y] = table[y, x] = bound + 0.01
            *ends, z = search(table, FLOAT64, 0.009)
            assert sorted(ends) == [x, y] and way(table[x, z], table[z, y]) < bound + 0.001
            assert search(table, FLOAT64, 0.011) is None


def test_steps_within_the_floor_do_not_add_up_to_a_broken_ultrametric():
    table = squareform(1 + pdist(np.arange(4)[:, None]) / 100)
    assert broken_isosceles(table, FLOAT64, 0.015) is None


def test_a_triangle_is_sought_both_ways_unless_the_table_is_symmetric():
    table = 1 - np.eye(5)
    table[4, 0] = 3
    with scan_path("blocked"):
        assert broken_triangle(table, FLOAT64, 0)[:2] == (4, 0)


@pytest.mark.parametrize("method", METHODS)
def test_a_scan_reads_every_form_of_table(method, every_path):
    table = pdist(np.random.default_rng(0).normal(size=(9, 2)))
    merges = hierarchy.linkage(table, method)
    for form in table, squareform(table), np.asfortranarray(squareform(table)):
        assert spec.check_linkage(merges, method, dissimilarity=form)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("neighbors", [1, 3])
def test_the_shortest_links_of_any_tree_are_found_among_neighbors(metric, neighbors):
    random = np.random.default_rng(0)
    for points in random.normal(size=(60, 2)), random.integers(0, 3, (60, 2)), random.integers(0, 9, (60, 3)):
        tree = read_tree(hierarchy.linkage(points + random.normal(size=points.shape), "average"))
        space = Space(points, metric=metric)
        required = [space.table[np.ix_(*map(tree.members, pair))].min() for pair in tree.children]
        with scan_path("pruned", NEIGHBORS=neighbors):
            np.testing.assert_allclose(LinkScan(Classes(tree, space, METHODS["single"])).lengths, required)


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
    assert verdict.clause.id == "linkage.closest-pair" and verdict.witness.facts["step"] == 3


@pytest.mark.parametrize("error", [0, 1e-11, -1e-11, 5e-10, -5e-10, 1e-6, -1e-6])
def test_the_reported_heights_do_not_move_the_limit_of_a_tie(error, every_path):
    for gap in 1.95e-10, 2.05e-10:
        merges = [[1, 2, (1 + gap) * (1 + error), 2], [0, 3, 2, 3]]
        verdict = spec.check_linkage(merges, "complete", dissimilarity=[1, 2, 1 + gap], rounding=0.1)
        assert bool(verdict) == (gap < 2e-10)
