import pickle
import types

import numpy as np
import pytest
from scipy.spatial import distance

from clusterspec import spec
from clusterspec.spec import InputError, Metric, hookimpl
from clusterspec.spec.core import plugins
from clusterspec.spec.core.metric import BUILT_IN, metric_named, metrics

POINTS = np.array([[1.0, 0, 2], [0, 3, 1], [4, 4, 0]])


@pytest.fixture
def install(monkeypatch):
    """Make a plugin that offers these metrics the only one installed."""

    def install(*offered):
        plugin = types.ModuleType("plugin")
        plugin.clusterspec_metrics = hookimpl(lambda: offered)
        monkeypatch.setattr(plugins, "_installed", lambda hook: [("mine", lambda: plugin)])
        metrics.cache_clear()

    yield install
    metrics.cache_clear()


@pytest.mark.parametrize("metric", BUILT_IN, ids=lambda metric: metric.name)
def test_other_names_mean_what_they_mean_in_the_libraries(metric):
    from sklearn.metrics import DistanceMetric

    points = POINTS != 0 if metric.name == "jaccard" else POINTS
    for name in metric.other_names:
        if name in ("l1", "l2", "infinity"):
            table = DistanceMetric.get_metric(name).pairwise(points)
        else:
            table = distance.squareform(distance.pdist(points, name))
        assert metric_named(name) is metric and spec.check_distances(table, points, name)


def test_a_plugins_metric_works_by_any_of_its_names_and_can_be_sent_to_a_process(install):
    cubic = Metric("cubic", lambda x, y: sum(abs(x - y) ** 3) ** (1 / 3), other_names=("l3",))
    install(cubic)
    assert list(metrics().by_name)[-2:] == ["jaccard", "cubic"] and not metrics().problems
    assert spec.check_distances(distance.cdist(POINTS, POINTS, "minkowski", p=3), POINTS, "l3")
    assert pickle.loads(pickle.dumps(cubic)) is cubic
    assert pickle.loads(pickle.dumps(metric_named("l2"))).is_euclidean


@pytest.mark.parametrize(
    ("offered", "problem"),
    [(Metric("mine", max, other_names=("l1",)), "repeats the name 'l1'"), ("canberra", "is not a Metric")],
)
def test_a_wrong_offer_is_named_and_replaces_nothing(install, offered, problem):
    install(offered)
    assert metric_named("l1").name == "manhattan"
    with pytest.raises(InputError, match=f"unknown metric 'canberra'.*{problem}"):
        metric_named("canberra")


@pytest.mark.parametrize(
    ("metric", "points", "message"),
    [
        ("cosine", [[1, 2], [0, 0]], r"points\[1\] is a zero vector"),
        ("correlation", [[0.1] * 3, [1, 2, 3]], r"points\[0\] is a constant vector"),
        ("cosinus", POINTS[:2], "did you mean 'cosine'"),
        (2, POINTS[:2], "a name or a function"),
        (lambda x, y: np.nan, POINTS[:2], r"gives nan between \[1.0, 0.0, 2.0\] and"),
        (lambda x, y: x[0] - y[0], POINTS[:2], "is negative between the points 1 and 0"),
        (lambda x, y: max(x - y), POINTS[:2], "not the same both ways for the points 0 and 1"),
    ],
)
def test_a_metric_with_no_sound_value_is_an_error(metric, points, message):
    with pytest.raises(InputError, match=message):
        spec.check_linkage([[0, 1, 1, 2]], "single", points, metric=metric)


def test_a_metric_says_where_it_is_defined():
    assert [metric.name for metric in BUILT_IN if not metric.is_defined_on(np.ones((1, 2)))] == [
        "correlation"
    ]
    assert not metric_named("cosine").is_defined_on(np.zeros((1, 2)))


def test_a_function_is_not_taken_for_the_metric_whose_name_it_has():
    def euclidean(x, y):
        return max(abs(x - y))

    with pytest.raises(InputError, match="needs the Euclidean distance"):
        spec.check_linkage([[0, 1, 1, 2]], "ward", POINTS[:2], metric=euclidean)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("", max, ()), "needs a name"), (("m", None, ()), "needs a formula"), (("m", max, "l"), "a tuple")],
)
def test_an_incomplete_metric_is_refused_by_what_it_lacks(arguments, message):
    with pytest.raises(InputError, match=message):
        Metric(*arguments[:2], other_names=arguments[2])
