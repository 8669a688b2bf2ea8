import math

import numpy as np
import pytest

from clusterspec import spec

LINE = [0, 1, 3]


@pytest.mark.parametrize(
    "rows",
    [
        [[0, 1, math.nan, 2], [2, 3, 2, 3]],
        [[0, 1, 1, 2], [2, 3, math.inf, 3]],
        [[0, 1, 1, 2], [2, 3, 2, 2]],
        [[0, 1.5, 1, 2], [2, 3, 2, 3]],
        [[-7, 99, -1, -3], [2, 3, 2, 3]],
        [[0, 1, 1, 2], [1, 2, 2, 2]],
        [[0, 0, 0, 2], [2, 3, 2, 3]],
        [[2, 4, 2, 3], [0, 1, 1, 2]],
        [[0, 1, 1, 2, 0], [2, 3, 2, 3, 0]],
        [[0, 1, 1, 2]],
        [[0, 1, 1, 2], [2, 3]],
        [["0", "1", "1", "2"], ["2", "3", "2", "3"]],
        None,
    ],
)
def test_a_malformed_table_of_merges_is_refused(rows):
    assert spec.check_linkage(rows, "single", LINE).clause.id == "linkage.well-formed"


def test_children_with_distances_are_a_table_of_merges():
    children, heights = np.array([[0, 1], [2, 3]]), np.array([1.0, 2.0])
    assert spec.check_linkage((children, heights), "single", [0, 1, 3])
    assert spec.check_linkage((children, heights), "complete", [0, 1, 3]).clause.id == "linkage.height"
    assert not spec.check_linkage((children, heights[:1]), "single", [0, 1, 3]).is_readable
    assert not spec.check_linkage((children + 1, heights), "single", [0, 1, 3]).is_readable
