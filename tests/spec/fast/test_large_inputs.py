import subprocess
import sys

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from clusterspec import spec
from clusterspec.engines import sorted_mst, vectorized
from clusterspec.spec.methods import METHODS
from tests.spec.alterations import outcome, renamed, with_rows_exchanged
from tests.spec.helpers import peak_bytes
from tests.spec.scan_paths import scan_path
from tests.spec.shapes import SHAPES, points_of


@pytest.mark.parametrize(("method", "engine"), [("single", sorted_mst), ("ward", vectorized)])
@pytest.mark.slow
def test_one_wrong_merge_among_100_000_is_found(method, engine):
    """Of three points in a row, the wider pair merges first, at its true height and in its turn."""
    cloud = points_of("normal", 99_997, 2)
    points = np.vstack([cloud, [[9, 0], [9.01, 0], [9.021, 0]]])
    assert spec.check_linkage(engine.linkage(points, method=method), method, points)

    merges = engine.linkage(np.vstack([cloud, [8.998, 0], points[-2:]]), method=method)
    verdict = spec.check_linkage(merges, method, points)
    assert verdict.clause.id == "linkage.closest-pair"
    assert verdict.witness.better == ((99_997,), (99_998,))
    assert 0.01 < verdict.witness.length < 0.0111


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_full_blocks_give_the_verdict_of_the_replay(method, shape):
    points = points_of(shape, 330, 3)
    merges = hierarchy.linkage(points - points[1], method)
    for answer in merges, renamed(merges, 7, 300), with_rows_exchanged(merges, 250):
        with scan_path("replay"):
            required = outcome(spec.check_linkage(answer, method, points))
        assert outcome(spec.check_linkage(answer, method, points)) == required


@pytest.mark.parametrize("method", ["single", "complete", "ward"])
def test_a_chain_needs_no_recursion(method):
    n = 3 * sys.getrecursionlimit()
    merges = np.column_stack([[0, *range(n, 2 * n - 2)], range(1, n), np.zeros(n - 1), range(2, n + 1)])
    assert spec.check_linkage(merges, method, np.ones((n, 2)))
    assert spec.check_linkage(merges, method, points_of("normal", n, 2)).failed


@pytest.mark.parametrize("method", ["single", "average", "ward"])
@pytest.mark.slow
def test_no_table_is_made_or_copied(method, monkeypatch):
    monkeypatch.setattr("clusterspec.spec.fast.threads.MOST_THREADS", 1)
    points = points_of("normal", 3500, 10)
    merges, table = vectorized.linkage(points, method=method), pdist(points)
    assert peak_bytes(lambda: spec.check_linkage(merges, method, points)) < table.nbytes / 2
    assert peak_bytes(lambda: spec.check_linkage(merges, method, None, table)) < table.nbytes / 2


def test_small_inputs_load_no_heavy_library():
    script = """
import sys, numpy as np
from clusterspec import spec
from clusterspec.engines import sorted_mst, vectorized
points = np.random.default_rng(0).normal(size=(300, 3))
for method in "single", "average", "ward":
    assert spec.check_linkage(vectorized.linkage(points, method=method), method, points)
assert spec.check_spanning_tree(sorted_mst.spanning_tree(points), points)
assert spec.check_distances(vectorized.distances(points[:30]), points[:30])
assert spec.check_kmeans(points, *vectorized.kmeans(points, centers=points[:3]), starts=points[:3])
print(sorted({"scipy", "numba", "threadpoolctl"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
