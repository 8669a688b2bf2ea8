"""The inputs of a diagnosis. They are the same under every seed, so that what is said of an engine is too."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from ...spec.core.arrays import Floats
from ..cases import Case, families
from ..cases.arguments import Length
from ..cases.case import SMALL
from ..cases.suite import drawn
from ..operations import Operation

SEED = 2**32  # which no run is likely to be given
SIZES = (3, 4, 5, 6, 7, 8, 9, 10)
COLUMNS = (2, 1, 3, 2, 5)
UNUSUAL = (families.grid, families.duplicates, families.tiny, families.huge, families.offset)
LARGEST_ORDINARY = 200  # points


@cache
def fresh_cases(operation: Operation, method: str | None) -> list[Case]:
    """Ordinary ones, the smallest first, then a few of each unusual kind."""
    if not operation.cases.rounds:
        aimed = operation.cases.aimed(operation, SEED, 1)
        return [case for case in aimed if case.method == method and case.size <= operation.largest_small]
    unusual = [
        drawn(operation, method, f"fresh-{family.__name__}-{n}", SEED, family, n)
        for family in UNUSUAL
        for n in (3, 5, 8)
    ]
    return [*ordinary_cases(operation, method, "fresh"), *unusual]


def ordinary_cases(operation: Operation, method: str | None, name: str) -> Iterator[Case]:
    """Those of two names have the same shapes, in the same order."""
    takes_points = "points" in operation.names or "dissimilarity" not in operation.names
    for n in SIZES:
        for index, columns in enumerate(COLUMNS):
            family = _cloud(columns) if takes_points else families.real_table
            yield drawn(operation, method, f"{name}-{n}-{index}", SEED, family, n)


def _cloud(columns: int) -> families.Family:
    return lambda rng, n: 3 * rng.normal(size=(n, columns))


def is_ordinary(case: Case) -> bool:
    """Nothing in it invites a second mistake, or leaves a choice."""
    is_extreme = case.is_tiny or case.is_huge or case.is_offset or case.size > LARGEST_ORDINARY
    is_flat = "points" in case.arguments and not np.ptp(case.arguments["points"], axis=0).all()
    return not (is_extreme or is_flat or case.has_duplicates or has_ties(case))


@lru_cache(maxsize=5000)
def has_ties(case: Case) -> bool:
    """Among many points, some distances are bound to look equal."""
    if case.space is None:
        return False
    ordered = np.sort(lengths_of(case))
    margin = 1e-9 if case.size <= SMALL else 1e-14
    return bool((np.diff(ordered) <= margin * ordered[..., 1:]).any())


def lengths_of(case: Case) -> Floats:
    """Those that an engine compares: among the points, or a row for each point to the other places given."""
    space, given = case.space, list(case.given())
    if space is None:
        return np.array([case.extent])
    places = [rows for each, rows in given if each.is_coordinates and each.name != "points"]
    if places:
        return space.metric.between(space.data[:, None], np.vstack(places))
    others = [value for each, value in given if isinstance(each, Length)]
    return np.append(space.table[np.triu_indices(case.size, 1)], others)
