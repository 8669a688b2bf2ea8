"""`KMeans`, `MiniBatchKMeans` and `BisectingKMeans`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from .estimator import Claim, Estimator, flat, parameters_of


class KMeans(Estimator):
    SIGNS = ("n_clusters", "max_iter")
    OTHERS = ("init", "n_init", "tol", "algorithm")
    FITTED = ("cluster_centers_", "labels_")
    takes_weights = True

    def promises(self) -> dict[str, Any]:
        return {
            "first_label": 0,
            "inertia": "sum",
            "with_weights": {"inertia": "mean"},  # a sum weighted by weights that add up to 1
            **self._stopping(),
        }

    def _stopping(self) -> dict[str, Any]:
        limits = {
            "relative_threshold": self.parameters.get("tol"),
            "max_iterations": self.parameters["max_iter"],
        }
        return {name: limit for name, limit in limits.items() if limit}

    def kmeans(self, points: Any, k: int, seed: int = 0, weights: Any = None) -> Any:
        """Starts that were given for one cloud suit no other, so the class's default stands in."""
        source = self.parameters if self._given_starts() is None else parameters_of(self._class)
        return _answer(
            self._fitted(points, weights, n_clusters=k, init=source.get("init"), random_state=seed)
        )

    def claims(self, points: Any, weights: Any) -> Iterator[Claim]:
        starts = self._given_starts()
        arguments = {
            "points": points,
            "weights": weights,
            "k": self.parameters["n_clusters"],
            "centers": starts,
        }
        centers, labels, inertia = _answer(self.model)
        if inertia is not None and weights is not None:
            inertia = inertia * len(points) / np.sum(weights)  # as if the weights averaged 1
        conventions = {"first_label": 0, "inertia": "sum", **self._stopping_when_fitted()}
        yield Claim("kmeans", (centers, labels, inertia), arguments, conventions)

    def _stopping_when_fitted(self) -> dict[str, Any]:
        """`n_iter_` tells whether the cap was reached."""
        stopping, count = self._stopping(), getattr(self.model, "n_iter_", None)
        if count is None or "max_iterations" not in stopping:
            return stopping
        if count < stopping["max_iterations"]:
            del stopping["max_iterations"]
        elif self._given_starts() is None:
            # From unknown starts, a run that is cut short promises no more than mini-batch does.
            return {"kmeans_algorithm": "mini-batch"}
        return stopping

    def _given_starts(self) -> Any:
        init: Any = self.parameters.get("init")
        return init if np.ndim(init) == 2 else None


class MiniBatch(KMeans):
    SIGNS = ("n_clusters", "max_iter", "batch_size")
    OTHERS = (*KMeans.OTHERS, "max_no_improvement", "init_size", "reassignment_ratio")
    FIXED = {"compute_labels": True}

    def _stopping(self) -> dict[str, Any]:
        return {"kmeans_algorithm": "mini-batch"}


class Bisecting(KMeans):
    SIGNS = ("n_clusters", "max_iter", "bisecting_strategy")

    def _stopping(self) -> dict[str, Any]:
        # scikit-learn documents this tol as relative, but compares it with the squared moves as it is.
        absolute = float(np.sqrt(self.parameters.get("tol") or 0))
        return {"kmeans_algorithm": "bisecting", "stopping_threshold": absolute, **super()._stopping()}


def _answer(model: Any) -> Any:
    return model.cluster_centers_, flat(model.labels_), getattr(model, "inertia_", None)
