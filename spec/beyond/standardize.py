"""Standardizing: put every column on one scale, so that none weighs more in the distances."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.answers import form_clause, is_flat, read_numbers, requires
from ..core.arrays import Floats
from ..core.conventions import Convention, Conventions, tolerance_for, under_some, validated
from ..core.errors import InputError, suggestion
from ..core.space import Space
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict
from ..core.witness import Witness
from .margins import compare, scaling_margins

SOURCE = "G. W. Milligan and M. C. Cooper, A study of standardization of variables in cluster analysis (1988)"
SCALINGS = ("z-score", "min-max")


def standardized(points: Floats, scaling: str, divisor: str = "n") -> Floats:
    """Each column, less its origin, over its scale. A constant column becomes 0."""
    shifted = points - points.min(axis=0)
    if scaling == "min-max":
        scales = shifted.max(axis=0)
    elif scaling == "z-score":
        shifted -= shifted.mean(axis=0)
        count = len(points) if divisor == "n" else max(1, len(points) - 1)
        scales = np.sqrt((shifted**2).sum(axis=0) / count)
    else:
        raise InputError(f"unknown scaling {scaling!r}: {suggestion(scaling, SCALINGS)}")
    return shifted / np.where(scales > 0, scales, 1)


DIVISOR = Convention("deviation_divisor", "What a z-score's sum of squares is divided by", ("n", "n-1"))

WELL_FORMED = form_clause(
    "standardize", "The answer has the shape of the points. Outside constant columns, its numbers are finite."
)
VALUE = Clause(
    "standardize.value",
    "In each column, z-score gives (x − mean) / standard deviation, and min-max gives (x − min) / (max − "
    "min). A constant column may become anything.",
    "centrage et réduction",
    SOURCE,
)
PRECISION = precision_clause("standardize")


@requires(WELL_FORMED)
def check_standardize(
    table: Any, points: ArrayLike, scaling: str = "z-score", *, conventions: Conventions | None = None
) -> Verdict:
    """Is each column on the scale that was asked for?

    >>> check_standardize([0, 0.5, 2], points=[2, 3, 4], scaling="min-max")
    standardize.value fails: in column 1 of 1, point 2 has the value 4, which should become 1, not 2
    """
    space, declared = Space(points), validated(conventions)
    standardized(space.data[:1], scaling)  # refuses an unknown scaling before the answer is read
    got = read_scaled(table, space.data)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        def with_divisor(divisor: str) -> Verdict:
            return _values(got, space.data, standardized(space.data, scaling, divisor), tolerance)

        yield under_some(DIVISOR.name, declared, with_divisor) if scaling == "z-score" else with_divisor("n")

    return under_tolerance(clauses, tolerance_for(declared, space, got), PRECISION)


def read_scaled(answer: Any, points: Floats) -> Floats:
    """Whatever stands in a constant column is read as 0. On a line, a flat list will do."""
    is_constant = np.ptp(points, axis=0) == 0
    shape = (len(points),) if len(is_constant) == 1 and is_flat(answer) else points.shape
    return np.where(is_constant, 0.0, read_numbers(answer, *shape, free=is_constant).reshape(points.shape))


def _values(got: Floats, points: Floats, required: Floats, tolerance: Tolerance) -> Verdict:
    def witness(x: int, column: int) -> Witness:
        return Witness(
            "in column {rank} of {count}, point {point} has the value {value}, which should become "
            "{required}, not {got}",
            rank=column + 1,
            count=points.shape[1],
            point=x,
            value=points[x, column],
            required=required[x, column],
            got=got[x, column],
        )

    return compare(VALUE, got, required, scaling_margins(points, required, tolerance), witness)
