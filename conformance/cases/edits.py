"""The same case on fewer points, at another scale, or in another place."""

from typing import Any

from ...spec.core.arrays import Integers
from .argument import Change
from .case import Case


def restricted(case: Case, kept: Integers) -> Case:
    """The case on some of its points, in the order given."""
    return case.having(**{each.name: each.restricted(value, kept) for each, value in case.given()})


def with_lengths(case: Case, change: Change) -> Case:
    """Apply one function to every coordinate, dissimilarity, height and radius."""
    return case.having(**{each.name: each.scaled(value, change) for each, value in case.given()})


def with_coordinates(case: Case, change: Change) -> Case:
    """Apply one function to the points, and to each other table of places among them."""
    return case.having(**{each.name: change(rows) for each, rows in case.given() if each.is_coordinates})


def with_columns(case: Case, kept: Integers) -> Case:
    return case.having(**{each.name: each.on_columns(value, kept) for each, value in case.given()})


def translated(case: Case, shift: Any) -> Case:
    return with_coordinates(case, lambda rows: rows + shift)
