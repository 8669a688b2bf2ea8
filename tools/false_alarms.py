"""No valid answer may be rejected:  python -m tools.false_alarms [CASES] [SEED] [OPERATION ...]

Each case is a tie-heavy, scaled or weighted input, answered by a right program on shuffled rows.
With no operation named, most cases are linkages. Otherwise each named one gets that many cases.
The cases go in turn down the replay and each scan that large inputs take.
"""

import argparse
import contextlib
import sys
from collections import Counter
from itertools import combinations, cycle

import fastcluster
import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

from clusterspec.conformance.cases import Case, families
from clusterspec.conformance.cases.suite import completed, needs_euclidean
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.engines import naive, sorted_mst, vectorized
from clusterspec.spec.core.metric import metrics
from clusterspec.spec.methods import METHODS
from tests.spec.scan_paths import PATHS, scan_path
from tools.right_programs import PROGRAMS, one_answer

TIED = [families.grid, families.decimals, families.duplicates, families.plane]
CLOUDS = [*TIED * 4, *families.CLOUDS]
OTHERS = [
    name
    for name, operation in operations().items()
    if operation.cases.rounds and name not in ("linkage", "shortest_paths", *PROGRAMS)
]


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


def answers(rng, case):
    """Each with its source, and the conventions that this declares."""
    name, arguments = case.operation.name, case.arguments
    if name in PROGRAMS:
        yield one_answer(rng, case)
    elif name == "linkage":
        yield from ((source, answer, {}) for source, answer in linkages(rng, arguments))
    else:
        for engine in (naive, vectorized, *[sorted_mst] * (name == "spanning_tree")):
            with contextlib.suppress(NotImplementedError):
                yield engine.__name__.rpartition(".")[2], getattr(engine, name)(**arguments), {}


def drawn_case(rng, operation):
    if not operation.cases.rounds:
        aimed = operation.cases.aimed(operation, int(rng.integers(2**31)), 1)
        return rng.choice(list(aimed))
    method = str(rng.choice(operation.methods)) if operation.methods else None
    n = int(rng.integers(2, 11) if rng.random() < 0.97 else rng.integers(11, 60))
    points = CLOUDS[rng.integers(len(CLOUDS))](rng, n) * rng.choice(
        [1, 1, 0.1, 1 / 3, 2.0**40, 2.0**-40, 1e-7, 1e9]
    )
    data = {"points": points}
    if operation.name in PROGRAMS and "metric" in operation.names and not needs_euclidean(operation, method):
        metric = str(rng.choice(["euclidean"] * 8 + list(metrics().by_name)))
        suited = families.suited(points, metric, rng)
        data = (
            {"points": suited, "metric": metric} if metrics().by_name[metric].is_defined_on(suited) else data
        )
        data.setdefault("metric", "euclidean")
    return Case("", operation, completed(rng, operation, method, data))


def trial(rng, name):
    operation = operations()[name or ("linkage" if rng.random() < 0.6 else OTHERS[rng.integers(len(OTHERS))])]
    while not (case := drawn_case(rng, operation)).is_valid:
        pass
    for source, answer, conventions in answers(rng, case):
        verdict = operation.judge(answer, case.arguments, conventions).verdict
        if verdict and operation.theorems:
            verdict = operation.theorems(answer, **case.arguments)
        yield source, verdict, (operation.name, case.arguments, answer)


def search(cases, seed, name=None):
    """How many answers of each source had each status, and the rejected ones."""
    rng, tally, alarms = np.random.default_rng(seed), Counter(), []
    for _, path in zip(range(cases), cycle(PATHS)):
        with scan_path(path):
            for source, verdict, case in trial(rng, name):
                tally[source, verdict.status] += 1
                alarms += [(path, source, verdict, case)] * verdict.failed
    return tally, alarms


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=int, default=100_000)
    parser.add_argument("seed", nargs="?", type=int, default=0)
    parser.add_argument("operations", nargs="*", default=[None])
    options, rejected = parser.parse_args(), 0
    for name in options.operations:
        tally, alarms = search(options.cases, options.seed, name)
        for alarm in alarms[:10]:
            print(alarm)
        for (source, status), count in sorted(tally.items()):
            print(f"{source:12} {status:10} {count}")
        print(
            f"{name or 'all'}: {options.cases} cases, {tally.total()} answers, {len(alarms)} rejected",
            flush=True,
        )
        rejected += len(alarms)
    sys.exit(bool(rejected))


if __name__ == "__main__":
    main()
