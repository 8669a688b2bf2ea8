"""The Calinski–Harabasz index: how far apart the clusters are, compared with how wide they are."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.answers import form_clause, given, read_numbers, read_partition, requires
from ..core.arrays import Integers
from ..core.center_margins import inertia_floor
from ..core.conventions import Conventions, tolerance_for, validated
from ..core.errors import InputError
from ..core.space import Space
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict
from ..core.witness import Witness
from ..inertia import inertia_of
from .margins import compare

SOURCE = "T. Caliński and J. Harabasz, A dendrite method for cluster analysis (1974)"


def variance_ratio(between: float, within: float, n: int, k: int) -> float:
    """Each inertia is divided by its degrees of freedom."""
    return (between / (k - 1)) / (within / (n - k)) if within > 0 else math.inf


def calinski_harabasz(space: Space, labels: Integers) -> float:
    """The index of a partition into 2 to n − 1 clusters, labelled 0..k−1."""
    inertia = inertia_of(space, labels)
    return variance_ratio(inertia.between, inertia.within, space.n, int(labels.max()) + 1)


WELL_FORMED = form_clause("calinski_harabasz", "The answer is one finite number.")
VALUE = Clause(
    "calinski_harabasz.value",
    "For n points in k clusters, the index is between / (k − 1), divided by within / (n − k). It has no "
    "value when the within-cluster inertia is 0.",
    "indice de Calinski-Harabasz",
    SOURCE,
)
PRECISION = precision_clause("calinski_harabasz")


@requires(WELL_FORMED)
def check_calinski_harabasz(
    value: Any, points: ArrayLike, labels: Any, *, conventions: Conventions | None = None
) -> Verdict:
    """Is this the Calinski–Harabasz index of the partition?

    >>> print(check_calinski_harabasz(3.2, points=[0, 2, 6, 12], labels=[0, 0, 1, 1]).witness)
    with between = 16, within = 5, n = 4 and k = 2, the index should be 6.4, not 3.2
    """
    space, declared = Space(points), validated(conventions)
    clusters = given("labels", read_partition, labels, space.n)
    n, k = space.n, int(clusters.max()) + 1
    if not 1 < k < n:
        raise InputError(
            f"the Calinski–Harabasz index needs from 2 to n − 1 clusters, but n is {n} and k is {k}"
        )
    within, between, total = inertia_of(space, clusters)
    if within == 0:
        return VALUE.is_undecided("the within-cluster inertia is 0, so the index has no value")
    got, required = read_numbers(value).reshape(1), variance_ratio(between, within, n, k)

    def witness(_: int) -> Witness:
        return Witness(
            "with between = {between}, within = {within}, n = {n} and k = {k}, the index should be "
            "{required}, not {got}",
            between=between,
            within=within,
            n=n,
            k=k,
            required=required,
            got=got[0],
        )

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floor = inertia_floor(space, tolerance, total)
        most = variance_ratio(
            between + tolerance.margin(between, floor), within - tolerance.margin(within, floor), n, k
        )
        yield compare(VALUE, got, np.array([required]), most - required, witness, size=1 + required)

    return under_tolerance(clauses, tolerance_for(declared, space, got), PRECISION)
