from itertools import product

import numpy as np
import pytest
from scipy.cluster import hierarchy

from clusterspec.engines import naive, vectorized
from clusterspec.spec import InputError, check_cut_at_height

MERGES = [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 3, 4]]
INVERTED = [[0, 1, 5, 2], [2, 3, 4, 3]]


def accepted(merges, height, **conventions):
    n = len(merges) + 1
    partitions = {tuple(map(labels.index, labels)) for labels in product(range(n), repeat=n)}
    return {
        labels
        for labels in partitions
        if check_cut_at_height(labels, merges, height, conventions=conventions)
    }


def test_one_partition_is_right_between_two_heights():
    assert accepted(MERGES, 2) == {(0, 0, 2, 2)}
    assert accepted(MERGES, -1) == accepted(MERGES, np.nextafter(1, 0)) == {(0, 1, 2, 3)}
    assert accepted(MERGES, np.inf) == {(0, 0, 0, 0)}


def test_merges_at_exactly_the_height_are_all_made_or_none_is():
    assert accepted(MERGES, 1) == {(0, 0, 2, 2), (0, 1, 2, 3)}
    assert accepted(MERGES, 1, height_comparison="<") == {(0, 1, 2, 3)}
    assert check_cut_at_height([0, 0, 1, 1], MERGES, 1).conventions["height_comparison"] == ("<=",)


def test_float32_cannot_tell_a_height_from_the_next_double():
    assert (0, 0, 2, 2) in accepted(MERGES, np.nextafter(1, 0), precision="float32")


def test_a_cut_through_an_inversion_may_take_either_side():
    assert accepted(INVERTED, 4.5) == {(0, 1, 2), (0, 0, 2), (0, 0, 0)}
    for cut in naive.cut_at_height, vectorized.cut_at_height:
        assert check_cut_at_height(cut(INVERTED, 4.5), INVERTED, 4.5)
    assert check_cut_at_height(hierarchy.fcluster(np.array(INVERTED, float), 4.5, "distance"), INVERTED, 4.5)


def test_the_height_must_be_a_number():
    with pytest.raises(InputError, match="height must be a number"):
        check_cut_at_height([0] * 4, MERGES, np.nan)
