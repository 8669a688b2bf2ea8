"""Relations on n points (Suchanek, “Relation binaire” and the headings after it).

A relation is an n×n table of booleans: R[x, y] says that x is related to y.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.arrays import Booleans, first
from .core.errors import InputError
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group, Point
from .errata import E8

REFLEXIVE = Clause(
    "relation.reflexive",
    "Every point is related to itself.",
    "relation réflexive",
    suchanek("Relation réflexive"),
)
IRREFLEXIVE = Clause(
    "relation.irreflexive",
    "No point is related to itself.",
    "relation irréflexive",
    suchanek("Relation antiréflexive"),
)
SYMMETRIC = Clause(
    "relation.symmetric", "If x R y, then y R x.", "relation symétrique", suchanek("Relation symétrique")
)
ANTISYMMETRIC = Clause(
    "relation.antisymmetric",
    "If x R y and y R x, then x = y.",
    "relation antisymétrique",
    suchanek("Relation antisymétrique"),
    erratum=E8,
)
TRANSITIVE = Clause(
    "relation.transitive",
    "If x R y and y R z, then x R z.",
    "relation transitive",
    suchanek("Relation transitive"),
)
TOTAL = Clause(
    "relation.total", "For all x and y, x R y or y R x.", "relation totale", suchanek("Relation totale")
)


def check_reflexive(relation: ArrayLike) -> Verdict:
    return _none_of(~_read(relation).diagonal(), REFLEXIVE, "{point} is not related to itself")


def check_irreflexive(relation: ArrayLike) -> Verdict:
    return _none_of(_read(relation).diagonal(), IRREFLEXIVE, "{point} is related to itself")


def check_symmetric(relation: ArrayLike) -> Verdict:
    related = _read(relation)
    return _none_of(related & ~related.T, SYMMETRIC, "{a} is related to {b}, but not {b} to {a}")


def check_antisymmetric(relation: ArrayLike) -> Verdict:
    related = _read(relation)
    return _none_of(np.triu(related & related.T, 1), ANTISYMMETRIC, "{a} and {b} are related both ways")


def check_transitive(relation: ArrayLike) -> Verdict:
    related = _read(relation)
    steps = related.astype(np.float32)  # NumPy multiplies numbers much faster than booleans
    if at := first((steps @ steps > 0) & ~related):
        x, z = at
        y = (related[x] & related[:, z]).argmax()
        return TRANSITIVE.fails(
            "{a} is related to {b} and {b} to {z}, but not {a} to {z}", wrong=(x, y), z=Point(z)
        )
    return TRANSITIVE.holds()


def check_total(relation: ArrayLike) -> Verdict:
    related = _read(relation)
    return _none_of(~(related | related.T), TOTAL, "{a} and {b} are related neither way")


def check_order(relation: ArrayLike) -> Verdict:
    """The course asks no reflexivity of an order, so both < and ≤ are orders."""
    return Verdict.of([check_antisymmetric(relation), check_transitive(relation)])


def check_preorder(relation: ArrayLike) -> Verdict:
    return Verdict.of([check_reflexive(relation), check_transitive(relation)])


def check_equivalence(relation: ArrayLike) -> Verdict:
    return Verdict.of([check_preorder(relation), check_symmetric(relation)])


def lexical_order(tuples: Sequence[Sequence[Any]]) -> Booleans:
    """x ≤ y when they are equal, or x is the lesser at the first place where they differ."""
    return np.array([[tuple(x) <= tuple(y) for y in tuples] for x in tuples])


def equivalence_classes(relation: ArrayLike) -> list[Group]:
    """The classes of an equivalence, which form a partition."""
    if not (verdict := check_equivalence(relation)):
        raise InputError(f"not an equivalence: {verdict}")
    return sorted({Group(np.flatnonzero(row)) for row in _read(relation)})


def equivalence_of(labels: ArrayLike) -> Booleans:
    """The relation "is in the same cluster as"."""
    return np.equal.outer(labels, labels)


def _none_of(offending: Booleans, clause: Clause, template: str) -> Verdict:
    if at := first(offending):
        return clause.fails(template, point=at[0], wrong=at if len(at) == 2 else None)
    return clause.holds()


def _read(relation: ArrayLike) -> Booleans:
    related = np.asarray(relation, dtype=bool)
    if related.ndim != 2 or len(related) != len(related.T):
        raise InputError(f"a relation is a square table, but this has shape {related.shape}")
    return related
