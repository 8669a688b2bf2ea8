"""Right programs: the libraries, and the algorithms with every free choice drawn by lot.

Each takes a generator and a case, and gives an answer and the conventions that it declares. It raises
NotImplementedError for a case that it does not take, or that meets a fault listed in docs/libraries.md.
"""

import atexit
import functools
import json
import math
import shutil
import subprocess
import warnings
from itertools import combinations

import kmedoids
import numpy as np
from sklearn.cluster import DBSCAN
from sklearn.mixture import GaussianMixture

from clusterspec.conformance.protocol.worker import plain
from clusterspec.engines import naive, vectorized
from clusterspec.engines.adapters import scipy, sklearn
from tests.support import ROOT


def refuse_if(condition):
    if condition:
        raise NotImplementedError


def engine(module):
    def program(rng, case):
        refuse_if(module is sklearn and meets_a_finding(case))
        return getattr(module, case.operation.name)(**case.arguments), flat(module.CONVENTIONS)

    return program


def flat(conventions):
    return {name: value for name, value in conventions.items() if not isinstance(value, dict)}


def meets_a_finding(case):
    """scikit-learn's distances lose their digits far from the origin, and it takes a tiny scale for none."""
    if case.method == "min-max":
        ranges = np.ptp(case.arguments["points"], axis=0)
        return ((ranges > 0) & (ranges < 10 * 2.0**-52)).any()
    if case.arguments.get("metric") == "cosine":
        return np.linalg.norm(case.arguments["points"], axis=1).min() < 10 * 2.0**-52
    return "metric" in case.operation.names and case.remoteness > 100


