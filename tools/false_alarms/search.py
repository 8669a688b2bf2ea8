"""Drawing inputs, and judging the answers of right programs to them."""

import contextlib
import warnings
from collections import Counter
from itertools import cycle

import numpy as np

from clusterspec.conformance.cases import Case, families
from clusterspec.conformance.cases.suite import completed, needs_euclidean
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.engines import naive, sorted_mst, vectorized
from clusterspec.spec.core.metric import metrics
from tests.spec.scan_paths import PATHS, scan_path
from tools.false_alarms import kmeans
from tools.false_alarms.linkages import linkages
from tools.false_alarms.programs import PROGRAMS, one_answer

TIED = [families.grid, families.decimals, families.duplicates, families.plane]
CLOUDS = [*TIED * 4, *families.CLOUDS]
OTHERS = [
    name
    for name, operation in operations().items()
    if operation.cases.rounds and name not in ("linkage", "shortest_paths", *PROGRAMS)
]


def answers(rng, case):
    """Each with its source, and the conventions that this declares."""
    name, arguments = case.operation.name, case.arguments
    if name in PROGRAMS:
        yield one_answer(rng, case)
    elif name == "linkage":
        yield from ((source, answer, {}) for source, answer in linkages(rng, arguments))
    else:
        for engine in (naive, vectorized, sorted_mst) if name == "spanning_tree" else (naive, vectorized):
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
    """Each source, the verdict on its answer, and what it takes to look into that verdict."""
    if name in kmeans.TRIALS:
        state = rng.bit_generator.state
        with warnings.catch_warnings(action="ignore"):
            return [(source, verdict, state) for source, verdict in kmeans.TRIALS[name](rng)]
    return operation_trial(rng, name)


def operation_trial(rng, name):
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
                if verdict.failed:
                    alarms.append((path, source, verdict, case))
    return tally, alarms
