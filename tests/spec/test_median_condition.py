from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from clusterspec import spec
from clusterspec.spec.methods import METHODS

TRIANGLE = [(0, 0), (10, 0), (5, 9)]


@pytest.mark.parametrize("method", METHODS)
def test_the_median_condition_holds_unless_the_method_may_invert(method):
    verdict = spec.check_median_condition(method, trials=900)
    assert verdict.failed if METHODS[method].may_invert else verdict and verdict.cases > 200


def test_an_invented_linkage_gets_a_counterexample_or_a_count():
    def between_medians(a, b):
        return np.linalg.norm(np.median(a, axis=0) - np.median(b, axis=0))

    def root_mean_square(points, a, b):
        return np.sqrt(((points[a][:, None] - points[b]) ** 2).sum(axis=2).mean())

    facts = spec.check_median_condition(between_medians).witness.facts
    a, b, c = (facts["points"][list(members)] for members in facts["classes"])
    least = min(between_medians(a, c), between_medians(b, c))
    assert between_medians(a, b) <= least > between_medians(np.vstack([a, b]), c)
    held = spec.check_median_condition(root_mean_square, np.arange(12.0) ** 2, trials=300)
    assert held and 50 < held.cases < 300
    assert spec.check_median_condition("single", [0, 1]).undecided


def test_every_triple_of_a_few_points_is_tried():
    points = np.array([[0], [1], [2], [4], [9]])

    def least(a, b):
        return cdist(a, b).min()

    casts = [[points[np.array(roles) == role] for role in range(3)] for roles in product(range(4), repeat=5)]
    premises = [least(a, b) <= min(least(a, c), least(b, c)) for a, b, c in casts if len(a) * len(b) * len(c)]
    assert spec.check_median_condition(least, points, trials=512).cases == sum(premises) / 2


@pytest.mark.parametrize("points", [None, np.arange(20)])
def test_the_classes_tried_are_disjoint_and_the_same_for_one_seed(points):
    def tried(seed):
        pairs = []

        def record(points, a, b):
            assert a and b and len({*a, *b}) == len(a + b)
            pairs.append((a, b))
            return 1

        assert spec.check_median_condition(record, points, trials=60, seed=seed).cases == 60
        return pairs

    assert tried(0) == tried(0) != tried(1)
    assert max(len(a + b) for a, b in tried(0)) >= 7


def test_an_engines_function_gets_the_table_and_the_weights_that_it_names():
    def centroid(dissimilarity, a, b, weights):
        signed = np.concatenate([weights[a] / weights[a].sum(), -weights[b] / weights[b].sum()])
        return np.sqrt(-signed @ dissimilarity[np.ix_(a + b, a + b)] ** 2 @ signed / 2)

    for linkage in centroid, "centroid":
        assert spec.check_median_condition(linkage, TRIANGLE).failed
        assert spec.check_median_condition(linkage, TRIANGLE, [1, 99, 1]).witness.facts["merged"] > 10
    assert spec.check_median_condition("median", TRIANGLE).witness.facts["merged"] == pytest.approx(9)
    assert spec.check_median_condition(lambda b, points: 1, TRIANGLE) and spec.check_median_condition(
        lambda a, b: 1, TRIANGLE
    )


def test_a_merge_may_bring_a_class_closer_by_rounding_alone():
    def closer_by(error):
        return spec.check_median_condition(lambda a, b: 1 - error * (len(a) > 1), [0, 1, 2])

    assert closer_by(1.9e-10) and closer_by(2.1e-10).failed
