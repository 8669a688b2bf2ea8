"""The rows of the speed table: what is timed, on what, and against whom."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import fastcluster
import numpy as np
import quitefastmst
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from speed_shapes import SHAPES, points_of

from clusterspec import spec
from clusterspec.engines import sorted_mst, vectorized

COURSE = ("single", "complete", "average", "ward")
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
    target: float | None = None


class Input(NamedTuple):
    n: int
    d: int
    shape: str = "normal"
    form: str = "points"  # or condensed, square, manhattan, weighted

    def __str__(self):
        return f"{self.n:,} × {self.d}, {self.shape}" + ("" if self.form == "points" else f", {self.form}")

    @property
    def points(self):
        return points_of(self.shape, self.n, self.d)

    def arguments(self):
        if self.form in ("condensed", "square"):
            return {
                "dissimilarity": pdist(self.points)
                if self.form == "condensed"
                else squareform(pdist(self.points))
            }
        weights = np.random.default_rng(0).dirichlet(np.ones(self.n))
        extra = {"manhattan": {"metric": "manhattan"}, "weighted": {"weights": weights}}
        return {"points": self.points} | extra.get(self.form, {})


def engine_for(method):
    return sorted_mst if method == "single" else vectorized


@cache
def merges_of(data, method):
    return engine_for(method).linkage(method=method, **data.arguments())


def fastcluster_on(data, method):
    """It takes O(n²) time, so only the targets wait for it on large inputs."""
    if data.form in ("weighted", "square") or data.n > (100_000 if data.shape == "normal" else 10_000):
        return None
    given, metric = data.arguments(), "cityblock" if data.form == "manhattan" else "euclidean"
    source, ways = given.get("points", given.get("dissimilarity")), []
    if source.ndim == 2 and method in ("single", "ward", "centroid", "median"):
        ways.append(fastcluster.linkage_vector)
    if not ways or data.d > 10:  # its table pays only with many columns
        ways.append(fastcluster.linkage)
    return Peer("fastcluster", (data, method), [partial(way, source, method, metric) for way in ways])


def check_row(data, method, target=None):
    def prepare():
        work = partial(spec.check_linkage, merges_of(data, method), method, **data.arguments())
        return Job(work, peer=fastcluster_on(data, method))

    return Row(f"check_linkage {method}", str(data), prepare, target)


def refutation_row(data, method):
    def prepare():
        merges, given = merges_of(data, method), data.arguments()
        given["points"][[0, 1]] = given["points"][[1, 0]]
        work = partial(spec.check_linkage, merges, method, **given)
        return Job(work, lambda verdict: verdict.failed, fastcluster_on(data, method))

    return Row(f"check_linkage {method}, wrong answer", str(data), prepare)


def engine_row(data, method, target=None, peer=fastcluster_on):
    def prepare():
        given = data.arguments()
        work = partial(engine_for(method).linkage, method=method, **given)
        return Job(work, lambda merges: spec.check_linkage(merges, method, **given), peer(data, method))

    return Row(f"{'sorted-mst' if method == 'single' else 'vectorized'} {method}", str(data), prepare, target)


def quitefastmst_on(data, method):
    return Peer("quitefastmst", (data,), [partial(quitefastmst.mst_euclid, data.points)])


def spanning_tree_row(data):
    def prepare():
        work = partial(spec.check_spanning_tree, sorted_mst.spanning_tree(data.points), data.points)
        return Job(work, peer=fastcluster_on(data, "single"))

    return Row("check_spanning_tree", str(data), prepare)


def axiom_row(check, data, table_of, through, target):
    def prepare():
        table = table_of(data.points)

        def loop():
            return any((table > through(table[:, z, None], table[z])).any() for z in range(PIVOTS))

        return Job(partial(check, table), peer=Peer("loop over pivots", (check,), [loop], data.n / PIVOTS))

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
        return Job(work, peer=scikit_learn_on(data.points, "scikit-learn, up to 10 iterations", 10))

    return Row("check_kmeans, k = 16", str(data), prepare, target)


def kmeans_row(data, target=None):
    def prepare():
        points = data.points
        work = partial(vectorized.kmeans, points, centers=points[:16])
        peer = scikit_learn_on(points, "scikit-learn", 10_000)
        return Job(work, lambda answer: spec.check_kmeans(points, *answer), peer)

    return Row("vectorized kmeans, k = 16", str(data), prepare, target)


def targets():
    plane, middling = Input(100_000, 2), Input(10_000, 10)
    yield from (check_row(Input(10_000, d), method, 3) for d in (2, 10, 50) for method in COURSE)
    yield from (check_row(middling._replace(form="condensed"), method, 2) for method in COURSE)
    for method in "single", "ward":
        yield check_row(plane, method, 20)
        yield check_row(Input(1_000_000, 2), method)
    yield axiom_row(spec.check_ultrametric, Input(5000, 2), sorted_mst.subdominant, np.maximum, 100)
    yield axiom_row(spec.check_distance, Input(2000, 10), vectorized.distances, np.add, 2)
    yield check_kmeans_row(Input(1_000_000, 10), 1)
    yield from (engine_row(middling, method, 2) for method in COURSE)
    yield from (engine_row(plane, method, 20) for method in ("single", "ward"))
    yield engine_row(plane, "single", peer=quitefastmst_on)
    yield kmeans_row(Input(200_000, 10), 1)


def other_inputs():
    plane, middling = Input(100_000, 2), Input(10_000, 10)
    yield spanning_tree_row(plane)
    yield from (check_row(middling, method) for method in ("weighted", "centroid", "median"))
    yield from (refutation_row(*case) for case in [(plane, "single"), (plane, "ward"), (middling, "average")])
    for form, method in ("square", "average"), ("manhattan", "single"), ("weighted", "ward"):
        yield check_row(middling._replace(form=form), method)
        yield engine_row(middling._replace(form=form), method)
    for shape in list(SHAPES)[1:]:
        for data, method in (plane, "single"), (plane, "ward"), (middling, "single"), (middling, "average"):
            yield check_row(data._replace(shape=shape), method)
            yield engine_row(data._replace(shape=shape), method)
    for shape in "tight blobs", "far":
        yield check_kmeans_row(Input(1_000_000, 10, shape))
        yield kmeans_row(Input(50_000, 10, shape))


def all_rows():
    return [*targets(), *other_inputs()]
