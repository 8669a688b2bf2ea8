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
            return space.between(a, b).min()
        case "complete":
            return space.between(a, b).max()
        case "average":
            return float(_shares(space, a) @ space.between(a, b) @ _shares(space, b))
        case "centroid" | "ward":
            return _center_distance(space, a, b) * method.stretch(_mass(space, a), _mass(space, b))
    raise InputError(f"{method.name} linkage depends on the order of the merges, not on two clusters alone")


def _center_distance(space: Space, a: Integers, b: Integers) -> float:
    both, signed = np.concatenate([a, b]), np.concatenate([_shares(space, a), -_shares(space, b)])
    if space.has_points:
        return float(norms(signed @ (space.data[both] - space.data[a[0]])))
    # Without coordinates, the squared distances still tell how far apart the centers are.
    return math.sqrt(max(0.0, -signed @ space.between(both, both) ** 2 @ signed / 2))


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
    if not (len(left) and len(right) and len(set(both) & set(range(space.n))) == len(both)):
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
    both = np.concatenate([a, b])
    floor = 2 * method.cluster_floor(tolerance, space.floors(tolerance)[both].max(), len(both))
    if method.uses_centers:
        # Huygens' theorem gives the square by a subtraction, which rounds like the clusters' own spread.
        blur = 8 * len(both) * tolerance.unit * space.between(both, both).max() ** 2
        gap = _center_distance(space, a, b)
        floor += gap - math.sqrt(gap**2 - blur) if gap**2 > blur else math.sqrt(blur)
    return method.margin(
        tolerance, class_length(space, method, a, b), floor, _mass(space, a), _mass(space, b)
    )
