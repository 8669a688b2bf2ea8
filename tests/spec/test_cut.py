import numpy as np
import pytest

from clusterspec.engines.naive import partitions
from clusterspec.spec import check_cut
from clusterspec.spec.tree import read_tree
from tests.spec.small_inputs import labels_of


@pytest.mark.parametrize(
    ("heights", "cuts"),
    [
        ([1, 2, 3, 4], {"00123", "00112"}),
        ([1, 1, 3, 4], {"00123", "01223", "00112"}),
        ([2, 1, 3, 4], {"00123", "00112"}),
        ([1, 1, 1, 4], {"00123", "01223", "00112", "00120"}),
        ([1, 2, 1, 4], {"00123", "00112"}),
    ],
)
def test_a_cut_may_reorder_only_consecutive_ties(heights, cuts):
    merges = np.column_stack([[(0, 1), (2, 3), (4, 5), (6, 7)], heights, [2, 2, 3, 5]])
    labelings = [labels_of(sorted(classes)) for k in (3, 4) for classes in partitions(5, k)]
    accepted = {
        "".join(map(str, labels)) for labels in labelings if check_cut(labels, merges, max(labels) + 1)
    }
    assert accepted == cuts


def test_a_tree_is_cut_at_every_k():
    merges = [[3, 1, 1, 2], [0, 2, 2, 2], [4, 5, 3, 3], [7, 6, 4, 5]]
    cuts = [[0, 0, 0, 0, 0], [1, 0, 1, 0, 0], [2, 1, 2, 1, 0], [2, 1, 3, 1, 0], [3, 2, 4, 1, 0]]
    for k, labels in enumerate(cuts, start=1):
        assert read_tree(merges).labels(k).tolist() == labels
        assert check_cut(labels, merges, k)


@pytest.mark.parametrize(
    ("heights", "labels", "k", "is_excused"),
    [([1, 2, 2], "0011", 3, False), ([1, 1, 2], "0011", 3, True), ([1, 1, 1], "0000", 2, True)],
)
def test_a_merge_too_many_is_among_the_first_only_if_it_is_tied_with_them(heights, labels, k, is_excused):
    merges = np.column_stack([[(0, 1), (2, 3), (4, 5)], heights, [2, 2, 4]])
    faults = {part.clause.id for part in check_cut(list(labels), merges, k).parts if part.failed}
    assert "cut.class-count" in faults and ("cut.first-merges" not in faults) == is_excused
