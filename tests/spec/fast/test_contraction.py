import numpy as np
import pytest

from clusterspec.spec.fast.contraction import contracted_tree
from clusterspec.spec.spanning_tree import hierarchy_of_edges

PARENTS = {
    "random": lambda random, n: random.integers(np.arange(1, n)),
    "path": lambda random, n: np.arange(n - 1),
    "star": lambda random, n: np.zeros(n - 1, dtype=int),
}


def edges_of(shape, random, n):
    return random.permutation(n)[np.column_stack([np.arange(1, n), PARENTS[shape](random, n)])]


@pytest.mark.parametrize("shape", PARENTS)
def test_contraction_gives_the_tree_of_adding_edges_one_by_one(shape):
    random = np.random.default_rng(0)
    for n in [*range(2, 40), 300]:
        in_order = edges_of(shape, random, n)
        for ends in in_order, random.permutation(in_order):
            lengths = np.arange(n - 1.0)
            got, required = contracted_tree(ends, lengths), hierarchy_of_edges(ends, lengths)
            assert np.sort(got.children).tolist() == np.sort(required.children).tolist()
            assert got.sizes.tolist() == required.sizes.tolist()


@pytest.mark.parametrize("shape", PARENTS)
def test_edges_that_close_a_cycle_give_no_tree(shape):
    random = np.random.default_rng(1)
    for n in [*range(3, 30)] * 5:
        ends = random.permutation(edges_of(shape, random, n))
        ends[random.integers(n - 1)] = random.integers(n, size=2)
        joined = np.eye(n)
        joined[tuple(ends.T)] = joined[tuple(ends.T[::-1])] = 1
        is_connected = np.linalg.matrix_power(joined, n).all()
        assert (contracted_tree(ends, np.arange(n - 1.0)) is not None) == is_connected
