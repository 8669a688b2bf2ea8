"""Each metric, in every check that takes one, on both sides of every fast scan."""

import importlib
import itertools

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial import distance

from clusterspec import spec
from clusterspec.engines import naive, sorted_mst, vectorized
from clusterspec.spec.core.metric import BUILT_IN_NAMES, metric_named
from clusterspec.spec.fast import tuning
from tests.spec.alterations import outcome, renamed
from tests.spec.helpers import SINGLE
from tests.spec.scan_paths import scan_path

METHODS = ("single", "complete", "average", "weighted")


def canberra(x, y):
    return sum(abs(a - b) / (abs(a) + abs(b)) for a, b in zip(x.tolist(), y.tolist(), strict=True) if a or b)


EVERY_KIND = [*BUILT_IN_NAMES, canberra]


def by_scipy(points, metric):
    if metric == "jaccard":
        return distance.pdist(points != 0, metric)
    return distance.pdist(points, {"manhattan": "cityblock", canberra: "canberra"}.get(metric, metric))


def draw(random, n, metric, is_tied=True, columns=3):
    """Points on which the metric has a value."""
    shape = 4 * n + 20, columns
    points = random.integers(-1, 3, shape) * 0.1 if is_tied else random.normal(size=shape).round(3)
    return points[[metric_named(metric).is_defined_on(point[None]) for point in points]][:n]


@pytest.mark.parametrize("metric", EVERY_KIND)
@pytest.mark.parametrize("is_tied", [True, False])
def test_the_formula_is_scipys_and_no_other_metrics(metric, is_tied):
    points = draw(np.random.default_rng(0), 12, "correlation", is_tied)
    for other in EVERY_KIND:
        table = distance.squareform(by_scipy(points, other))
        assert bool(spec.check_distances(table, points, metric)) == (other == metric), other


@pytest.mark.parametrize("metric", EVERY_KIND)
def test_the_distance_axioms_are_asked_only_of_a_distance(metric):
    points = draw(np.random.default_rng(0), 30, metric)
    table = distance.squareform(by_scipy(points, metric))
    asked = {part.clause.id for part in spec.check_distances(table, points, metric).parts}
    assert ("distance.triangle" in asked) == ("distance.separation" in asked)
    assert ("distance.triangle" in asked) == metric_named(metric).is_distance
    if metric != canberra:
        obeys = (table[:, None] <= table[..., None] + table + 1e-12).all()
        assert obeys == metric_named(metric).is_distance


@pytest.mark.parametrize("metric", EVERY_KIND)
@pytest.mark.parametrize("path", ["blocked", "pruned"])
@pytest.mark.slow
def test_a_scan_gives_the_verdict_of_the_plain_rule(metric, path):
    random, statuses = np.random.default_rng(1), set()
    for method in METHODS * 2:
        points = draw(random, 14, metric, is_tied=random.random() < 0.7)
        right = hierarchy.linkage(by_scipy(points, metric), method)
        edges = naive.spanning_tree(dissimilarity=distance.squareform(by_scipy(points, metric)))

        def verdicts(points=points, right=right, edges=edges, method=method):
            trees = right, renamed(right, 0, 5), right * [1, 1, 1.01, 1], hierarchy.linkage(points, method)
            found = [spec.check_linkage(tree, method, points, metric=metric) for tree in trees]
            for tree in edges, [edge[:2] for edge in naive.spanning_tree(points)]:
                found.append(spec.check_spanning_tree(tree, points, metric=metric))
            assert found[0] and found[4]
            statuses.update(verdict.status for verdict in found)
            return [outcome(verdict) for verdict in found]

        required = verdicts()
        with scan_path(path):
            assert verdicts() == required
    assert statuses == {"pass", "fail"}


