"""The sorted-mst engine meets the spec, by each of its ways to a spanning tree."""

import tracemalloc

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import sorted_mst
from clusterspec.engines.sorted_mst import box_search, operations
from tests.spec.shapes import SHAPES, draw_input, points_of

PATHS = {
    "prim": [],
    "prim on points": [(operations, "SMALL", 1)],
    "boxes": [
        (operations, "SMALL", 1),
        (operations, "BOXES_FROM", 0),
        (box_search, "NEIGHBORS", 2),
        (box_search, "BLOCK", 16),
    ],
}


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.slow
def test_every_operation(path, monkeypatch):
    for setting in PATHS[path]:
        monkeypatch.setattr(*setting)
    random = np.random.default_rng(0)
    for _ in range(60):
        given = draw_input(random, "weighted", most=40)
        merges = sorted_mst.linkage(**given)
        k = int(random.integers(1, len(merges) + 2))
        verdicts = [
            spec.check_spanning_tree(sorted_mst.spanning_tree(**given), **given),
            spec.check_linkage(merges, "single", **given, conventions=sorted_mst.CONVENTIONS),
            spec.check_subdominant(sorted_mst.subdominant(**given), **given),
            spec.check_cut(sorted_mst.cut(merges, k), merges, k),
            spec.check_linkage_labels(sorted_mst.linkage_labels(**given, k=k), "single", k, **given),
        ]
        assert all(verdicts), verdicts


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("n", "d"), [(8000, 2), (600, 12)])
@pytest.mark.slow
def test_many_points(shape, metric, n, d):
    points = points_of(shape, n, d)
    verdict = spec.check_spanning_tree(sorted_mst.spanning_tree(points, metric=metric), points, metric=metric)
    assert verdict, verdict


@pytest.mark.parametrize("d", [2, 12])
def test_points_need_no_table(d):
    points = points_of("small blobs", 6000, d)
    sorted_mst.linkage(points[:2000])  # loads the libraries
    tracemalloc.start()
    sorted_mst.linkage(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(points) ** 2  # an eighth of a table


def test_a_cut_follows_the_rows_under_an_inversion():
    assert sorted_mst.cut([[0, 1, 10, 2], [2, 3, 9, 3]], 2).tolist() == [1, 1, 0]


def test_other_methods_are_unsupported():
    with pytest.raises(NotImplementedError, match="ward"):
        sorted_mst.linkage([0, 1, 3], method="ward")
