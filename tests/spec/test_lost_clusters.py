import numpy as np
import pytest

from clusterspec import spec


@pytest.mark.parametrize(
    ("n", "k", "short", "coincide", "is_valid"),
    [
        (2, 2, 2, False, True),
        (2, 2, 3, False, False),
        (3, 2, 10, False, True),
        (15, 3, 2, False, True),
        (15, 3, 3, False, False),
        (14, 3, 10, False, True),
        (20, 4, 9, False, True),
        (20, 4, 10, False, False),
        (19, 4, 10, False, True),
        (5, 4, 2, True, True),
        (5, 4, 3, True, False),
    ],
)
def test_how_many_of_ten_runs_may_lack_a_class(n, k, short, coincide, is_valid):
    centers = np.column_stack([np.zeros(k), np.arange(k).clip(min=coincide)])
    runs = [(centers, np.arange(n) % (k - (run < short))) for run in range(10)]
    assert bool(spec.check_class_count(runs, n, k)) == is_valid
