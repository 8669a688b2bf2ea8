"""Looking for a better local minimum: restarts, and strong forms."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from .gravity import centroids
from .lloyd import Run, kmeans


def restarts(
    points: ArrayLike, k: int, runs: int = 5, seed: int = 0, weights: ArrayLike | None = None
) -> list[Run]:
    """Runs from random starts, the best first."""
    rng = np.random.default_rng(seed)
    return _best_first([kmeans(points, k=k, seed=rng, weights=weights) for _ in range(runs)])


def strong_forms(labelings: ArrayLike) -> list[int]:
    """Points share a form when they have the same label as each other in every run."""
    forms: dict[tuple[int, ...], int] = {}
    return [forms.setdefault(tuple(history), len(forms)) for history in np.transpose(labelings).tolist()]


def kmeans_from_strong_forms(
    points: ArrayLike, labelings: ArrayLike, k: int, weights: ArrayLike | None = None
) -> list[Run]:
    """Runs from each choice of k among the centers of the strong forms, the best first."""
    centers = centroids(points, strong_forms(labelings), weights)
    return _best_first(
        [kmeans(points, np.array(starts), weights=weights) for starts in combinations(centers, k)]
    )


def _best_first(runs: list[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: run.within)
