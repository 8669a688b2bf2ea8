"""Audit the margins on large clouds, in both precisions:  python tools/margins.py [POINTS ...]

Real right programs must never fail. Answers that are spoiled on purpose must never hold.
"""

import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from scipy.cluster import hierarchy, vq
from sklearn.cluster import KMeans

from clusterspec import spec

K = 3
SPOILED_BY = 0.02  # of the cloud's deviation, or of a value
MOST_MERGED = 3000

CLOUDS: dict[str, Callable[[Any, int], Any]] = {
    "normal": lambda rng, n: rng.normal(size=(n, 1)),
    "blobs": lambda rng, n: rng.normal(size=(n, 3)) + 8 * np.eye(3)[rng.integers(3, size=n)],
    "tenths": lambda rng, n: rng.integers(0, 30, (n, 1)) / 10,
}
OFFSETS = {"float32": (0, 100, 10_000), "float64": (0, 1e6, 1e12)}

Trial = tuple[str, bool, spec.Verdict]  # whose answer it is, whether it is right, and the verdict


def numpy_means(points: Any, labels: Any) -> Any:
    return np.array([points[labels == j].mean(axis=0) for j in range(K)])


def nearest(points: Any, centers: Any) -> Any:
    return ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)


def until_still(step: Callable[[Any], Any], centers: Any) -> Any:
    """The centers at rest, or None if rounding keeps them moving."""
    for _ in range(200):
        before, centers = centers, step(centers)
        if np.array_equal(before, centers):
            return centers
    return None


def kmeans_trials(points: Any, declared: dict[str, Any]) -> Iterator[Trial]:
    model = KMeans(K, tol=0, random_state=0).fit(points)
    starts, labels = model.cluster_centers_, model.labels_
    yield (
        "sklearn kmeans",
        True,
        spec.check_kmeans(points, starts, labels, model.inertia_, conventions=declared),
    )
    yield "sklearn labels", True, spec.check_kmeans_labels(labels, points, conventions=declared)
    steps = {
        "numpy kmeans": lambda centers: numpy_means(points, nearest(points, centers)),
        "scipy kmeans": lambda centers: vq._vq.update_cluster_means(  # pyright: ignore
            points, nearest(points, centers).astype(np.int32), K
        )[0],
    }
    for name, step in steps.items():
        if (ends := until_still(step, starts)) is not None and np.isfinite(ends).all():
            yield name, True, spec.check_kmeans(points, ends, nearest(points, ends), conventions=declared)

    shift = SPOILED_BY * points.astype(float).std(axis=0)
    if np.any((others := nearest(points, starts + 5 * shift)) != labels):
        yield "shifted boundary", False, spec.check_kmeans(points, starts, others, conventions=declared)
    yield "shifted centers", False, spec.check_centroids(starts + shift, points, labels, conventions=declared)
    more = model.inertia_ * (1 + 5 * SPOILED_BY)
    yield "larger inertia", False, spec.check_kmeans(points, starts, labels, more, conventions=declared)

    centers, middle = numpy_means(points, labels), points.mean(axis=0)
    yield "numpy centroids", True, spec.check_centroids(centers, points, labels, conventions=declared)
    within, total = (((points - each) ** 2).sum() for each in (centers[labels], middle))
    between = np.bincount(labels).astype(points.dtype) @ ((centers - middle) ** 2).sum(axis=1)
    yield (
        "numpy inertia",
        True,
        spec.check_inertia((within, between, total), points, labels, conventions=declared),
    )


def ward_trials(points: Any, declared: dict[str, Any]) -> Iterator[Trial]:
    points = points[:MOST_MERGED]
    merges = hierarchy.linkage(points, "ward")
    yield "scipy ward", True, spec.check_linkage(merges, "ward", points, conventions=declared)
    merges[-1, 2] *= 1 + SPOILED_BY
    yield "higher root", False, spec.check_linkage(merges, "ward", points, conventions=declared)


def audit(n: int) -> Iterator[tuple[str, Trial]]:
    for (cloud, draw), (precision, offsets) in product(CLOUDS.items(), OFFSETS.items()):
        for offset, trials in product(offsets, (kmeans_trials, ward_trials)):
            points = (draw(np.random.default_rng(n), n) + offset).astype(precision)
            for trial in trials(points, {"precision": precision}):
                yield f"{n} {cloud} {precision} at {offset:g}", trial


def is_unjust(trial: Trial) -> bool:
    _, is_right, verdict = trial
    return verdict.failed if is_right else bool(verdict)


def main(sizes: list[int]) -> int:
    warnings.simplefilter("ignore")
    counts, unjust = Counter(), 0
    for where, trial in (each for n in sizes for each in audit(n)):
        name, is_right, verdict = trial
        counts["right" if is_right else "spoiled", verdict.status] += 1
        unjust += is_unjust(trial)
        if is_unjust(trial) or verdict.undecided:
            print("UNJUST" if is_unjust(trial) else "undecided", where, name, str(verdict.witness)[-90:])
    print(
        *(f"{kind} answers, {status}: {count}" for (kind, status), count in sorted(counts.items())), sep="\n"
    )
    return min(unjust, 1)


if __name__ == "__main__":
    sys.exit(main([int(word) for word in sys.argv[1:]] or [1000, 128_000, 1_000_000]))
