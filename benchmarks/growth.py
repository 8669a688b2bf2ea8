"""Time every check at a usual size and at ten times that, and print a Markdown table.

    python benchmarks/growth.py              every check
    python benchmarks/growth.py hierarchy    those whose name holds this word

A check on n points should grow about 10×, one on a table or on every pair 100×, one on every triple 1,000×.
"""

import math
import sys
from functools import partial

import numpy as np
from speed import timed, traced
from speed_shapes import points_of

from clusterspec import spec
from clusterspec.conformance.cases.rungs import TIMED, Rung, rungs
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.engines import sorted_mst, vectorized
from clusterspec.engines.naive.indirect import indirect_method
from clusterspec.spec.tree import read_tree

ON_POINTS = 2000
USUAL_SIZES = {"distances": 200, "subdominant": 200, "cophenetic": 200, "shortest_paths": 60}
USUAL_SIZES |= {"linkage_labels": 60, "kmedoids": 200, "closest_classes": 500}


def operation_check(operation, method, n):
    arguments = next(Rung(operation, method, TIMED, n).cases(0)).arguments
    answer = operation.reference(**arguments)
    return lambda: operation.judge(answer, arguments, vectorized.CONVENTIONS).verdict


def cloud(n):
    return points_of("blobs", n, 2)


def labels(n):
    return vectorized.kmeans(cloud(n), k=5, seed=0)[1]


def heights(n):
    tree = read_tree(vectorized.linkage(cloud(n), method="ward"))
    return {tuple(tree.members(c)): height for c, height in enumerate(np.pad(tree.heights, (n, 0)))}


def classes(n):
    return [range(start, n, 5) for start in range(5)]


def mixture(n):
    return vectorized.mixture(cloud(n), k=3, seed=0), cloud(n), 3


def best_partition(n):
    line = cloud(n)[:, :1]
    return vectorized.best_partition(line, k=5), line, 5


# For the checks that no ladder reaches: the usual size, and the arguments at any size.
OTHERS = {
    spec.check_cover: (ON_POINTS, lambda n: (classes(n), n)),
    spec.check_partition: (ON_POINTS, lambda n: (classes(n), n)),
    spec.check_hierarchy: (500, lambda n: (list(heights(n)), n)),
    spec.check_indexed_hierarchy: (500, lambda n: (heights(n), n)),
    spec.check_stratified_hierarchy: (500, lambda n: (heights(n), n)),
    spec.check_order: (200, lambda n: (np.tri(n, dtype=bool),)),
    spec.check_preorder: (200, lambda n: (np.tri(n, dtype=bool),)),
    spec.check_equivalence: (200, lambda n: (np.equal.outer(labels(n), labels(n)),)),
    spec.check_dissimilarity: (200, lambda n: (vectorized.distances(cloud(n)),)),
    spec.check_distance: (100, lambda n: (vectorized.distances(cloud(n)),)),
    spec.check_ultrametric: (200, lambda n: (sorted_mst.subdominant(cloud(n)),)),
    spec.check_inertia_identity: (ON_POINTS, lambda n: (cloud(n), labels(n))),
    spec.check_kmeans_labels: (ON_POINTS, lambda n: (labels(n), cloud(n))),
    spec.check_restarts: (ON_POINTS, lambda n: (labels(n), [labels(n)] * 10, cloud(n))),
    spec.check_class_count: (ON_POINTS, lambda n: ([(cloud(5), labels(n))] * 10, n, 5)),
    spec.check_start_draws: (200, lambda n: ([cloud(n)[[x, x - 1]] for x in range(200)], cloud(n), 2)),
    spec.check_best_partition: (200, best_partition),
    spec.check_mixture: (ON_POINTS, mixture),
    spec.check_linkage_theorems: (100, lambda n: (sorted_mst.linkage(cloud(n)), "single", cloud(n))),
    spec.check_spanning_tree_theorem: (100, lambda n: (sorted_mst.spanning_tree(cloud(n)), cloud(n))),
    spec.check_median_condition: (30, lambda n: ("average", cloud(n))),
    spec.check_indirect: (3, lambda n: (indirect_method("inertia", cloud(n)), "inertia", cloud(n))),
    spec.check_partition_count: (100, lambda n: (vectorized.partition_count(n, n // 3), n, n // 3)),
    spec.check_binomial: (12, lambda n: (math.comb, n)),
}


def other_check(check, arguments, n):
    return partial(check, *arguments(n))


def rows():
    for name, operation in operations().items():
        for method in operation.methods or [None]:
            if rungs(operation, method, TIMED):
                work_at = partial(operation_check, operation, method)
                yield f"check_{name} {method or ''}", USUAL_SIZES.get(name, ON_POINTS), work_at
    for check, (n, arguments) in OTHERS.items():
        yield check.__name__, n, partial(other_check, check, arguments)


def measured(work):
    seconds = timed(work, 2)[1]
    verdict, megabytes = traced(work)
    return verdict.status, seconds, megabytes


def main(word=""):
    print(
        "| Check | n | Verdict at 10 n | CPU at 10 n (s) | Growth | Peak at 10 n (MB) | Growth |\n"
        + "|---" * 7
        + "|"
    )
    for name, n, work_at in rows():
        if word in name:
            (_, time, peak), (status, seconds, megabytes) = measured(work_at(n)), measured(work_at(10 * n))
            growths = f"{seconds:.3f} | {seconds / time:.0f}× | {megabytes:.1f} | {megabytes / peak:.0f}×"
            print(f"| {name} | {n:,} | {status} | {growths} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
