import math

import numpy as np
import pytest
from scipy import sparse

from clusterspec import spec
from clusterspec.spec.core.space import Space


@pytest.mark.parametrize("value", [math.nan, -1, 1e200])
@pytest.mark.parametrize("at", [0, 600_000, -1])
def test_one_wrong_entry_of_a_large_table_is_found(value, at):
    table = np.ones(1500 * 1499 // 2)
    assert Space(dissimilarity=table).n == 1500
    table[at] = value
    with pytest.raises(spec.InputError, match=rf"\[{at % len(table)}\]"):
        Space(dissimilarity=table)


@pytest.mark.parametrize(("x", "y"), [(0, 1), (3, 255), (255, 256), (7, 520), (300, 310), (513, 529)])
def test_one_asymmetry_of_a_large_table_is_found(x, y):
    table = 1 - np.eye(530)
    table[y, x] = 2
    facts = spec.check_dissimilarity(table).witness.facts
    assert (facts["a"], facts["b"]) == (x, y)


def test_an_asymmetry_that_fills_a_corner_is_found():
    table = 1 - np.eye(530)
    table[512:, :256] = 2
    assert spec.check_dissimilarity(table).clause.id == "dissimilarity.symmetry"


def test_sparse_points_are_points_and_a_sparse_table_is_refused():
    points, merges = sparse.csr_array([[0, 0], [0, 3], [4, 3]]), [[0, 1, 3, 2], [2, 3, 5, 3]]
    assert spec.check_linkage(merges, "complete", points)
    assert spec.check_linkage(merges, "single", points).failed
    with pytest.raises(spec.InputError, match="may be 0 or unknown"):
        spec.check_linkage(merges, "single", dissimilarity=sparse.csr_array(1 - np.eye(3)))
    with pytest.raises(spec.InputError, match="filling in the zeros of points needs"):
        spec.check_linkage(merges, "single", sparse.csr_array((3, 10**13)))
