"""Lance and Williams' rules: D(A∪B, C) from D(A,C), D(B,C), D(A,B) and the masses a, b, c."""

from collections.abc import Callable
from typing import Any

import numpy as np

Update = Callable[[Any, Any, Any, Any, Any, Any], Any]

UPDATES: dict[str, Update] = {
    "single": lambda ac, bc, ab, a, b, c: np.minimum(ac, bc),
    "complete": lambda ac, bc, ab, a, b, c: np.maximum(ac, bc),
    "average": lambda ac, bc, ab, a, b, c: a / (a + b) * ac + b / (a + b) * bc,
    "weighted": lambda ac, bc, ab, a, b, c: (ac + bc) / 2,
    "ward": lambda ac, bc, ab, a, b, c: ((a + c) * ac + (b + c) * bc - c * ab) / (a + b + c),
    "centroid": lambda ac, bc, ab, a, b, c: (a * ac + b * bc - a * b / (a + b) * ab) / (a + b),
    "median": lambda ac, bc, ab, a, b, c: (ac + bc) / 2 - ab / 4,
}
ON_SQUARES = ("ward", "centroid", "median")
MAY_INVERT = ("centroid", "median")


def ward_factor(a: Any, b: Any) -> Any:
    """What turns the squared distance between two centers into 2nΔ."""
    return 2 * a * b / (a + b)
