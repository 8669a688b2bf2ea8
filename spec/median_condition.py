"""The median condition (Suchanek, “Condition médiane”), and a search for clusters that break it.

Merging two close clusters must not bring them closer to a third. Then no merge is lower than the one
before it: the dendrogram has no inversion.
"""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .class_dissimilarity import class_length
from .core.arrays import Integers
from .core.errors import InputError
from .core.method import Triangle
from .core.space import Space
from .core.tolerance import FLOAT64
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .errata import E5
from .methods import METHODS, method_for

MEDIAN_CONDITION = Clause(
    "linkage.median-condition",
    "If D(A,B) ≤ m = min(D(A,C), D(B,C)), then D(A∪B,C) ≥ m: a merge brings no cluster closer.",
    "condition médiane, inversion",
    suchanek("Condition médiane"),
    erratum=E5,
)

Trial = tuple[Space, Integers, Integers, Integers]


def check_median_condition(
    dissimilarity: str | Callable[..., float],
    points: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    *,
    trials: int = 3000,
    seed: int = 0,
) -> Verdict:
    """Look for three clusters that break the condition, among these points or in small clouds.

    `dissimilarity` is a method's name, a function of two arrays of points, or a function that names
    `points`, `a` and `b` as an engine's does. A pass is no proof: `cases` counts the triples that held.

    >>> print(check_median_condition("centroid", [(0, 0), (10, 0), (5, 9)]).witness)
    A = {(0, 0)} and B = {(10, 0)} are at 10, and at least 10.2956 from C = {(5, 9)}, but A∪B is at 9
    """
    rng = np.random.default_rng(seed)
    triples = (
        _small_clouds(rng, trials)
        if points is None
        else _triples(Space(points, weights=weights), rng, trials)
    )
    held = 0
    for space, a, b, c in islice(triples, trials):
        ab, ac, bc, merged = _measure(dissimilarity, space, a, b, c)
        least = min(ac, bc)
        if ab > least:
            continue
        if FLOAT64.exceeds(least, merged, FLOAT64.margin(max(ac, bc))):
            verdict = MEDIAN_CONDITION.fails(
                "A = {a} and B = {b} are at {ab}, and at least {least} from C = {c}, but A∪B is at {merged}",
                a=_listed(space, a),
                b=_listed(space, b),
                c=_listed(space, c),
                ab=ab,
                least=least,
                merged=merged,
                points=space.data,
                classes=(Group(a), Group(b), Group(c)),
            )
            return replace(verdict, cases=held + 1)
        held += 1
    if not held:
        return MEDIAN_CONDITION.is_undecided("no three clusters met the premise")
    return replace(MEDIAN_CONDITION.holds(), cases=held)


def _measure(dissimilarity: Any, space: Space, a: Integers, b: Integers, c: Integers) -> list[float]:
    """D(A,B), D(A,C), D(B,C) and D(A∪B,C)."""
    pairs = [(a, b), (a, c), (b, c), (np.concatenate([a, b]), c)]
    if isinstance(dissimilarity, str):
        method = method_for(dissimilarity, space)
        if not method.uses_history:
            return [class_length(space, method, *pair) for pair in pairs]
        # Some history gave A, B and C their dissimilarities; the method's own rule gives the merged one.
        start = METHODS["centroid" if method.uses_centers else "average"]
        ab, ac, bc = (class_length(space, start, *pair) for pair in pairs[:3])
        return [ab, ac, bc, method.update(Triangle(ac, bc, ab, 1, 1, 1))]
    values = np.array([_call(dissimilarity, space, *pair) for pair in pairs], dtype=float)
    if values.size != len(pairs) or not np.isfinite(values).all():
        raise InputError(f"the cluster dissimilarity is not finite on the points {space.data.tolist()}")
    return values.ravel().tolist()


def _call(function: Callable[..., float], space: Space, a: Integers, b: Integers) -> float:
    named = inspect.signature(function).parameters
    if not {"a", "b"} <= named.keys() or not {"points", "dissimilarity"} & named.keys():
        return function(space.data[a], space.data[b])
    data = {"points": space.data.copy()} if "points" in named else {"dissimilarity": space.table.copy()}
    weights = {"weights": space.weights.copy()} if "weights" in named else {}
    return function(**data, **weights, a=a.tolist(), b=b.tolist())


def _triples(space: Space, rng: np.random.Generator, trials: int) -> Iterator[Trial]:
    """Every three disjoint clusters if they are few; else random ones of a few points."""
    if 4**space.n <= 2 * trials:
        for roles in sorted(product(range(4), repeat=space.n), key=lambda roles: -roles.count(3)):
            if {0, 1, 2} <= set(roles) and roles.index(0) < roles.index(1):
                yield _cast(space, np.arange(space.n), np.array(roles))
        return
    while True:
        size = int(rng.integers(3, min(space.n, 8) + 1))
        yield _cast(space, rng.choice(space.n, size, replace=False), _roles(rng, size))


def _small_clouds(rng: np.random.Generator, trials: int) -> Iterator[Trial]:
    """Whole coordinates and the fewest points first, so that a witness is easy to check."""
    for trial in range(trials):
        n = 3 + 5 * trial // trials
        points = rng.integers(0, rng.choice([4, 11, 40]), (n, rng.integers(1, 4)))
        yield _cast(Space(points), np.arange(n), _roles(rng, n))


def _roles(rng: np.random.Generator, n: int) -> Integers:
    return np.concatenate([np.arange(3), rng.integers(0, 3, n - 3)])


def _cast(space: Space, chosen: Integers, roles: Integers) -> Trial:
    return space, chosen[roles == 0], chosen[roles == 1], chosen[roles == 2]


def _listed(space: Space, members: Integers) -> str:
    points = (", ".join(f"{x:.15g}" for x in point) for point in space.data[members])
    return "{" + ", ".join(f"({point})" for point in points) + "}"
