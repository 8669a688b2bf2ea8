import numpy as np
from scipy.spatial.distance import pdist, squareform

from clusterspec.spec.core.tolerance import FLOAT64
from clusterspec.spec.fast.isosceles import broken_isosceles


def test_steps_within_the_floor_do_not_add_up_to_a_broken_ultrametric():
    table = squareform(1 + pdist(np.arange(4)[:, None]) / 100)
    assert broken_isosceles(table, FLOAT64, 0.015) is None
