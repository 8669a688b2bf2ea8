import numpy as np

from clusterspec import spec
from clusterspec.engines import naive, vectorized
from clusterspec.spec.core.tolerance import FLOAT32
from tests.spec.helpers import SINGLE, last_accepted


def test_the_margin_of_a_largest_step_does_not_grow_with_the_number_of_points():
    for n in 2, 200:
        points = [0] * n + [1]

        def check(error, points=points):
            return spec.check_subdominant(naive.distances(points) * (1 + error), points, conventions=SINGLE)

        assert last_accepted(check, FLOAT32.relative + 2 * FLOAT32.unit)


def test_the_largest_step_of_a_path_has_the_floors_of_its_own_ends():
    """Two rows of points go far from the origin, and come nearest to each other there."""
    row = np.arange(200.0) * 2**6
    points = np.vstack([np.column_stack([row, 0 * row]), np.column_stack([row, 200 - row / 2**7])])
    points = np.vstack([points, [[0, 1]], [[2.0**40, 0]]])
    table = vectorized.subdominant(points)

    def check(error):
        moved = table + error * (table == table[0, 200])
        return spec.check_subdominant(moved, points, conventions=SINGLE)

    allowed = FLOAT32.margin(table[0, 200], 2 * FLOAT32.unit * row[-1])
    assert check(0.9 * allowed) and not check(1.1 * allowed)


def test_a_broken_ultrametric_is_shown_by_its_three_sides():
    table = np.array([[0, 1, 2], [1, 0, 3], [2, 3, 0]])
    facts = spec.check_ultrametric(table).witness.facts
    for x, y in "ab", "az", "zb":
        assert facts[x + y] == table[facts[x], facts[y]]
    assert facts["ab"] > max(facts["az"], facts["zb"])