@functools.cache
def r_engine():
    refuse_if(not shutil.which("Rscript"))
    command = ["Rscript", ROOT / "examples/r/engine.R"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process, json.loads(process.stdout.readline())["conventions"]


def in_r(rng, case):
    refuse_if(case.operation.name == "kmedoids" and case.space.table.max() < 1e-4)  # pam adds 1 to them
    if case.arguments.get("metric", "euclidean") not in ("euclidean", "manhattan"):
        case = case.having(points=None, metric=None, dissimilarity=case.space.table)
    arguments = {name: plain(value) for name, value in case.arguments.items() if name != "seed"}
    process, conventions = r_engine()
    request = {"id": 0, "operation": case.operation.name, "arguments": arguments}
    print(json.dumps(request), file=process.stdin, flush=True)
    reply = json.loads(process.stdout.readline())
    refuse_if("unsupported" in reply)
    return reply["answer"], conventions


def dbscan_by_lot(rng, case):
    """Either convention, distances from Python's own arithmetic, and any cluster for a border point."""
    comparison, counts_itself = str(rng.choice(["<=", "<"])), bool(rng.integers(2))
    table = naive.distances(case.arguments["points"], case.arguments["metric"])
    near = (np.less if comparison == "<" else np.less_equal)(table, case.arguments["radius"])
    np.fill_diagonal(near, counts_itself)
    is_core = near.sum(axis=1) >= case.arguments["min_points"]
    labels = np.where(is_core, rng.permutation(case.size), -1)
    for x, y in np.argwhere(near & is_core & is_core[:, None]):
        labels[labels == labels[x]] = labels[y]
    for x in np.flatnonzero(~is_core & near[:, is_core].any(axis=1)):
        labels[x] = labels[rng.choice(np.flatnonzero(near[x] & is_core))]
    return labels, {"radius_comparison": comparison, "counts_itself": counts_itself}


def dbscan_with_a_tree(rng, case):
    points, metric, radius, least = map(case.arguments.get, ("points", "metric", "radius", "min_points"))
    refuse_if(metric not in ("euclidean", "manhattan", "chebyshev"))
    model = DBSCAN(radius, min_samples=least, metric=metric, algorithm="kd_tree", leaf_size=2)
    return model.fit_predict(points), flat(sklearn.CONVENTIONS)


def least_by_lot(rng, values):
    return rng.choice(np.flatnonzero(values <= np.min(values) * (1 + 1e-14)))


def kmedoids_by_lot(rng, case):
    table = case.space.table
    medoids = rng.choice(case.size, case.arguments["k"], replace=False)
    while True:
        labels = np.array([least_by_lot(rng, row) for row in table[:, medoids]])
        labels[medoids] = range(len(medoids))
        cost = math.fsum(table[range(case.size), medoids[labels]])
        clusters = [np.flatnonzero(labels == label) for label in range(len(medoids))]
        moved = np.array(
            [each[least_by_lot(rng, table[np.ix_(each, each)].sum(axis=1))] for each in clusters]
        )
        if math.fsum(table[range(case.size), moved[labels]]) >= cost * (1 - 1e-13):
            return (medoids, labels), {}
        medoids = moved


def kmedoids_package(rng, case):
    method = rng.choice([kmedoids.fasterpam, kmedoids.fastpam1, kmedoids.pam, kmedoids.alternating])
    table = case.space.table
    sums_round = method is not kmedoids.alternating and (table.astype(np.float32) != table).any()
    refuse_if(sums_round)
    start = (
        rng.choice(case.size, case.arguments["k"], replace=False) if rng.integers(2) else case.arguments["k"]
    )
    found = method(table, start, random_state=case.arguments["seed"])
    algorithm = "alternate" if method is kmedoids.alternating else "pam"
    return (found.medoids, found.labels), {"kmedoids_algorithm": algorithm}


def closest_by_lot(rng, case):
    arguments = dict(case.arguments)
    labels = arguments.pop("labels")
    members = [np.flatnonzero(labels == label).tolist() for label in range(case.cluster_count)]
    pairs = list(combinations(range(len(members)), 2))
    values = np.array(
        [vectorized.class_dissimilarity(a=members[a], b=members[b], **arguments) for a, b in pairs]
    )
    chosen = least_by_lot(rng, values)
    return (*rng.permutation(pairs[chosen]), values[chosen]), {}


def cut_by_lot(rng, case):
    comparison, height = str(rng.choice(["<=", "<"])), case.arguments["height"]
    labels = naive.cut_at_height(
        case.arguments["merges"], np.nextafter(height, -1) if comparison == "<" else height
    )
    return rng.permutation(case.size)[labels], {"height_comparison": comparison}


def mixture_from_any_start(rng, case):
    start = rng.choice(["k-means++", "random", "random_from_data"])
    model = GaussianMixture(case.arguments["k"], init_params=str(start), random_state=case.arguments["seed"])
    model.fit(case.arguments["points"])
    return (model.weights_, model.means_, model.covariances_), {}


OURS = {"naive": engine(naive), "vectorized": engine(vectorized)}
SKLEARN, SCIPY, R = {"sklearn": engine(sklearn)}, {"scipy": engine(scipy)}, {"R": in_r}
PROGRAMS = {
    "closest_classes": OURS | {"by lot": closest_by_lot},
    "cut_at_height": OURS | SCIPY | R | {"by lot": cut_by_lot},
    "standardize": OURS | SKLEARN | SCIPY | R,
    "silhouette": OURS | SKLEARN | R,
    "calinski_harabasz": OURS | SKLEARN,
    "adjusted_rand": OURS | SKLEARN,
    "dbscan": OURS | SKLEARN | {"sklearn tree": dbscan_with_a_tree, "by lot": dbscan_by_lot},
    "kmedoids": OURS | R | {"kmedoids": kmedoids_package, "by lot": kmedoids_by_lot},
    "responsibilities": OURS | SKLEARN,
    "mixture_step": OURS | SKLEARN,
    "mixture": OURS | SKLEARN | {"sklearn init": mixture_from_any_start},
}


def one_answer(rng, case):
    """From the first program, in a drawn order, that takes the case."""
    programs = PROGRAMS[case.operation.name]
    for source in map(str, rng.permutation(list(programs))):
        try:
            with warnings.catch_warnings(action="ignore"):
                return source, *programs[source](rng, case)
        except NotImplementedError:
            continue
        except ValueError:
            if not case.operation.may_refuse(case):
                raise
    raise NotImplementedError
