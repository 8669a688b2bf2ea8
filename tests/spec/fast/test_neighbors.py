import numpy as np
import pytest
from scipy.cluster import hierarchy

from clusterspec.spec.core.space import Space
from clusterspec.spec.fast.clusters import Clusters
from clusterspec.spec.fast.links import LinkScan
from clusterspec.spec.methods import METHODS
from clusterspec.spec.tree import read_tree
from tests.spec.scan_paths import scan_path


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("neighbors", [1, 3])
def test_the_shortest_links_of_any_tree_are_found_among_neighbors(metric, neighbors):
    random = np.random.default_rng(0)
    for points in random.normal(size=(60, 2)), random.integers(0, 3, (60, 2)), random.integers(0, 9, (60, 3)):
        tree = read_tree(hierarchy.linkage(points + random.normal(size=points.shape), "average"))
        space = Space(points, metric=metric)
        required = [space.table[np.ix_(*map(tree.members, pair))].min() for pair in tree.children]
        with scan_path("pruned", NEIGHBORS=neighbors):
            np.testing.assert_allclose(LinkScan(Clusters(tree, space, METHODS["single"])).lengths, required)
