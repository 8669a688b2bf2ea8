from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from clusterspec.engines import vectorized
from clusterspec.spec import InputError, check_adjusted_rand
from clusterspec.spec.beyond.adjusted_rand import agreement


def test_chance_is_the_mean_over_every_shuffle():
    first, second = [0, 0, 0, 1, 1], [0, 0, 1, 1, 2]
    counts = [agreement(first, shuffled)[0] for shuffled in permutations(second)]
    assert sum(counts) == agreement(first, second)[1] * len(counts)


def test_only_the_partitions_count():
    assert check_adjusted_rand(1, [["a", "a", "b"], [7, 7, -1]])
    assert check_adjusted_rand(1 / 3, [[0, 0, 1, 1], [0, 1, 0, 1]]).witness.required == -0.5


@pytest.mark.parametrize("labels", [[0], [0, 0, 0], [0, 1, 2]])
def test_where_the_formula_gives_0_over_0(labels):
    assert check_adjusted_rand(1.0, [labels, labels])
    assert check_adjusted_rand(np.nan, [labels, labels]).undecided


def test_counts_whose_products_pass_64_bits():
    labelings = np.random.default_rng(0).integers(2, size=(2, 150_000))
    assert check_adjusted_rand(adjusted_rand_score(*labelings), labelings)
    assert check_adjusted_rand(vectorized.adjusted_rand(labelings), labelings)
    assert check_adjusted_rand(0, labelings).failed


@pytest.mark.parametrize("labelings", [[[0, 1]], [[0, 1], [0]], [0, 1], [[0], [0], [0]]])
def test_it_needs_two_labelings_of_the_same_points(labelings):
    with pytest.raises(InputError, match="labelings"):
        check_adjusted_rand(1, labelings)
