from itertools import combinations, product

import numpy as np
import pytest

from clusterspec.engines import naive, vectorized
from clusterspec.spec import check_kmedoids
from clusterspec.spec.beyond.kmedoids import best_swap, costs_as_medoid
from clusterspec.spec.core.metric import metrics
from clusterspec.spec.core.space import Space
from tests.spec.scan_paths import scan_path

PAM = {"kmedoids_algorithm": "pam"}


def is_settled(d, medoids, labels):
    everyone = range(len(d))
    if any(d[x][medoids[labels[x]]] > d[x][medoid] for x in everyone for medoid in medoids):
        return False
    clusters = [[x for x in everyone if labels[x] == j] for j in range(len(medoids))]
    return all(
        sum(d[medoid][x] for x in members) <= sum(d[other][x] for x in members)
        for medoid, members in zip(medoids, clusters, strict=True)
        for other in members
    )


def has_better_swap(d, medoids):
    def cost(chosen):
        return sum(min(row[medoid] for medoid in chosen) for row in d)

    return any(cost({*medoids} - {old} | {new}) < cost(medoids) for old in medoids for new in range(len(d)))


@pytest.mark.slow
@pytest.mark.parametrize(("n", "k"), [(5, 1), (5, 2), (6, 2), (4, 3)])
@pytest.mark.parametrize("least", [0, 1])
def test_of_all_answers_exactly_the_settled_ones_are_accepted(n, k, least):
    upper = np.triu(np.random.default_rng(n + k).integers(least, 5, (n, n)), 1)
    d = (upper + upper.T).tolist()
    for medoids, labels in product(combinations(range(n), k), product(range(k), repeat=n)):
        settled = is_settled(d, medoids, labels)
        assert (
            bool(check_kmedoids((medoids, labels), k, dissimilarity=d, conventions={"first_label": 0}))
            == settled
        )
        if settled:
            verdict = check_kmedoids((medoids, labels), k, dissimilarity=d, conventions=PAM)
            assert verdict.failed == has_better_swap(d, medoids)


def test_swaps_are_asked_only_of_a_declared_pam():
    points = [0, 9, 10, 10, 30, 31]
    answer = [0, 3], [0, 1, 1, 1, 1, 1]
    assert check_kmedoids(answer, 2, points)
    assert check_kmedoids(answer, 2, points, conventions=PAM).clause.id == "kmedoids.no-better-swap"


@pytest.mark.parametrize("labels", [[0, 0, 0, 1], [1, 1, 1, 2], [1, 1, 1, 3]])
def test_a_label_is_a_place_from_0_or_from_1_or_the_medoid_itself(labels):
    assert check_kmedoids(([1, 3], labels), 2, [0, 1, 2, 9])


@pytest.mark.parametrize("medoids", [[], [1], [1, 1], [1, 4], [-1, 1], [0, 1, 3], [[1.0], [9.0]], [1.5, 3]])
def test_medoids_are_k_different_indices(medoids):
    assert not check_kmedoids((medoids, [0, 0, 0, 1]), 2, [0, 1, 2, 9]).is_readable


def test_fewer_medoids_will_do_when_they_cost_nothing():
    assert check_kmedoids(([0, 2], [0, 0, 1]), 3, [5, 5, 7])


@pytest.mark.parametrize("metric", [*metrics().by_name, "table", "condensed"])
@pytest.mark.parametrize("k", [1, 4])
def test_the_scans_give_the_plain_costs(metric, k):
    rng = np.random.default_rng(k)
    points, labels = (
        np.column_stack([rng.integers(4, size=(25, 4)), np.full(25, 5)]),
        rng.integers(k, size=25),
    )
    table = naive.distances(points)
    tables = {"table": table, "condensed": table[np.triu_indices(25, 1)]}
    space = Space(dissimilarity=tables[metric]) if metric in tables else Space(points, metric=metric)
    to_medoids = space.table[:k]
    costs, (least, _, _) = costs_as_medoid(space, labels), best_swap(space, to_medoids)
    with scan_path("blocked"):
        assert costs_as_medoid(space, labels) == pytest.approx(costs, abs=1e-12)
        cost, leaving, entering = best_swap(space, to_medoids)
    swapped = np.vstack([np.delete(to_medoids, leaving, axis=0), space.table[entering]])
    assert [cost, swapped.min(axis=0).sum()] == pytest.approx([least, least], abs=1e-12)


def test_a_large_cloud():
    points = np.random.default_rng(0).normal(size=(700, 3))
    assert check_kmedoids(vectorized.kmedoids(points, k=6), 6, points, conventions=PAM)
    *_, stuck = naive.medoid_iterations(vectorized.distances(points), list(range(6)))
    assert check_kmedoids(stuck, 6, points) and check_kmedoids(stuck, 6, points, conventions=PAM).failed
