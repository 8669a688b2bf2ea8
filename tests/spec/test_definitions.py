"""What the definitions accept, and the course's theorems about them."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

from clusterspec import spec
from clusterspec.conformance import strategies
from clusterspec.engines import naive
from clusterspec.spec import counting, relations
from clusterspec.spec.hierarchy import hierarchy_of, indexed_hierarchy, ultrametric_of
from clusterspec.spec.methods import METHODS
from clusterspec.spec.tree import read_tree
from clusterspec.spec.ultrametric import upper_envelope

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


@seeded
@given(strategies.partitions(6))
def test_an_equivalence_and_a_partition_give_each_other(labels):
    relation = relations.equivalence_of(labels)
    classes = relations.equivalence_classes(relation)
    assert spec.check_partition(classes, 6)
    assert classes == sorted(tuple(np.flatnonzero(labels == label)) for label in set(labels))


def test_the_lexical_order_is_a_total_order():
    order = relations.lexical_order([(1, 2), (0, 9), (1, 0)])
    assert spec.check_order(order) and relations.check_total(order) and relations.check_reflexive(order)
    assert order.sum(axis=0).tolist() == [3, 1, 2]
    assert relations.check_irreflexive(~order)


@seeded
@given(strategies.clouds(), st.sampled_from(["euclidean", "manhattan"]))
def test_both_distances_obey_the_axioms_but_for_equal_points(points, metric):
    table = naive.distances(points, metric)
    assert spec.check_distance(table, points) and spec.check_distance(squareform(table), points)
    assert bool(spec.check_distance(table)) == (len(np.unique(points, axis=0)) == len(points))


@seeded
@given(strategies.tables())
def test_both_checks_agree_with_every_triple(table):
    detours = table[:, :, None] + table, np.maximum(table[:, :, None], table)
    is_separated = (table + np.eye(len(table))).all()
    for check, detour in zip((spec.check_distance, spec.check_ultrametric), detours, strict=True):
        assert bool(check(table)) == (is_separated and (table <= detour.min(axis=1) * (1 + 1e-12)).all())


@seeded
@given(strategies.hierarchies(), st.data())
def test_a_hierarchy_and_its_ultrametric_give_each_other(merges, data):
    index = indexed_hierarchy(read_tree(merges))
    table = ultrametric_of(index)
    assert spec.check_indexed_hierarchy(index, len(table)) and spec.check_stratified_hierarchy(
        index, len(table)
    )
    assert spec.check_cophenetic(table, merges) and hierarchy_of(table) == index
    other = naive.cophenetic(data.draw(strategies.hierarchies(len(table), len(table))))
    assert spec.check_ultrametric(upper_envelope([table, other]), separated=False)
    assert (upper_envelope([table, other]) >= table).all()


@seeded
@given(strategies.tables())
def test_the_divisive_method_gives_single_linkage(table):
    index = {tuple(sorted(a + b)): edge[2] for edge, a, b in naive.divisive_method(dissimilarity=table)}
    u = ultrametric_of(index | {(x,): 0 for x in range(len(table))})
    assert spec.check_subdominant(u, dissimilarity=table)
    assert spec.check_cophenetic(u, naive.linkage(dissimilarity=table))


@seeded
@given(strategies.clouds(5, 5), strategies.partitions(5), strategies.weights(5))
def test_the_inertia_identity(points, labels, weights):
    assert spec.check_inertia_identity(points, labels, weights)
    assert spec.check_inertia(naive.inertia(points, labels, weights), points, labels, weights)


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


def test_the_stirling_count_agrees_with_its_recurrence_and_with_enumeration():
    for n in range(8):
        for k in range(9):
            listed = list(naive.partitions(n, k))
            assert spec.partition_count(n, k) == naive.partition_count(n, k) == len(listed)
            assert len({frozenset(map(frozenset, classes)) for classes in listed}) == len(listed)
    assert spec.partition_count(np.int64(43), np.int64(3)) == 54709490167709668501
    assert spec.check_partition_count(9330.0, 10, 3) and spec.check_partition_count(9330.5, 10, 3).failed
    assert spec.check_partition_count(True, 1, 1).failed and spec.check_partition_count(math.nan, 1, 1).failed


def test_the_other_counts():
    assert spec.check_binomial(math.comb)
    assert counting.stirling_approximation(20) / math.factorial(20) == pytest.approx(1 - 1 / 240, abs=1e-4)
    assert counting.merge_choices(5) == spec.partition_count(5, 4)
    assert counting.split_choices([5, 3, 1]) == spec.partition_count(5, 2) + spec.partition_count(3, 2)
    assert (counting.grid_searches(2), counting.grid_searches(5)) == (441, 4084101)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("error", [0, 1e-12, 1e-8, 1e-3])
def test_scaling_changes_no_verdict(method, error):
    points = np.random.default_rng(3).integers(0, 4, (9, 2)) * 0.1
    merges = linkage(points, method) * [1, 1, 1 + error, 1]
    verdicts = [spec.check_linkage(merges * [1, 1, s, 1], method, points * s) for s in (2.0**-40, 1, 2.0**40)]
    expected = {0: None, 1e-12: None, 1e-8: "linkage.precision", 1e-3: "linkage.height"}[error]
    assert [verdict.clause and verdict.clause.id for verdict in verdicts] == [expected] * 3


def test_a_far_outlier_excuses_no_mistake_among_the_near_points():
    assert spec.check_linkage([[1, 2, 2, 2], [0, 4, 1, 3], [3, 5, 1e18, 4]], "single", [0, 1, 3, 1e18]).failed


def test_nor_does_it_when_the_near_points_are_far_from_the_origin():
    points = [1.7e9, 1.7e9 + 2, 1.7e9 + 7, 1e15]
    assert spec.check_linkage(
        [[1, 2, 5, 2], [0, 4, 2, 3], [3, 5, 1e15 - 1.7e9 - 7, 4]], "single", points
    ).failed
    assert spec.check_linkage([[0, 1, 2, 2], [2, 4, 5, 3], [3, 5, 1e15 - 1.7e9 - 7, 4]], "single", points)


@pytest.mark.parametrize("classes", [None, [0, 0, 1], [[0.5], [1, 2]]])
@pytest.mark.parametrize(
    "check", ["cover", "partition", "hierarchy", "indexed_hierarchy", "stratified_hierarchy"]
)
def test_what_is_no_list_of_classes_is_refused_with_an_example(check, classes):
    with pytest.raises(spec.InputError, match="as in"):
        getattr(spec, f"check_{check}")(classes, 3)


@pytest.mark.parametrize("rounding", [np.nan, -1])
def test_a_rounding_that_is_no_length_is_refused(rounding):
    with pytest.raises(spec.InputError, match="rounding"):
        spec.check_linkage([[0, 1, 9, 2]], "single", [0, 1], rounding=rounding)
    with pytest.raises(spec.InputError, match="rounding"):
        spec.check_distance([[0, 1], [1, 0]], rounding=rounding)


def test_rounding_noise_on_equal_points_is_excused():
    merges = [[0, 1, 2e-17, 2], [2, 3, 2e-17, 3]]
    assert (
        spec.check_linkage(merges, "ward", [0.1] * 3)
        and spec.check_linkage(merges, "ward", [1e-9] * 3).failed
    )
    assert spec.check_kmeans([0, 0, 10], [4e-16, 10], [0, 0, 1])  # as after centering


def test_float32_is_inferred_only_from_numbers_that_show_it():
    points = np.random.default_rng(0).normal(size=(20, 3))
    merges = linkage(pdist(points).astype(np.float32), "average").astype(np.float32)
    assert spec.check_linkage(merges, "average", points).convention == "precision = float32"
    assert spec.check_linkage(merges, "average", points, conventions={"precision": "float64"}).failed
    near_tie = [[1, 2, 1 + 2.0**-20, 2], [0, 3, 1, 3]]
    assert spec.check_linkage(near_tie, "single", [0, 1, 2 + 2.0**-20]).failed
    assert spec.check_linkage(merges * [1, 1, 2, 1], "average", points + 2.0**30).failed


def test_labels_may_count_from_one_or_be_anything():
    assert spec.check_assign([1, 2], [0, 5], [0, 5]).convention == "first_label = 1"
    assert spec.check_assign([1, 2], [0, 5], [0, 5], conventions={"first_label": 0}).failed
    assert (
        spec.check_assign([-1, 0], [0, 5], [5, 0]).failed
        and spec.check_assign([0.5, 1], [0, 5], [0, 5]).failed
    )
    assert spec.check_strong_forms(["b", "b", -7], [[0, 0, 1]])
    assert spec.check_strong_forms([0, 0, math.nan], [[0, 0, 1]]).failed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "wart", "points": [0, 1]}, "did you mean 'ward'"),
        ({"method": "ward", "points": [0, 1], "metric": "manhattan"}, "needs the Euclidean"),
        ({"method": "median", "points": [0, 1], "weights": [1, 2]}, "takes no weights"),
        ({"method": "single"}, "either points= or dissimilarity="),
        ({"method": "single", "points": [0, math.nan]}, r"points\[1, 0\] is nan"),
        ({"method": "single", "points": [0, 1e200]}, "outside"),
        ({"method": "single", "points": [0, 1e-200]}, "rescale"),
        ({"method": "single", "points": [[0, 1], [2]]}, "not an array of numbers"),
        ({"method": "single", "points": [0, 1], "weights": [1, 0]}, "must be positive"),
        ({"method": "single", "points": [0, 1], "weights": [1]}, "there are 2 objects"),
        ({"method": "single", "dissimilarity": [[0, 1], [2, 0]]}, "its mirror"),
        ({"method": "single", "dissimilarity": [[1, 1], [1, 0]]}, "not 0"),
        ({"method": "single", "dissimilarity": [-1]}, "outside"),
        ({"method": "single", "dissimilarity": [1, 2]}, "condensed"),
        ({"method": "single", "points": [0, 1], "conventions": {"ward_heigth": "delta"}}, "'ward_height'"),
        ({"method": "single", "points": [0, 1], "conventions": {"inertia": "avg"}}, "mean, sum"),
        ({"method": "single", "points": [0, 1], "conventions": {"max_size": -1}}, "from 0 up"),
    ],
)
def test_a_wrong_question_is_an_error_and_no_verdict(arguments, message):
    with pytest.raises(spec.InputError, match=message):
        spec.check_linkage([[0, 1, 1, 2]], **arguments)
