from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from clusterspec import spec
from clusterspec.conformance import strategies
from clusterspec.engines import naive
from clusterspec.spec import check_spanning_tree
from clusterspec.spec.hierarchy import ultrametric_of
from tests.exact import manhattan
from tests.spec.helpers import FAR, FLOOR
from tests.spec.small_inputs import CLOUDS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@seeded
@given(strategies.tables())
def test_the_divisive_method_gives_single_linkage(table):
    index = {tuple(sorted(a + b)): edge[2] for edge, a, b in naive.divisive_method(dissimilarity=table)}
    u = ultrametric_of(index | {(x,): 0 for x in range(len(table))})
    assert spec.check_subdominant(u, dissimilarity=table)
    assert spec.check_cophenetic(u, naive.linkage(dissimilarity=table))


@pytest.mark.parametrize("points", CLOUDS[3:6])
def test_exactly_the_shortest_trees_are_accepted(points, every_path):
    n = len(points)

    def reaches_the_root(parents, x):
        return any((x := parents[x - 1] if x else 0) == 0 for _ in range(n))

    trees = [
        list(enumerate(parents, start=1))
        for parents in product(range(n), repeat=n - 1)
        if all(reaches_the_root(parents, x) for x in range(n))
    ]
    lengths = [sum(manhattan(points[x], points[y]) for x, y in edges) for edges in trees]
    assert len(trees) == n ** (n - 2)
    for edges, length in zip(trees, lengths, strict=True):
        assert bool(check_spanning_tree(edges, points, metric="manhattan")) == (length == min(lengths))


def test_two_edges_are_tied_while_their_margins_meet(every_path):
    def check(gap):
        return spec.check_spanning_tree([(0, 1), (0, 2)], FAR + np.array([0, gap, 64]))

    assert check(3.5 * FLOOR) and check(4.5 * FLOOR).failed
