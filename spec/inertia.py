"""Centers of gravity, and the inertia within and between clusters.

Suchanek, from "Centre de gravité d'une classe" to "Inertie totale d'une partition".
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import (
    form_clause,
    given,
    read_assigned,
    read_centers,
    read_numbers,
    read_partition,
    requires,
)
from .core.arrays import Floats, Integers, first, norms
from .core.center_margins import floor_of_part, inertia_floor, misplaced_centers
from .core.conventions import Conventions, tolerance_for, under_some, validated
from .core.errors import InputError
from .core.fields import INERTIAS, field
from .core.space import Space
from .core.tolerance import FLOAT64, Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group, Sentence
from .errata import E1, E2, E3, E9
from .fast.means import gaps_to_centers, means


class Inertia(NamedTuple):
    within: float
    between: float
    total: float


def center_of_gravity(points: Floats, weights: Floats) -> Floats:
    """g(C) = Σ P(x)·x / P(C). `means` gives it for every cluster at once."""
    return weights @ points / weights.sum()


def inertia_of(space: Space, labels: Integers) -> Inertia:
    """The three inertias, each by its own definition."""
    points = space.data - space.data[0]  # moving the cloud changes no inertia, and saves digits
    weights = space.weights
    centers = means(points, labels, weights, k=labels.max() + 1)
    cluster_weights = np.bincount(labels, weights)
    middle = center_of_gravity(points, weights)

    within = weights @ gaps_to_centers(points, centers, labels) ** 2
    between = cluster_weights @ norms(centers - middle) ** 2
    return Inertia(float(within), float(between), total_inertia(space))


def total_inertia(space: Space) -> float:
    """I(E) = Σ P(x)·‖x − g(E)‖², where E is the whole cloud."""
    points = space.data - space.data[0]
    points -= center_of_gravity(points, space.weights)
    return float(space.weights @ norms(points) ** 2)


def inertia_table(
    points: ArrayLike, partitions: Sequence[Any], weights: ArrayLike | None = None
) -> dict[int, Inertia]:
    """The table for choosing K by its elbow (slides 32 and 33): the best partition given, at each K."""
    space = Space(points, weights=weights)
    table: dict[int, Inertia] = {}
    for partition in partitions:
        labels = given("labels", read_partition, partition, space.n)
        k, inertia = int(labels.max()) + 1, inertia_of(space, labels)
        table[k] = min(inertia, table.get(k, inertia))
    return dict(sorted(table.items()))


CENTROIDS_WELL_FORMED = form_clause(
    "centroids", "The answer has one row of finite coordinates for each cluster."
)
MEAN = Clause(
    "centroids.mean",
    "Row j is the weighted mean of cluster j: g(C) = Σ P(x)·x / P(C).",
    "centre de gravité",
    suchanek("Centre de gravité d'une classe"),
    E1,
)
CENTROIDS_PRECISION = precision_clause("centroids")


@requires(CENTROIDS_WELL_FORMED)
def check_centroids(
    centers: Any,
    points: ArrayLike,
    labels: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is row j the weighted mean of cluster j?"""
    space = Space(points, weights=weights)
    clusters = given("labels", read_assigned, labels, space.n)
    k = len(np.unique(clusters))
    if (clusters.min(), clusters.max()) != (0, k - 1):
        raise InputError("labels must be 0..k−1, all used")
    got = read_centers(centers, k, space.data.shape[1])
    return under_tolerance(
        lambda tolerance: [centers_are_means(MEAN, space, got, clusters, tolerance)],
        tolerance_for(validated(conventions), space, got),
        CENTROIDS_PRECISION,
    )


def centers_are_means(
    clause: Clause, space: Space, centers: Floats, labels: Integers, tolerance: Tolerance, slack: float = 0.0
) -> Verdict:
    """The center of every cluster that has a point is its mean, give or take `slack`."""
    required = means(space.data, labels, space.weights, len(centers))
    if at := first(misplaced_centers(space, labels, centers, required, tolerance, slack)):
        return clause.fails(
            "the cluster {cluster} has its center at {got}, but its mean is {required}",
            cluster=Group(np.flatnonzero(labels == at[0])),
            got=centers[at],
            required=required[at],
        )
    return clause.holds()


