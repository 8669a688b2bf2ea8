from clusterspec.conformance.cases import suite
from clusterspec.conformance.run import remarks
from clusterspec.conformance.run.counterexamples import unusual_conventions
from tests.conformance.in_process import InProcess

WITH_A_RIDGE = """
import numpy as np
from clusterspec.engines import naive

CONVENTIONS = {"covariance_ridge": 3.3e-5}

def mixture_step(points, proportions, means, covariances):
    step = naive.mixture_step(points, proportions, means, covariances)
    return step._replace(covariances=step.covariances + 3.3e-5 * np.eye(points.shape[1]))
"""
WITHOUT_ITSELF = """
from clusterspec.engines import naive

def dbscan(points, radius, min_points):
    return naive.dbscan(radius, min_points + 1, points)
"""


def examined(source):
    engine = InProcess(source)
    return engine.examined(suite(engine.operation)[:30])


def test_a_declared_value_is_reported_once_and_as_it_is():
    reported = [(each.name, each.value) for each in remarks.conventions(examined(WITH_A_RIDGE))]
    assert reported == [("covariance_ridge", 3.3e-5)]


def test_a_convention_that_is_false_is_told():
    assert any("counts_itself = False" in unusual_conventions(t) for t in examined(WITHOUT_ITSELF).trials)
