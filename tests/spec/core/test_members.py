"""Every form of an answer that has one reading is read, and no wrong answer passes through one."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import AgglomerativeClustering, KMeans

from clusterspec import spec
from clusterspec.conformance.operations.core.registry import operation_named
from clusterspec.conformance.protocol.worker import plain

POINTS = np.array([[0.0, 0], [9, 1], [1, 0], [9, 3], [0, 2.5]])
CENTERS = np.array([[1 / 3, 2.5 / 3], [9.0, 2]])
LABELS = [0, 1, 0, 1, 0]
PARTITIONS = {
    "labels": LABELS,
    "column": np.array(LABELS)[:, None],
    "series": pd.Series(LABELS),
    "members": {1: [1, 3], 0: np.array([0, 2, 4])},
    "by point": {4: 0, 3: 1, 2: 0, 1: 1, 0: 0},
    "lists": [[0, 2, 4], [3, 1]],
    "sets": [{0, 2, 4}, {1, 3}],
    "points": [POINTS[[4, 0, 2]], [(9, 1), (9, 3)]],
    "frames": {0: pd.DataFrame(POINTS[[0, 2, 4]]), 1: pd.DataFrame(POINTS[[1, 3]])},
    "named": {"labels": LABELS, "iterations": 3},
}


def sent(operation, answer, **arguments):
    """The verdict on an answer that has come from another process."""
    return operation_named(operation).judge(json.loads(json.dumps(plain(answer))), arguments, {}).verdict


@pytest.mark.parametrize("form", PARTITIONS)
def test_a_partition_in_any_form(form):
    answer = PARTITIONS[form]
    assert spec.check_assign(answer, POINTS, CENTERS)
    assert spec.check_assign(answer, POINTS, CENTERS[::-1]).failed
    assert spec.check_linkage_labels(answer, points=POINTS, method="single", k=2)
    assert sent("assign", answer, points=POINTS, centers=CENTERS)
    assert sent("assign", answer, points=POINTS, centers=CENTERS[::-1]).failed
    assert sent("dbscan", answer, points=POINTS, radius=3.0, min_points=2)
    assert sent("kmeans", (CENTERS, answer), points=POINTS, k=2)
    assert sent("kmeans", (answer, dict(enumerate(CENTERS))), points=POINTS, k=2)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([[0, 2, 4], [1, 3, 0]], "point 0 is listed twice"),
        ({0: [0, 2], 1: [1, 3]}, "point 4 is in no cluster"),
        ([[0, 2, 4], [1, 5]], "5 is not one of the 5 points"),
        ([[0, 2, 4], [1, -2]], "-2 is not one of the 5 points"),
        ([POINTS[[0, 2, 4, 0]], POINTS[[1, 3]]], "point 0 is listed twice"),
        ([POINTS[[0, 2, 4]], [[9, 1], [9, 4]]], "[9, 4] is not one of the 5 points"),
    ],
)
def test_what_is_no_partition_is_malformed(answer, words):
    verdict = spec.check_assign(answer, POINTS, CENTERS)
    assert verdict.failed and not verdict.is_readable and words in str(verdict.witness)


def test_two_readings_are_not_guessed_between():
    points = POINTS[:3]
    assert spec.check_assign([[1], [2], [0]], points, points[[1, 2, 0]]).undecided
    assert spec.check_assign([{1}, {2}, {0}], points, points[[1, 2, 0]])


def test_merges_in_any_form():
    model = AgglomerativeClustering(linkage="single", compute_distances=True).fit(POINTS)
    heights = model.distances_
    sides = [([0], [2]), ((1,), (3,)), ({0, 2}, {4}), ([4, 0, 2], [1, 3])]
    listed = [(*pair, height) for pair, height in zip(sides, heights, strict=True)]
    for answer in (
        model,
        (model.children_, heights),
        np.column_stack([model.children_, heights]),
        listed,
    ):
        assert spec.check_linkage(answer, points=POINTS, method="single")
        assert sent("linkage", answer, points=POINTS, method="single")
        assert sent("linkage", answer, points=POINTS, method="complete").failed
    listed[2] = ([0], [4], heights[2])
    assert not spec.check_linkage(listed, points=POINTS, method="single").is_readable


def test_other_forms():
    assert sent("kmeans", KMeans(2, random_state=0).fit(POINTS), points=POINTS, k=2)
    assert sent("distances", pdist(POINTS), points=POINTS)
    assert spec.check_distances(pdist(POINTS), POINTS)
    assert sent("distances", pdist(POINTS[:4]), points=POINTS).failed
    assert sent("spanning_tree", minimum_spanning_tree(squareform(pdist(POINTS))), points=POINTS)
    named = {"total": 21, "between": 16, "within": 5}
    assert spec.check_inertia(named, [0, 2, 6, 12], [0, 0, 1, 1])