WELL_FORMED = form_clause("inertia", "The answer is three finite numbers: within, between and total.")
WITHIN = Clause(
    "inertia.within",
    "within = Σ I(C), where I(C) = Σ P(x)·‖x − g(C)‖².",
    "inertie intraclasse",
    suchanek("Inertie intraclasses d'une partition"),
    E3,
)
BETWEEN = Clause(
    "inertia.between",
    "between = Σ P(C)·‖g(C) − g(E)‖².",
    "inertie interclasse",
    suchanek("Inertie interclasses d'une partition"),
    E2,
)
TOTAL = Clause(
    "inertia.total",
    "total = I(E), the inertia of the whole cloud.",
    "inertie totale",
    suchanek("Inertie totale d'une partition"),
)
IDENTITY = Clause("inertia.identity", "total = within + between.", "théorème de Huygens", TOTAL.source, E9)
PRECISION = precision_clause("inertia")

NAMES = {
    WITHIN: Sentence("the within-cluster inertia"),
    BETWEEN: Sentence("the between-cluster inertia"),
    TOTAL: Sentence("the total inertia"),
}


@requires(WELL_FORMED)
def check_inertia(
    inertia: Any,
    points: ArrayLike,
    labels: Any,
    weights: ArrayLike | None = None,
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Are these the within, between and total inertia, all as means or all as sums?"""
    space, declared = Space(points, weights=weights), validated(conventions)
    required = inertia_of(space, given("labels", read_partition, labels, space.n))
    got = read_inertias(inertia)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield (values := same_inertias(NAMES, got, required, space, tolerance, declared))
        factor = inertia_factor(values.conventions["inertia"][0], space)
        floor = sum(floor_of_part(space, tolerance, part, required.total) for part in required)
        yield _identity(Inertia(*got), tolerance, factor * tolerance.margin(required.total, floor))

    return under_tolerance(clauses, tolerance_for(declared, space, got), PRECISION)


def same_inertias(
    asked: Collection[Clause],
    got: Floats,
    required: Inertia,
    space: Space,
    tolerance: Tolerance,
    declared: Conventions,
) -> Verdict:
    """Of the three inertias, those that are asked are right, all as means or all as sums."""
    floors = [floor_of_part(space, tolerance, part, required.total) for part in required]

    def values(convention: str) -> Verdict:
        factor = inertia_factor(convention, space)
        return Verdict.of(
            same_inertia(clause, value, factor * truth, tolerance, factor * floor)
            for clause, value, truth, floor in zip(NAMES, got, required, floors, strict=True)
            if clause in asked
        )

    return under_some("inertia", declared, values)


def read_inertias(answer: Any) -> Floats:
    """Three numbers in order, or under their names."""
    named = [field(answer, names) for names in INERTIAS]
    return read_numbers(answer if any(part is None for part in named) else named, 3)


def check_inertia_identity(
    points: ArrayLike, labels: Any, weights: ArrayLike | None = None, *, inertia: Any = None
) -> Verdict:
    """Is total = within + between, for the definitions' values or for the three given as `inertia`?

    >>> check_inertia_identity([0, 2, 6, 12], [0, 0, 1, 1], inertia=(5, 4, 21))
    inertia.identity fails: within 5 + between 4 is 9, but the total is 21
    """
    space = Space(points, weights=weights)
    required = inertia_of(space, given("labels", read_partition, labels, space.n))
    values = required if inertia is None else Inertia(*given("inertia", read_inertias, inertia))
    factor = space.n if values.total > 2 * required.total else 1  # the three may be sums
    return _identity(values, FLOAT64, 2 * factor * inertia_floor(space, FLOAT64, required.total))


def inertia_factor(convention: str, space: Space) -> int:
    """The weights sum to 1, so the definitions give means. A sum is n times as much."""
    return space.n if convention == "sum" else 1


def same_inertia(clause: Clause, got: float, required: float, tolerance: Tolerance, floor: float) -> Verdict:
    if not np.isfinite(required) or tolerance.differ(got, required, floor):
        name = NAMES.get(clause, NAMES[WITHIN])
        return clause.fails(
            "{name} is {got}, but it should be {required}", name=name, got=got, required=required
        )
    return clause.holds()


def _identity(inertia: Inertia, tolerance: Tolerance, floor: float) -> Verdict:
    parts = inertia.within + inertia.between
    if tolerance.differ(parts, inertia.total, floor):
        return IDENTITY.fails(
            "within {within} + between {between} is {parts}, but the total is {total}",
            parts=parts,
            **inertia._asdict(),
        )
    return IDENTITY.holds()
