import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from clusterspec.spec.core.tolerance import FLOAT64
from clusterspec.spec.fast.isosceles import broken_isosceles
from clusterspec.spec.fast.triangles import broken_triangle
from tests.spec.scan_paths import scan_path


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


def test_a_triangle_is_sought_both_ways_unless_the_table_is_symmetric():
    table = 1 - np.eye(5)
    table[4, 0] = 3
    with scan_path("blocked"):
        assert broken_triangle(table, FLOAT64, 0)[:2] == (4, 0)
