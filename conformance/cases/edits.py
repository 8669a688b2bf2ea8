"""The same case on fewer objects, at another scale, or in another place."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats, Integers
from .case import Case

COORDINATES = ("points", "centers")


def restricted(case: Case, kept: Integers) -> Case:
    """The case on some of its objects, in the order given."""
    place = {x: index for index, x in enumerate(kept.tolist())}
    restrict: dict[str, Callable[[Any], Any]] = {
        "points": lambda points: points[kept],
        "dissimilarity": lambda table: table[np.ix_(kept, kept)],
        "weights": lambda weights: weights[kept] / weights[kept].sum(),
        "labels": lambda labels: _renumbered(labels[kept]),
        "labelings": lambda runs: np.array([_renumbered(run[kept]) for run in runs]),
        "merges": lambda merges: _pruned(merges, place),
        **dict.fromkeys("ab", lambda members: [place[x] for x in members if x in place]),
    }
    return case.having(
        **{name: restrict[name](value) for name, value in case.arguments.items() if name in restrict}
    )


def _renumbered(labels: Integers) -> Integers:
    return np.unique(labels, return_inverse=True)[1]


def _pruned(merges: Floats, place: dict[int, int]) -> Floats:
    """The tree on the leaves kept: a merge that loses one side passes the other up."""
    becomes, sizes, rows = dict(place), [1] * len(place), []
    for node, (a, b, height, _) in enumerate(merges.tolist(), start=len(merges) + 1):
        sides = sorted(becomes[side] for side in (int(a), int(b)) if side in becomes)
        if len(sides) == 2:
            sizes.append(sizes[sides[0]] + sizes[sides[1]])
            rows.append((*sides, height, sizes[-1]))
        if sides:
            becomes[node] = len(sizes) - 1 if len(sides) == 2 else sides[0]
    return np.array(rows, dtype=float).reshape(-1, 4)


def with_lengths(case: Case, change: Callable[[Any], Any]) -> Case:
    """Apply one function to every coordinate, dissimilarity, height and radius."""
    arguments = case.arguments
    changed = {
        name: change(arguments[name]) + 0.0 for name in (*COORDINATES, "dissimilarity") if name in arguments
    }
    if "radius" in arguments:
        changed["radius"] = float(change(np.float64(arguments["radius"])))
    if "merges" in arguments:
        changed["merges"] = arguments["merges"].copy()
        changed["merges"][:, 2] = change(arguments["merges"][:, 2])
    return case.having(**changed)


def with_columns(case: Case, kept: Integers) -> Case:
    given = case.arguments
    return case.having(**{name: given[name][:, kept] for name in COORDINATES if name in given})


def translated(case: Case, shift: Any) -> Case:
    return case.having(
        **{name: case.arguments[name] + shift for name in COORDINATES if name in case.arguments}
    )
