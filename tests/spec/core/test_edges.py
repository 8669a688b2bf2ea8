import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from clusterspec import spec
from clusterspec.engines import naive

POINTS = np.random.default_rng(0).normal(size=(9, 2))
TABLE = naive.distances(POINTS)


def test_a_sparse_tree_is_judged_in_any_form():
    tree = minimum_spanning_tree(TABLE)
    for form in tree, tree.T, tree + tree.T, tree.todok(), sparse.coo_array(tree), tree > 0:
        assert spec.check_spanning_tree(form, POINTS) and spec.check_spanning_tree_theorem(form, POINTS)
    assert spec.check_spanning_tree(2 * tree, POINTS).clause.id == "spanning_tree.length"
    longest = minimum_spanning_tree(-TABLE)
    assert spec.check_spanning_tree(-longest, POINTS).clause.id == "spanning_tree.minimal"


@pytest.mark.parametrize("given", [{"points": [0, 0, 0, 5]}, {"dissimilarity": [0, 0, 5, 0, 5, 5]}])
def test_edges_of_length_zero_need_not_be_stored(given):
    assert spec.check_spanning_tree(sparse.coo_array(([5.0], ([1], [3])), shape=(4, 4)), **given)
    assert spec.check_spanning_tree(
        sparse.coo_array(([5.0, 5], ([1, 2], [3, 3])), shape=(4, 4)), **given
    ).failed
    verdict = spec.check_spanning_tree(sparse.coo_array((4, 4)), **given)
    assert str(verdict.witness) == "the number of edges is 2, but it should be 3"


def test_a_matrix_that_is_no_tree_of_these_points_is_malformed():
    assert "edges is 36, but it should be 8" in repr(
        spec.check_spanning_tree(sparse.csr_array(TABLE), POINTS)
    )
    assert "8×8, but it should be 9×9" in repr(spec.check_spanning_tree(sparse.csr_array((8, 8)), POINTS))
