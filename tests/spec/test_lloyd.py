import numpy as np
import pytest

from clusterspec.engines.naive import partitions
from clusterspec.spec import check_kmeans, lloyd
from clusterspec.spec.core.space import Space
from tests.exact import lloyd_ends
from tests.spec.small_inputs import labels_of


@pytest.mark.slow
def test_exactly_the_ends_of_lloyds_iteration_are_accepted():
    rng, refused = np.random.default_rng(0), 0
    for _ in range(60):
        points, starts = (
            rng.integers(0, 9, 6).tolist(),
            rng.choice(9, rng.integers(2, 4), replace=False).tolist(),
        )
        if (ends := lloyd_ends(points, starts)) is None:
            continue
        for classes in partitions(6, len(starts)):
            values = [tuple(sorted(points[x] for x in members)) for members in classes]
            verdict = check_kmeans(points, list(map(np.mean, values)), labels_of(classes), starts=starts)
            assert verdict.status == ("pass" if frozenset(values) in ends else "fail"), (
                points,
                starts,
                classes,
            )
            refused += verdict.failed and verdict.clause.id == "kmeans.lloyd-path"
    assert refused > 20


def test_a_cluster_can_empty_at_the_starts_under_a_tie_or_later():
    assert not lloyd.can_empty_a_cluster(Space([0, 1, 5]), np.array([[0.0], [5]]))
    assert lloyd.can_empty_a_cluster(Space([0, 1, 5]), np.array([[1.0], [1]]))
    assert lloyd.can_empty_a_cluster(Space([0, 1, 2]), np.array([[1.0], [3]]))
    assert lloyd.can_empty_a_cluster(Space([2, 3, 7, 8]), np.array([[0.0], [5], [10]]))


def test_the_search_finds_every_end_and_can_keep_equal_points_together():
    def ends(points, **options):
        steps = lloyd.iterations(Space(points), np.array([[-1.0, 0], [1, 0]]), **options)
        return {tuple(step.labels) for step in steps if np.array_equal(step.before, step.after)}

    points = [(-1, 0), (1, 0), (0, 3), (0, 3)]
    assert ends(points) == {(0, 1, 0, 1), (1, 1, 0, 0), (0, 0, 1, 1)}
    assert ends(points, splits_equal_points=False) == {(1, 1, 0, 0), (0, 0, 1, 1)}
