import numpy as np
import pytest

from clusterspec.engines import vectorized
from clusterspec.spec import check_spanning_tree
from tests.spec.alterations import outcome
from tests.spec.scan_paths import scan_path
from tests.spec.shapes import draw_input

ROUNDS = 40


@pytest.mark.parametrize("path", ["blocked", "pruned"])
def test_a_scan_judges_spanning_trees_as_the_table_does(path):
    random, statuses = np.random.default_rng(0), set()
    for _ in range(2 * ROUNDS):
        given = draw_input(random, "weighted")
        edges = vectorized.spanning_tree(**given)[:, :2]
        rewired = edges.copy()
        rewired[random.integers(len(edges)), 0] = 0
        for answer in edges, rewired:
            required = check_spanning_tree(answer, **given)
            with scan_path(path):
                assert outcome(check_spanning_tree(answer, **given)) == outcome(required), (given, answer)
            statuses.add(required.status)
    assert statuses == {"pass", "fail"}
