"""The nearest input without some property. If the failure goes too, the property was its cause."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...spec.core.arrays import Floats
from ..cases import Case
from ..cases.edits import restricted, translated, with_columns, with_coordinates, with_lengths


def nearby(case: Case) -> Iterator[Case]:
    """Inputs like a failing one. If a supposed cause is not the true one, some of them fail without it."""
    order = np.random.default_rng(0).permutation(case.size)
    if "points" in case.arguments and case.arguments["points"].shape[1] > 1:
        yield with_columns(case, np.arange(1, case.arguments["points"].shape[1]))
    if case.size > 2:
        yield from (restricted(case, np.sort(kept)) for kept in (order[1:], order[:-1]))
    for argument, _ in case.given():
        yield from islice(argument.simpler(case), 1)
    yield restricted(case, order)


def jittered(case: Case) -> Case:
    rng, size = np.random.default_rng(0), 0.01 * (case.extent or 1.0)
    if "points" in case.arguments:
        return with_coordinates(case, lambda rows: rows + size * rng.uniform(-1, 1, rows.shape))
    if "dissimilarity" in case.arguments:
        noise = np.triu(rng.uniform(0.5, 1, (case.size, case.size)), 1)
        return case.having(dissimilarity=case.arguments["dissimilarity"] + size * (noise + noise.T))
    return with_lengths(case, lambda heights: heights + size)


def scaled(case: Case, magnitude: float) -> Case:
    """By a power of two, which changes no digit: only a constant in the engine can notice."""
    factor = 2.0 ** np.floor(np.log2(magnitude / case.magnitude))
    return with_lengths(case, lambda values: values * factor)


def sampled(case: Case, size: int, seed: int = 0) -> Case:
    case = restricted(case, np.random.default_rng(seed).choice(case.size, size, replace=False))
    for argument, _ in list(case.given()):
        case = next(argument.refitted(case), case)
    return case


def centered(case: Case) -> Case:
    return translated(case, -case.arguments["points"][0])


def all_positive(case: Case) -> Case:
    return translated(case, 2 * max(abs(rows).max() for each, rows in case.given() if each.is_coordinates))


def sorted_heights(case: Case) -> Case:
    return _with_heights(case, np.sort(case.arguments["merges"][:, 2]))


def ranked_heights(case: Case) -> Case:
    return _with_heights(case, np.arange(1.0, case.size))


def _with_heights(case: Case, heights: Floats) -> Case:
    merges = case.arguments["merges"]
    return case.having(merges=np.column_stack([merges[:, :2], heights, merges[:, 3]]))
