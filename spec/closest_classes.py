"""One step of the direct method: among the current clusters, find two at least dissimilarity."""

import reprlib
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .class_dissimilarity import class_length, class_margin, is_class_dissimilarity
from .core.answers import Malformed, form_clause, given, read_numbers, read_partition, read_parts, requires
from .core.arrays import Integers
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import InputError
from .core.members import as_labels
from .core.method import Method
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .errata import E4
from .fast import tuning
from .fast.closest_clusters import scan_closest_pair
from .methods import method_for

Pair = tuple[Integers, Integers]


class Chosen(NamedTuple):
    a: Any
    b: Any
    value: float | None = None


def closest_pair(space: Space, method: Method, clusters: list[Integers]) -> Pair:
    if len(clusters) ** 3 > tuning.SMALL:
        return scan_closest_pair(space, method, clusters)
    return min(combinations(clusters, 2), key=lambda pair: class_length(space, method, *pair))


WELL_FORMED = form_clause(
    "closest_classes", "The answer is the labels (a, b) of two different clusters, and optionally one number."
)
CLOSEST = Clause(
    "closest_classes.closest-pair",
    "No two clusters have a smaller dissimilarity than a and b. Under a tie, any such pair will do.",
    "méthode directe",
    suchanek("Méthode directe"),
    erratum=E4,
)
VALUE = Clause(
    "closest_classes.value",
    "The number, if there is one, is the dissimilarity of a and b.",
    "indice d'agrégation",
    suchanek("Méthode fondée sur un critère d'agrégation"),
    erratum=E4,
)
PRECISION = precision_clause("closest_classes")


@requires(WELL_FORMED)
def check_closest_classes(
    answer: Any,
    labels: Any,
    method: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Could the direct method merge the clusters (a, b) next? Their dissimilarity may follow.

    >>> check_closest_classes((0, 1), labels=[0, 0, 1, 2], method="single", points=[0, 1, 4, 6])
    closest_classes.closest-pair fails: {0, 1} and {2} are at 3, but {2} and {3} are closer, at 2
    """
    space, declared = Space(points, dissimilarity, metric, weights), validated(conventions)
    linkage, labels = method_for(method, space), given("labels", as_labels, labels, space.n)
    numbered = given("labels", read_partition, labels, space.n)
    if numbered.max() == 0:
        raise InputError("there must be at least two clusters")
    if linkage.uses_history:
        raise InputError(f"{method} linkage depends on the order of the merges, not on the clusters alone")
    clusters = np.split(np.argsort(numbered, kind="stable"), np.bincount(numbered).cumsum()[:-1])
    names = np.asarray(labels, dtype=object).ravel()[[members[0] for members in clusters]].tolist()
    a, b, value = read_chosen(answer, names)
    chosen = clusters[names.index(a)], clusters[names.index(b)]
    best = closest_pair(space, linkage, clusters)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield _closest(space, linkage, chosen, best, tolerance)
        if value is not None:
            yield is_class_dissimilarity(VALUE, value, space, linkage, *chosen, tolerance, declared)

    return under_tolerance(clauses, tolerance_for(declared, space, np.array([value or 0.0])), PRECISION)


def read_chosen(answer: Any, names: Sequence[Any]) -> Chosen:
    """(a, b), (a, b, value) or ((a, b), value)."""
    a, b, value = Chosen(*read_parts(answer, "(a, b)", 2, 3))
    if value is None and isinstance(a, list | tuple | np.ndarray):
        value, (a, b) = b, read_parts(a, "(a, b)", 2)
    for label in a, b:
        if not np.isscalar(label) or label not in names:
            raise Malformed("{label} is not the label of a cluster", label=reprlib.repr(label))
    if a == b:
        raise Malformed("the cluster {label} is paired with itself", label=a)
    return Chosen(a, b, None if value is None else read_numbers(value).item())


def _closest(space: Space, method: Method, chosen: Pair, best: Pair, tolerance: Tolerance) -> Verdict:
    length, least = class_length(space, method, *chosen), class_length(space, method, *best)
    margins = (class_margin(space, method, *pair, tolerance) for pair in (chosen, best))
    if length <= least or length - least <= sum(margins):
        return CLOSEST.holds()
    return CLOSEST.fails(
        "{a} and {b} are at {length}, but {c} and {d} are closer, at {better_length}",
        wrong=(Group(chosen[0]), Group(chosen[1])),
        better=(Group(best[0]), Group(best[1])),
        length=length,
        better_length=least,
    )
