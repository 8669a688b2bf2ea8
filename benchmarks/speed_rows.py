"""The kinds of row of the speed tables: what is timed, on what, and against whom."""

import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import fastcluster
import numpy as np
import quitefastmst
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from speed_shapes import points_of

from clusterspec import spec
from clusterspec.engines import sorted_mst, vectorized

PIVOTS = 40  # of a loop over pivots, which are all alike: the rest is extrapolated


class Peer(NamedTuple):
    name: str
    key: tuple  # rows with the same key share one measure
    ways: list[Callable]  # of which the fastest counts
    factor: float = 1.0


class Job(NamedTuple):
    work: Callable
    is_right: Callable = bool
    peer: Peer | None = None


class Row(NamedTuple):
    job: str
    input: str
    prepare: Callable[[], Job]
    target: float | None = None  # the least ratio of the peer's time to ours
    most_seconds: float | None = None
    most_megabytes: float | None = None


METRICS = {"manhattan": "cityblock", "cosine": "cosine", "correlation": "correlation"}  # as SciPy calls them


class Input(NamedTuple):
    n: int
    d: int
    shape: str = "normal"
    form: str = "points"  # or condensed, square, weighted, or one of METRICS

    def __str__(self):
        return f"{self.n:,} × {self.d}, {self.shape}" + ("" if self.form == "points" else f", {self.form}")

    @property
    def points(self):
        return points_of(self.shape, self.n, self.d)

    def arguments(self):
        if self.form in ("condensed", "square"):
            table = pdist(self.points)
            return {"dissimilarity": table if self.form == "condensed" else squareform(table)}
        weights = np.random.default_rng(0).dirichlet(np.ones(self.n))
        extra = {metric: {"metric": metric} for metric in METRICS} | {"weighted": {"weights": weights}}
        return {"points": self.points} | extra.get(self.form, {})


def engine_for(method):
    return sorted_mst if method == "single" else vectorized


@cache
def merges_of(data, method):
    return engine_for(method).linkage(method=method, **data.arguments())


def fastcluster_on(data, method):
    """It takes O(n²) time, so only the targets wait for it on large inputs."""
    longest = 100_000 if (data.shape, data.form) == ("normal", "points") else 10_000
    if data.form in ("weighted", "square") or not 1000 <= data.n <= longest:
        return None
    given, metric = data.arguments(), METRICS.get(data.form, "euclidean")
    source, ways = given.get("points", given.get("dissimilarity")), []
    if source.ndim == 2 and method in ("single", "ward", "centroid", "median"):
        ways.append(fastcluster.linkage_vector)
    if not ways or data.d > 10:  # its table pays only with many columns
        ways.append(fastcluster.linkage)
    return Peer("fastcluster", (data, method), [partial(way, source, method, metric) for way in ways])


def check_row(data, method, target=None, peer=fastcluster_on):
    def prepare():
        work = partial(spec.check_linkage, merges_of(data, method), method, **data.arguments())
        return Job(work, peer=peer(data, method))

    return Row(f"check_linkage {method}", str(data), prepare, target)


def growth_row(data, method):
    def prepare():
        tenth = check_row(data._replace(n=data.n // 10), method).prepare().work
        factor = 10 * np.log(data.n) / np.log(data.n // 10)
        peer = Peer("n log n, from a tenth of the points", (data, method), [tenth], factor)
        return check_row(data, method).prepare()._replace(peer=peer)

    return check_row(data, method)._replace(prepare=prepare, most_megabytes=2000)


def refutation_row(data, method):
    def prepare():
        merges, given = merges_of(data, method), data.arguments()
        given["points"][[0, data.n // 2]] = given["points"][[data.n // 2, 0]]
        work = partial(spec.check_linkage, merges, method, **given)
        return Job(work, lambda verdict: verdict.failed, fastcluster_on(data, method))

    return Row(f"check_linkage {method}, two points exchanged", str(data), prepare)


def labels_row(data, method):
    def prepare():
        labels = vectorized.cut(merges_of(data, method), 3)
        return Job(partial(spec.check_linkage_labels, labels, method, 3, **data.arguments()))

    return Row(f"check_linkage_labels {method}", str(data), prepare)


def help_row(most_seconds):
    command = [Path(sys.executable).with_name("clusterspec"), "--help"]
    job = Job(partial(subprocess.run, command, capture_output=True), lambda run: run.returncode == 0)
    return Row("clusterspec --help", "", lambda: job, most_seconds=most_seconds)


def engine_row(data, method, target=1, peer=fastcluster_on):
    def prepare():
        given = data.arguments()
        work = partial(engine_for(method).linkage, method=method, **given)
        return Job(work, lambda merges: spec.check_linkage(merges, method, **given), peer(data, method))

    return Row(f"{'sorted-mst' if method == 'single' else 'vectorized'} {method}", str(data), prepare, target)


def quitefastmst_on(data, method):
    return Peer("quitefastmst", (data,), [partial(quitefastmst.mst_euclid, data.points)])


def spanning_tree_row(data, target=None, peer=fastcluster_on):
    def prepare():
        work = partial(spec.check_spanning_tree, sorted_mst.spanning_tree(data.points), data.points)
        return Job(work, peer=peer(data, "single"))

    return Row("check_spanning_tree", str(data), prepare, target)


def axiom_row(check, data, table_of, through, target):
    def prepare():
        table = table_of(data.points)

        def loop():
            return any((table > through(table[:, z, None], table[z])).any() for z in range(PIVOTS))

        peer = Peer(f"NumPy loop, from {PIVOTS} pivots", (check,), [loop], data.n / PIVOTS)
        return Job(partial(check, table), peer=peer)

    return Row(check.__name__, f"{data.n:,} × {data.n:,} table", prepare, target)


def scikit_learn_on(points, name, iterations):
    model = KMeans(16, init=points[:16], n_init=1, tol=0, max_iter=iterations)
    return Peer(name, (name, points.tobytes()[:1000]), [partial(model.fit, points)])


def check_kmeans_row(data, target=None):
    def prepare():
        # Copies of a settled sample are settled too, and spare a long run.
        sample = data._replace(n=data.n // 50).points
        centers, labels, inertia = vectorized.kmeans(sample, centers=sample[:16])
        work = partial(spec.check_kmeans, np.tile(sample, (50, 1)), centers, np.tile(labels, 50), inertia)
        return Job(
            work, peer=scikit_learn_on(data.points, "scikit-learn, a fit of 10 iterations at most", 10)
        )

    return Row("check_kmeans, k = 16", str(data), prepare, target)


def kmeans_row(data, target=1):
    def prepare():
        points = data.points
        work = partial(vectorized.kmeans, points, centers=points[:16])
        # On tight blobs, scikit-learn never comes to rest with tol=0.
        peer = None if data.shape == "tight blobs" else scikit_learn_on(points, "scikit-learn", 10_000)
        return Job(work, lambda answer: spec.check_kmeans(points, *answer), peer)

    return Row("vectorized kmeans, k = 16", str(data), prepare, target)
