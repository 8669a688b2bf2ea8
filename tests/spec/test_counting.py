import math

import numpy as np
import pytest

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec import counting


def test_the_stirling_count_agrees_with_its_recurrence_and_with_enumeration():
    for n in range(8):
        for k in range(9):
            listed = list(naive.partitions(n, k))
            assert spec.partition_count(n, k) == naive.partition_count(n, k) == len(listed)
            assert len({frozenset(map(frozenset, classes)) for classes in listed}) == len(listed)
    assert spec.partition_count(np.int64(43), np.int64(3)) == 54709490167709668501
    assert spec.check_partition_count(9330.0, 10, 3) and spec.check_partition_count(9330.5, 10, 3).failed
    assert spec.check_partition_count(True, 1, 1).failed and spec.check_partition_count(math.nan, 1, 1).failed


def test_the_other_counts():
    assert spec.check_binomial(math.comb)
    assert counting.stirling_approximation(20) / math.factorial(20) == pytest.approx(1 - 1 / 240, abs=1e-4)
    assert counting.merge_choices(5) == spec.partition_count(5, 4)
    assert counting.split_choices([5, 3, 1]) == spec.partition_count(5, 2) + spec.partition_count(3, 2)
    assert (counting.grid_searches(2), counting.grid_searches(5)) == (441, 4084101)
