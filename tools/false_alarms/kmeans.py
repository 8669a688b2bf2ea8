"""Best partitions, drawn starts and declared early stops of k-means, on tie-heavy inputs."""

import ckwrap
import numpy as np
from sklearn.cluster import KMeans, kmeans_plusplus

from clusterspec import spec
from clusterspec.conformance.cases import draws, families
from clusterspec.engines import naive, vectorized

CLOUDS = [*[families.line, families.grid, families.decimals, families.duplicates] * 4, *families.CLOUDS]
DRAWS = 60  # from one cloud, judged together


def cloud(rng, most):
    points = CLOUDS[rng.integers(len(CLOUDS))](rng, int(rng.integers(2, most + 1)))
    points = points * rng.choice([1, 1, 0.1, 1 / 3, 2.0**30, 1e-7])
    return points, draws.cluster_count(rng, len(np.unique(points, axis=0)))


def best_partitions(rng):
    is_line = rng.random() < 0.5
    points, k = cloud(rng, 40 if is_line else 7)
    points = points[:, :1] if is_line else points
    weights = draws.weights(rng, len(points)) if rng.random() < 0.3 else None
    answers = {"vectorized": vectorized.best_partition(points, k, weights)}
    if len(points) <= 5:
        answers["naive"] = naive.best_partition(points, k, weights)
    if is_line and k <= len(np.unique(points)):
        masses = np.ones(len(points)) if weights is None else weights
        answers["ckwrap"] = ckwrap.ckmeans(points[:, 0], k, masses).labels
    for source, labels in answers.items():
        yield source, spec.check_best_partition(labels, points, k, weights)


def starts(rng):
    points, k = cloud(rng, 10)
    programs = {
        "naive": naive.kmeans_starts,
        "vectorized": vectorized.kmeans_starts,
        # Centered, as KMeans does before it calls this.
        "sklearn": lambda x, k, seed, _: x[kmeans_plusplus(x - x[0], k, random_state=seed)[1]],
    }
    for source, program in programs.items():
        method = "random" if source != "sklearn" and rng.random() < 0.5 else "k-means++"
        seeds = rng.integers(2**31, size=DRAWS).tolist()
        yield source, spec.check_kmeans_starts(program(points, k, seeds[0], method), points, k, method=method)
        if rng.random() < 1 / DRAWS:
            distinct = np.unique(points, axis=0)
            series = [program(distinct, k, seed, method) for seed in seeds]
            yield f"{source}, many draws", spec.check_start_draws(series, distinct, k, method)


def early_stops(rng):
    points, k = cloud(rng, 30)
    tol, cap = float(rng.choice([0, 1e-4, 1e-2, 0.3])), int(rng.choice([1, 2, 3, 300]))
    first = naive.kmeans_starts(points, k, int(rng.integers(2**31)), "k-means++")
    model = KMeans(k, init=first, tol=tol, max_iter=cap).fit(points)
    answer = points, model.cluster_centers_, model.labels_, model.inertia_
    declared = {"relative_threshold": tol, "max_iterations": cap}
    yield "sklearn, given starts", spec.check_kmeans(*answer, starts=first, conventions=declared)
    yield "sklearn, own starts", spec.check_kmeans(*answer, k=k, conventions=declared)


TRIALS = {trial.__name__: trial for trial in (best_partitions, starts, early_stops)}