@pytest.mark.parametrize("metric", [*BUILT_IN_NAMES, pytest.param(canberra, marks=pytest.mark.slow)])
@pytest.mark.parametrize("n", [tuning.SMALL, tuning.SMALL + 1])
def test_a_verdict_does_not_change_with_the_size(metric, n):
    points = draw(np.random.default_rng(2), n, metric, is_tied=metric == "jaccard", columns=4)
    other = "manhattan" if metric == "euclidean" else "euclidean"
    for made_with in metric, other:
        merges = hierarchy.linkage(by_scipy(points, made_with), "single" if metric == canberra else "average")
        verdict = spec.check_linkage(
            merges, "single" if metric == canberra else "average", points, metric=metric
        )
        assert bool(verdict) == (made_with == metric)


@pytest.mark.parametrize("metric", BUILT_IN_NAMES)
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (2.0**-40, 0), (2.0**40, 0), (1, 1e3), (1, 1e6)])
def test_sound_programs_are_accepted_at_any_scale_and_offset(metric, scale, offset):
    random = np.random.default_rng(3)
    # So far from the origin, 1 − cos keeps only two digits.
    accepted = ("pass", "undecided") if (metric, offset) == ("cosine", 1e6) else ("pass",)
    for is_tied in True, False:
        points = (draw(random, 12, "correlation", is_tied) + offset) * scale
        for table in (
            by_scipy(points, metric),
            distance.squareform(naive.distances(points, metric), checks=False),
        ):
            assert spec.check_distances(distance.squareform(table), points, metric).status in accepted
            for method in METHODS:
                merges = hierarchy.linkage(table, method)
                assert spec.check_linkage(merges, method, points, metric=metric).status in accepted


@pytest.mark.parametrize("metric", ["sqeuclidean", "chebyshev", "cosine", "correlation"])
@pytest.mark.parametrize("columns", [3, 300])
def test_float32_arithmetic_is_accepted_and_an_error_of_one_in_a_thousand_is_not(metric, columns):
    points = np.random.default_rng(4).normal(2, 1, size=(20, columns))
    x = points.astype(np.float32)
    x = x - x.mean(axis=1, keepdims=True) if metric == "correlation" else x
    if metric in ("cosine", "correlation"):
        table = 1 - x @ x.T / np.outer(*[np.linalg.norm(x, axis=1)] * 2)
    else:
        table = metric_named(metric).between(x[:, None], x)
    assert table.dtype == np.float32 and spec.check_distances(table, points, metric, conventions=SINGLE)
    assert spec.check_distances(table * 1.001, points, metric, conventions=SINGLE).failed


@pytest.mark.parametrize("metric", [*EVERY_KIND, "cityblock"])
def test_the_built_in_engines_have_the_metric(metric):
    random = np.random.default_rng(5)
    for engine, n in (naive, 9), (vectorized, 9), (vectorized, 450), (sorted_mst, 9), (sorted_mst, 450):
        n = 9 if metric == canberra else n  # a function is slow
        points = draw(random, n, metric)
        points[::2] *= random.uniform(1, 2, points[::2].shape)
        points = points[[metric_named(metric).is_defined_on(point[None]) for point in points]]
        given = {"points": points, "metric": metric}
        assert spec.check_spanning_tree(engine.spanning_tree(**given), **given)
        method = "single" if engine is sorted_mst else "average"
        assert spec.check_linkage(engine.linkage(method=method, **given), method, **given)
        if engine is not sorted_mst:
            assert spec.check_assign(engine.assign(centers=points[:3], **given), centers=points[:3], **given)
            assert spec.check_leader(engine.leader(radius=0.3, **given), 0.3, **given)


@pytest.mark.filterwarnings("ignore:Data was converted to boolean")
@pytest.mark.parametrize("library", ["scipy", "sklearn", "fastcluster"])
def test_an_adapter_has_every_metric_that_it_declares(library):
    pytest.importorskip(library)
    adapter = importlib.import_module(f"clusterspec.engines.adapters.{library}")
    assert adapter.CONVENTIONS["metrics"] == BUILT_IN_NAMES
    for metric, method in itertools.product(BUILT_IN_NAMES, ["single", "average"]):
        given = {"points": draw(np.random.default_rng(6), 12, metric), "metric": metric}
        assert spec.check_linkage(adapter.linkage(method=method, **given), method, **given)
