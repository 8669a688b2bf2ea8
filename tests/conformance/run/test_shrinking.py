from types import SimpleNamespace

import numpy as np
import pytest

from clusterspec.conformance.cases import Case, suite
from clusterspec.conformance.operations.core.registry import operation_named, operations
from clusterspec.conformance.run.shrinking import complexity, shrink


def shrunk(case, is_failing, attempts=500):
    def trial(case):
        return SimpleNamespace(case=case, call=SimpleNamespace(request=case))

    def fails(smaller):
        assert smaller.is_valid
        return trial(smaller) if is_failing(smaller) else None

    return shrink(trial(case), fails, attempts).case


def cloud(operation, **arguments):
    points = np.random.default_rng(0).normal(size=(30, 3)) * 50
    return Case("", operation_named(operation), {"points": points, **arguments})


@pytest.mark.parametrize("name", operations())
def test_every_operation_shrinks_through_valid_inputs_that_can_be_judged(name):
    operation = operation_named(name)
    case = [each for each in suite(operation) if each.size <= 16][-1]
    small = shrunk(case, lambda case: True, attempts=60)
    assert complexity(small) < complexity(case) and small.method == case.method
    assert operation.judge(None, small.arguments, {}).verdict.clause is operation.form


def test_only_what_the_failure_needs_is_kept():
    case = cloud("linkage", method="average", metric="manhattan", weights=np.full(30, 1 / 30))
    small = shrunk(
        case, lambda case: case.size >= 3 and "metric" in case.arguments and not case.has_duplicates
    )
    assert small.arguments.keys() == {"points", "method", "metric"}
    assert small.arguments["points"].shape == (3, 1) and (small.arguments["points"] % 1 == 0).all()


def test_k_follows_the_points_down():
    small = shrunk(
        cloud("linkage_labels", method="single", k=30), lambda case: case.cluster_count == case.size
    )
    assert small.size == small.cluster_count == 2


def test_the_attempts_are_bounded():
    tried = []
    shrunk(cloud("distances"), tried.append, attempts=7)
    assert len(tried) == 7
