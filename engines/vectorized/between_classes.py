"""The dissimilarity between two given classes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .objects import Objects, as_masses, squares
from .updates import ward_factor


def class_dissimilarity(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    method: str = "single",
    weights: ArrayLike | None = None,
    metric: str = "euclidean",
    *,
    a: Sequence[int],
    b: Sequence[int],
) -> float:
    objects = Objects(points, dissimilarity, metric)
    masses, left, right = as_masses(weights, objects.n), np.asarray(a), np.asarray(b)
    mass_a, mass_b = masses[left].sum(), masses[right].sum()
    shares_a, shares_b = masses[left] / mass_a, masses[right] / mass_b
    match method:
        case "single":
            return float(objects.between(left, right).min())
        case "complete":
            return float(objects.between(left, right).max())
        case "average":
            return float(shares_a @ objects.between(left, right) @ shares_b)
        case "centroid" | "ward":
            both, signed = np.concatenate([left, right]), np.concatenate([shares_a, -shares_b])
            if objects.has_points:
                square = squares(signed @ (objects.data[both] - objects.data[left[0]]))
            else:  # Huygens' theorem, for want of coordinates
                square = max(0.0, -signed @ objects.between(both, both) ** 2 @ signed / 2)
            return float(np.sqrt(square * (ward_factor(mass_a, mass_b) if method == "ward" else 1)))
    raise NotImplementedError(f"{method} linkage is not defined by two classes alone")
