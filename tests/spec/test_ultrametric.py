import numpy as np

from clusterspec import spec
from clusterspec.engines import naive
from clusterspec.spec.core.tolerance import FLOAT32
from tests.spec.helpers import SINGLE, last_accepted


def test_the_largest_step_of_a_path_may_have_the_floor_of_a_point_n_steps_away():
    points = [0] * 31 + [1]

    def check(error):
        return spec.check_subdominant(naive.distances(points) * (1 + error), points, conventions=SINGLE)

    assert last_accepted(check, FLOAT32.relative + 2 * (1 + 32) * FLOAT32.unit)


def test_a_broken_ultrametric_is_shown_by_its_three_sides():
    table = np.array([[0, 1, 2], [1, 0, 3], [2, 3, 0]])
    facts = spec.check_ultrametric(table).witness.facts
    for x, y in "ab", "az", "zb":
        assert facts[x + y] == table[facts[x], facts[y]]
    assert facts["ab"] > max(facts["az"], facts["zb"])
