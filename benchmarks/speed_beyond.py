"""The rows for DBSCAN, the silhouette, k-medoids and EM."""

import warnings
from functools import partial

import kmedoids
import numpy as np
from sklearn.cluster import DBSCAN
from sklearn.metrics import silhouette_samples
from sklearn.mixture import GaussianMixture
from speed_rows import Input, Job, Peer, Row

from clusterspec import spec
from clusterspec.engines import vectorized


def dbscan_row(data, radius, target):
    def prepare():
        fit = partial(DBSCAN(radius, min_samples=5).fit_predict, data.points)
        work = partial(spec.check_dbscan, fit(), radius, 5, data.points)
        return Job(work, peer=Peer("scikit-learn", ("dbscan", data, radius), [fit]))

    return Row(f"check_dbscan, radius {radius}", str(data), prepare, target)


def silhouette_rows(data, target):
    def parts():
        points = data.points
        labels = vectorized.assign(points, points[:8])
        peer = Peer("scikit-learn", ("silhouette", data), [partial(silhouette_samples, points, labels)])
        check = partial(spec.check_silhouette, labels=labels, points=points)
        return partial(vectorized.silhouette, points, labels=labels), check, peer

    def checking():
        engine, check, peer = parts()
        return Job(partial(check, engine()), peer=peer)

    yield Row("check_silhouette, k = 8", str(data), checking, target)
    yield Row("vectorized silhouette, k = 8", str(data), lambda: Job(*parts()), target)


def kmedoids_row(data, target):
    def prepare():
        table = data.arguments()["dissimilarity"]
        fit = partial(kmedoids.fasterpam, table, 10, random_state=0)
        found, pam = fit(), {"kmedoids_algorithm": "pam"}
        work = partial(spec.check_kmedoids, (found.medoids, found.labels), 10, None, table, conventions=pam)
        return Job(work, peer=Peer("FasterPAM", ("kmedoids", data), [fit]))

    return Row("check_kmedoids, with swaps, k = 10", str(data), prepare, target)


def mixture_step_row(data, target):
    def prepare():
        points = data.points
        given = points, np.full(8, 1 / 8), points[:8], np.tile(np.eye(data.d), (8, 1, 1))
        starts = dict(zip(("weights_init", "means_init", "precisions_init"), given[1:], strict=True))

        def five_iterations():
            with warnings.catch_warnings(action="ignore"):  # that it has not converged
                GaussianMixture(8, tol=0, max_iter=5, init_params="random", **starts).fit(points)

        # A fit ends with one more E step, which is counted here as a whole iteration.
        peer = Peer("scikit-learn, one iteration", ("mixture", data), [five_iterations], 1 / 6)
        work = partial(vectorized.mixture_step, *given)
        return Job(work, lambda answer: spec.check_mixture_step(answer, *given), peer)

    return Row("vectorized mixture_step, k = 8", str(data), prepare, target)


def beyond():
    yield dbscan_row(Input(200_000, 2), 0.015, 2)
    yield dbscan_row(Input(200_000, 2), 0.05, 2)
    yield dbscan_row(Input(50_000, 2), 0.5, 2)  # scikit-learn holds every pair, so it cannot take more
    yield Row(
        "check_dbscan, a radius that holds tens of thousands of points",
        str(crowded := Input(200_000, 2)),
        lambda: Job(partial(spec.check_dbscan, np.zeros(crowded.n, int), 1, 2, crowded.points.clip(-3, 3))),
        most_megabytes=200,
    )
    yield from silhouette_rows(Input(20_000, 10), 2.5)
    yield kmedoids_row(Input(5000, 10, form="square"), 5)
    yield mixture_step_row(Input(200_000, 10), 2)
