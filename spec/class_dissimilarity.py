"""The dissimilarity between two clusters, straight from its definition.

See Suchanek, from “Méthode du lien simple” to “Méthode de Ward”.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, given, read_indices, read_numbers, requires
from .core.arrays import Floats, Integers, norms
from .core.conventions import Conventions, Scale, tolerance_for, validated
from .core.errors import InputError
from .core.method import Method
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.tree_margins import center_gap_floor
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .errata import E4
from .methods import method_for

WELL_FORMED = form_clause("class_dissimilarity", "The answer is one finite number.")
VALUE = Clause(
    "class_dissimilarity.value",
    "Across the two clusters, single linkage takes the least d, complete the largest, and average the "
    "weighted mean. Centroid takes ‖g(A) − g(B)‖, and Ward Δ = P(A)P(B)/(P(A)+P(B)) · ‖g(A) − g(B)‖².",
    "lien simple, diamètre, lien moyen, Ward",
    suchanek("Dissimilarité de clusters"),
    erratum=E4,
)
PRECISION = precision_clause("class_dissimilarity")


def class_length(space: Space, method: Method, a: Integers, b: Integers) -> float:
    """D(A,B), as a length. Ward's is √(2nΔ)."""
    match method.name:
        case "single":
            return min(table.min() for _, table in space.blocks(a, b))
        case "complete":
            return max(table.max() for _, table in space.blocks(a, b))
        case "average":
            return _mean_across(space, a, b)
        case "centroid" | "ward":
            return _center_distance(space, a, b) * method.stretch(_mass(space, a), _mass(space, b))
    raise InputError(f"{method.name} linkage depends on the order of the merges, not on two clusters alone")


def _mean_across(space: Space, a: Integers, b: Integers, power: int = 1) -> float:
    """The weighted mean of d, or of d², over the pairs with one point in each cluster."""
    shares_a, shares_b = _shares(space, a), _shares(space, b)
    return math.fsum(shares_a[rows] @ table**power @ shares_b for rows, table in space.blocks(a, b))


def _center_distance(space: Space, a: Integers, b: Integers) -> float:
    """‖g(A) − g(B)‖. Without coordinates, Huygens' theorem gives it from the squared distances."""
    if space.has_points:
        origin = space.data[a[0]]
        center_a, center_b = (_shares(space, each) @ (space.data[each] - origin) for each in (a, b))
        return float(norms(center_a - center_b))
    return math.sqrt(max(0.0, _mean_across(space, a, b, 2) - _variance(space, a) - _variance(space, b)))


def _variance(space: Space, members: Integers) -> float:
    """The weighted mean of the squared distances to the cluster's center."""
    if not space.has_points:
        return _mean_across(space, members, members, 2) / 2
    shares, points = _shares(space, members), space.data[members] - space.data[members[0]]
    return float(shares @ norms(points - shares @ points) ** 2)


def _shares(space: Space, members: Integers) -> Floats:
    return space.weights[members] / space.weights[members].sum()


def _mass(space: Space, members: Integers) -> float:
    return space.n * space.weights[members].sum()


@requires(WELL_FORMED)
def check_class_dissimilarity(
    value: Any,
    a: Sequence[int],
    b: Sequence[int],
    method: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Is this the dissimilarity between the clusters a and b?"""
    space, declared = Space(points, dissimilarity, metric, weights), validated(conventions)
    linkage = method_for(method, space)
    left, right = given("a", read_indices, a, None), given("b", read_indices, b, None)
    both = np.concatenate([left, right])
    if not (len(left) and len(right) and len(np.intersect1d(both, np.arange(space.n))) == len(both)):
        raise InputError(f"a and b must be disjoint, non-empty lists of indices below {space.n}")
    got = read_numbers(value).item()
    return under_tolerance(
        lambda tolerance: [
            is_class_dissimilarity(VALUE, got, space, linkage, left, right, tolerance, declared)
        ],
        tolerance_for(declared, space, np.array([got])),
        PRECISION,
    )


def is_class_dissimilarity(
    clause: Clause,
    got: float,
    space: Space,
    method: Method,
    a: Integers,
    b: Integers,
    tolerance: Tolerance,
    conventions: Conventions,
) -> Verdict:
    """Is this D(A,B), on one of the scales in which it may be written?"""
    length, margin = class_length(space, method, a, b), class_margin(space, method, a, b, tolerance)

    def on_scale(scale: Scale) -> Verdict:
        least, required, most = (scale(np.array([length + x]), space.n)[0] for x in (-margin, 0, margin))
        if least <= got <= most:
            return clause.holds()
        return clause.fails(
            "the dissimilarity of {a} and {b} is given as {got}, but it should be {required}",
            wrong=(Group(a), Group(b)),
            required=required,
            got=got,
        )

    return method.under_some_scale(space, conventions, on_scale, running=False)


def class_margin(space: Space, method: Method, a: Integers, b: Integers, tolerance: Tolerance) -> float:
    """How far rounding may move D(A,B)."""
    floor = space.floors(tolerance)[np.concatenate([a, b])].max()
    floors = 2 * floor
    if method.uses_centers:
        gap = _center_distance(space, a, b)
        mean_square = gap**2 + _variance(space, a) + _variance(space, b)
        floors = center_gap_floor(gap, mean_square, floor, len(a) + len(b), tolerance)
    return method.margin(
        tolerance, class_length(space, method, a, b), floors, _mass(space, a), _mass(space, b)
    )
