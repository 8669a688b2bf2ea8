"""The nearest input without some property. If the failure goes too, the property was its cause."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...spec.arrays import Floats
from ..cases import Case
from ..cases.edits import COORDINATES, translated, with_lengths


def jittered(case: Case) -> Case:
    rng, size = np.random.default_rng(0), 0.01 * (case.extent or 1.0)
    if "merges" in case.arguments:
        return with_lengths(case, lambda heights: heights + size)
    if "points" in case.arguments:
        moved = {name: case.arguments[name] for name in COORDINATES if name in case.arguments}
        return case.having(**{name: x + size * rng.uniform(-1, 1, x.shape) for name, x in moved.items()})
    noise = np.triu(rng.uniform(0.5, 1, (case.size, case.size)), 1)
    return case.having(dissimilarity=case.arguments["dissimilarity"] + size * (noise + noise.T))


def scaled(case: Case, magnitude: float) -> Case:
    """By a power of two, which changes no digit: only a constant in the engine can notice."""
    factor = 2.0 ** np.floor(np.log2(magnitude / case.magnitude))
    return with_lengths(case, lambda values: values * factor)


def centered(case: Case) -> Case:
    return translated(case, -case.arguments["points"][0])


def with_heights(merges: Floats, change: Callable[[Floats], Any]) -> Floats:
    return np.column_stack([merges[:, :2], change(merges[:, 2]), merges[:, 3]])
