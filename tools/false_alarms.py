"""No valid answer may be rejected:  python -m tools.false_alarms [CASES] [SEED]

Each case is a tie-heavy, scaled or weighted input, answered by a right program on shuffled rows.
The cases go in turn down the replay and each scan that large inputs take.
"""

import sys
from collections import Counter
from itertools import combinations, cycle

import fastcluster
import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from clusterspec.conformance.cases import families
from clusterspec.conformance.cases.suite import completed
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.engines import naive, sorted_mst, vectorized
from clusterspec.spec.methods import METHODS
from tests.spec.scan_paths import PATHS, scan_path

TIED = [families.grid, families.decimals, families.duplicates, families.plane]
CLOUDS = [*TIED * 4, *families.CLOUDS]
OTHERS = [name for name in operations() if name not in ("linkage", "partition_count", "shortest_paths")]


def at_random(rng, points, method, weights=None, metric="euclidean"):
    """The direct method from centers and means, with every tie drawn by lot."""
    n = len(points)
    p = np.full(n, 1 / n) if weights is None else weights
    d = np.linalg.norm(points[:, None] - points, 1 if metric == "manhattan" else 2, axis=2)

    def value(a, b):
        if method == "ward":
            gap = np.average(points[a], 0, p[a]) - np.average(points[b], 0, p[b])
            return p[a].sum() * p[b].sum() / (p[a].sum() + p[b].sum()) * gap @ gap
        block = d[np.ix_(a, b)]
        return {"single": block.min(), "complete": block.max()}.get(
            method, p[a] @ block @ p[b] / p[a].sum() / p[b].sum()
        )

    classes, rows, values = {x: [x] for x in range(n)}, [], {}
    for new in range(n, 2 * n - 1):
        values = {
            pair: values.get(pair) or value(*map(classes.get, pair)) for pair in combinations(classes, 2)
        }
        tied = [pair for pair in values if values[pair] <= min(values.values()) * (1 + 1e-14)]
        pair = tied[rng.integers(len(tied))]
        classes[new] = classes.pop(pair[0]) + classes.pop(pair[1])
        rows.append((*rng.permutation(pair), values[pair], len(classes[new])))
    return rows


def linkages(rng, arguments):
    points, method = arguments["points"], arguments["method"]
    metric = "cityblock" if "metric" in arguments else "euclidean"
    yield "vectorized", vectorized.linkage(**arguments)
    if method in ("single", "complete", "average", "ward") and len(points) <= 8:
        yield "ties by lot", at_random(rng, **arguments)
    if "weights" not in arguments:
        yield "scipy", hierarchy.linkage(pdist(points, metric), method)
        yield "fastcluster", fastcluster.linkage(pdist(points, metric), method)
        if method == "single" or METHODS[method].uses_centers:
            yield "fastcluster", fastcluster.linkage_vector(points, method, metric)


def answers(rng, name, arguments):
    if name == "linkage":
        yield from linkages(rng, arguments)
        return
    for engine in (naive, vectorized):
        yield engine.__name__.rpartition(".")[2], getattr(engine, name)(**arguments)
    if name == "spanning_tree":
        yield "sorted_mst", sorted_mst.spanning_tree(**arguments)


def trial(rng):
    operation = operations()["linkage" if rng.random() < 0.6 else OTHERS[rng.integers(len(OTHERS))]]
    method = str(rng.choice(operation.methods)) if operation.methods else None
    n = int(rng.integers(2, 11) if rng.random() < 0.97 else rng.integers(11, 60))
    points = CLOUDS[rng.integers(len(CLOUDS))](rng, n) * rng.choice(
        [1, 1, 0.1, 1 / 3, 2.0**40, 2.0**-40, 1e-7, 1e9]
    )
    arguments = completed(rng, operation, method, {"points": points})
    for source, answer in answers(rng, operation.name, arguments):
        verdict = operation.judge(answer, arguments, {}).verdict
        if verdict and operation.theorems:
            verdict = operation.theorems(answer, **arguments)
        yield source, verdict, (operation.name, arguments, answer)


def search(cases, seed):
    """How many answers of each source had each status, and the rejected ones."""
    rng, tally, alarms = np.random.default_rng(seed), Counter(), []
    for _, path in zip(range(cases), cycle(PATHS)):
        with scan_path(path):
            for source, verdict, case in trial(rng):
                tally[source, verdict.status] += 1
                alarms += [(path, source, verdict, case)] * verdict.failed
    return tally, alarms


if __name__ == "__main__":
    cases, seed = map(int, [*sys.argv[1:], *["100000", "0"][len(sys.argv) - 1 :]])
    tally, alarms = search(cases, seed)
    for alarm in alarms[:10]:
        print(alarm)
    for (source, status), count in sorted(tally.items()):
        print(f"{source:12} {status:10} {count}")
    print(f"{cases} cases, {tally.total()} answers, {len(alarms)} rejected")
    sys.exit(bool(alarms))
