"""The screens that spare a look at every pair or triple find what that look finds."""

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from clusterspec import spec
from clusterspec.spec.assignment import nearest_centers
from clusterspec.spec.methods import METHODS
from clusterspec.spec.scans.classes import Classes
from clusterspec.spec.scans.isosceles import broken_isosceles
from clusterspec.spec.scans.links import LinkScan
from clusterspec.spec.scans.triangles import broken_triangle
from clusterspec.spec.space import Space
from clusterspec.spec.tolerance import FLOAT32, FLOAT64
from clusterspec.spec.tree import read_tree
from tests.spec.scan_paths import scan_path


@pytest.mark.parametrize("tolerance", [FLOAT64, FLOAT32])
@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (0, 2.0**-40), (2.0**30, 1), (2.0**30, 2.0**40)])
def test_the_screen_keeps_every_nearest_center(tolerance, offset, scale):
    """On a grid, so that many points are tied, or nearly so."""
    random = np.random.default_rng(0)
    noise = random.normal(size=(300, 2)) * 10.0 ** random.integers(-12, 0, (300, 1))
    space = Space((random.integers(-3, 6, (300, 2)) + noise + offset) * scale)
    centers = (np.array([(0, 0), (2, 0), (0, 2), (4, 4), (-1e6, 0)]) + offset) * scale
    for slack in 0, 0.3 * scale:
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
