"""Lance and Williams' rules: D(A∪B, C) from D(A,C), D(B,C), D(A,B) and the masses a, b, c."""

from typing import Any

import numpy as np

METHODS = ("single", "complete", "average", "weighted", "ward", "centroid", "median")
ON_SQUARES = ("ward", "centroid", "median")
MAY_INVERT = ("centroid", "median")


def update(method: str, ac: Any, bc: Any, ab: Any, a: Any, b: Any, c: Any) -> Any:
    if method == "single":
        return np.minimum(ac, bc)
    if method == "complete":
        return np.maximum(ac, bc)
    if method == "average":
        share_a, share_b = a / (a + b), b / (a + b)
        return share_a * ac + share_b * bc
    if method == "weighted":
        return (ac + bc) / 2
    if method == "ward":
        return ((a + c) * ac + (b + c) * bc - c * ab) / (a + b + c)
    if method == "centroid":
        return (a * ac + b * bc - a * b / (a + b) * ab) / (a + b)
    return (ac + bc) / 2 - ab / 4


def ward_factor(a: Any, b: Any) -> Any:
    """What turns the squared distance between two centers into 2nΔ."""
    return 2 * a * b / (a + b)
