import numpy as np
import pytest
from scipy.cluster import hierarchy

from clusterspec.spec.core.space import Space
from clusterspec.spec.fast.clusters import Clusters
from clusterspec.spec.fast.links import LinkScan
from clusterspec.spec.methods import METHODS
from clusterspec.spec.tree import read_tree
from tests.spec.scan_paths import scan_path
from tests.spec.shapes import SHAPES, points_of


def assert_finds_every_shortest_link(points, metric):
    space, shuffled = Space(points, metric=metric), np.random.default_rng(0).permutation(points)
    for source, method in (points, "single"), (points, "ward"), (shuffled, "average"):
        tree = read_tree(hierarchy.linkage(source, method))
        required = [space.table[np.ix_(*map(tree.members, pair))].min() for pair in tree.children]
        with scan_path("pruned", BLOCK=800):
            scan = LinkScan(Clusters(tree, space, METHODS["single"]))
        np.testing.assert_allclose(scan.lengths, required, rtol=1e-9)
        np.testing.assert_allclose(space.table[scan.link(len(required) - 1)], required[-1], rtol=1e-9)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "sqeuclidean"])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_shortest_links_of_any_dendrogram_are_found(shape, metric):
    assert_finds_every_shortest_link(points_of(shape, 500, 2), metric)


def test_boxes_are_cut_between_numbers_that_have_none_between_them():
    assert_finds_every_shortest_link(
        1 + 2.0**-52 * np.random.default_rng(0).integers(9, size=(500, 2)), "euclidean"
    )
