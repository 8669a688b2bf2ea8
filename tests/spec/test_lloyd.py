import numpy as np

from clusterspec.engines.naive import partitions
from clusterspec.spec import check_kmeans
from tests.exact import lloyd_ends
from tests.spec.small_inputs import labels_of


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
