"""The silhouette: is a point nearer to its own cluster than to any other?"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.answers import form_clause, given, is_flat, read_numbers, read_partition, requires
from ..core.arrays import Floats, Integers
from ..core.conventions import Conventions, tolerance_for, validated
from ..core.errors import InputError
from ..core.metric import MetricLike
from ..core.space import Space
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict
from ..core.witness import Witness
from ..fast import tuning
from ..fast.mean_distances import scan_mean_distances
from .margins import compare, silhouette_margins

SOURCE = (
    "P. J. Rousseeuw, Silhouettes: a graphical aid to the interpretation and validation of cluster analysis "
    "(1987)"
)


def mean_distances(space: Space, labels: Integers) -> tuple[Floats, Floats]:
    """For each point: a, to the other points of its cluster, and b, to the nearest other cluster."""
    if space.n > tuning.SMALL:
        return scan_mean_distances(space, labels)
    a, b = np.zeros(space.n), np.full(space.n, np.inf)
    for label in range(labels.max() + 1):
        inside = labels == label
        sums, size = space.table[:, inside].sum(axis=1), inside.sum()
        a[inside] = sums[inside] / max(1, size - 1)
        b[~inside] = np.minimum(b[~inside], sums[~inside] / size)
    return a, b


def widths(a: Floats, b: Floats, labels: Integers) -> Floats:
    """(b − a) / max(a, b). It is 0 for a point alone in its cluster, and when a = b."""
    is_alone = np.bincount(labels)[labels] == 1
    return np.divide(b - a, np.maximum(a, b), out=np.zeros(len(a)), where=~is_alone & (a != b))


def silhouettes(space: Space, labels: Integers) -> Floats:
    """The silhouette of each point, for labels 0..k−1."""
    return widths(*mean_distances(space, labels), labels)


WELL_FORMED = form_clause("silhouette", "The answer is one finite number for each point, or their mean.")
VALUE = Clause(
    "silhouette.value",
    "A point's silhouette is (b − a) / max(a, b). Here a is its mean distance to the other points of its "
    "cluster, and b is the least of its mean distances to another cluster. It is 0 when a = b, and for a "
    "point that is alone in its cluster.",
    "silhouette",
    SOURCE,
)
PRECISION = precision_clause("silhouette")


@requires(WELL_FORMED)
def check_silhouette(
    values: Any,
    labels: Any,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Are these the silhouettes of the points, or is this their mean?

    >>> check_silhouette([0.875, 0.5, 0], labels=[0, 0, 1], points=[0, 1, 4])
    silhouette.value fails: point 0 has a = 1 and b = 4, so its silhouette should be 0.75, not 0.875
    """
    space, declared = Space(points, dissimilarity, metric), validated(conventions)
    clusters = given("labels", read_partition, labels, space.n)
    if clusters.max() == 0:
        raise InputError("the silhouette needs at least two clusters")
    got = np.atleast_1d(read_values(values, space.n))
    a, b = mean_distances(space, clusters)
    required, is_alone = widths(a, b, clusters), np.bincount(clusters)[clusters] == 1

    def about_point(x: int) -> Witness:
        fields = {"point": x, "got": got[x], "required": required[x]}
        if is_alone[x]:
            return Witness(
                "point {point} is alone in its cluster, so its silhouette should be 0, not {got}", **fields
            )
        return Witness(
            "point {point} has a = {own} and b = {other}, so its silhouette should be {required}, not {got}",
            own=a[x],
            other=b[x],
            **fields,
        )

    def about_mean(_: int) -> Witness:
        return Witness(
            "the mean silhouette should be {required}, not {got}", got=got[0], required=required.mean()
        )

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        margins = np.where(
            is_alone, tolerance.relative, silhouette_margins(space, np.maximum(a, b), tolerance)
        )
        if len(got) == space.n:
            yield compare(VALUE, got, required, margins, about_point)
        else:
            yield compare(VALUE, got, required.mean(keepdims=True), margins.mean(), about_mean)

    return under_tolerance(clauses, tolerance_for(declared, space, got), PRECISION)


def read_values(answer: Any, n: int) -> Any:
    """One for each point, or a single number."""
    return read_numbers(answer, n) if is_flat(answer) else read_numbers(answer)[()]
