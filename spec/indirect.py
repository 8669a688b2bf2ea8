"""The indirect methods (Suchanek, “Méthode indirecte”).

Each step makes the merge that leaves the least value of a criterion of the whole partition.
"""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import requires
from .core.arrays import Floats, Integers
from .core.center_margins import inertia_floor
from .core.errors import InputError, suggestion
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import FLOAT64
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .errata import E7
from .inertia import inertia_of
from .linkage import WELL_FORMED
from .relations import equivalence_of
from .tree import read_tree

LEAST_CRITERION = Clause(
    "indirect.least-criterion",
    "Each step makes a merge that leaves the least criterion, which is its height. The within-cluster "
    "inertia and the sum of squared diameters both give Ward's hierarchy; the global average gives another.",
    "méthode indirecte",
    suchanek("Méthode indirecte"),
    erratum=E7,
)


def within_inertia(space: Space, labels: Integers) -> float:
    return inertia_of(space, labels).within


def squared_diameters(space: Space, labels: Integers) -> float:
    """Σ diam(C)², where diam(C)² = Σ P(x)P(y)·d(x,y)² / P(C), which is 2·I(C)."""
    cluster_weights = np.bincount(labels, space.weights)[labels]
    return float((_pair_weights(space, labels) * space.table**2 / cluster_weights).sum())


def global_average(space: Space, labels: Integers) -> float:
    """The weighted mean of d over the pairs of different points that share a cluster."""
    weights = _pair_weights(space, labels)
    return float((weights * space.table).sum() / weights.sum()) if weights.any() else 0.0


def _pair_weights(space: Space, labels: Integers) -> Floats:
    return np.outer(space.weights, space.weights) * (equivalence_of(labels) & ~np.eye(space.n, dtype=bool))


CRITERIA: dict[str, Callable[[Space, Integers], float]] = {
    "inertia": within_inertia,
    "diameters": squared_diameters,
    "global-average": global_average,
}


@requires(WELL_FORMED)
def check_indirect(
    merges: Any,
    criterion: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
) -> Verdict:
    """Could the indirect method have made these merges? It tries every pair, so keep n to a few dozen."""
    if criterion not in CRITERIA:
        raise InputError(f"unknown criterion {criterion!r}: {suggestion(criterion, CRITERIA)}")
    space, measure = Space(points, dissimilarity, metric, weights), CRITERIA[criterion]
    if criterion == "inertia" and not (space.has_points and space.metric.is_euclidean):
        raise InputError("inertia needs points and the Euclidean distance")
    tree, labels = read_tree(merges, space.n), np.arange(space.n)
    for row, (left, right) in enumerate(np.sort(tree.children).tolist()):
        values = {
            (a, b): measure(space, np.where(labels == a, b, labels))
            for a, b in combinations(np.unique(labels).tolist(), 2)
        }
        value, best = values[left, right], min(values, key=lambda pair: values[pair])
        floor = _floor(space, criterion, value)
        if FLOAT64.exceeds(value, values[best], floor):
            c, d = (Group(np.flatnonzero(labels == label)) for label in best)
            return LEAST_CRITERION.fails(
                "step {step} merges {a} and {b} for a criterion of {value}, but {c} and {d} give {least}",
                step=row + 1,
                wrong=tree.merged_at(row),
                value=value,
                better=(c, d),
                least=values[best],
            )
        if FLOAT64.differ(tree.heights[row], value, floor):
            return LEAST_CRITERION.fails(
                "step {step} merges {a} and {b} at height {got}, but the height should be {required}",
                step=row + 1,
                wrong=tree.merged_at(row),
                got=tree.heights[row],
                required=value,
            )
        labels = np.where((labels == left) | (labels == right), space.n + row, labels)
    return LEAST_CRITERION.holds()


def _floor(space: Space, criterion: str, value: float) -> float:
    """The global average rounds like a length, and the other criteria like an inertia."""
    if criterion == "global-average":
        return 2 * space.floors(FLOAT64).max()
    return inertia_floor(space, FLOAT64, value)
