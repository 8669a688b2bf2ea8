"""`DBSCAN`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .estimator import Claim, OnDissimilarities, flat


class Dbscan(OnDissimilarities):
    SIGNS = ("eps", "min_samples")
    OTHERS = ("metric", "p", "algorithm", "leaf_size")
    FIXED = {"metric_params": None}

    def promises(self) -> dict[str, Any]:
        return {"radius_comparison": "<=", "counts_itself": True, **self._metrics()}

    def dbscan(
        self,
        radius: float,
        min_points: int,
        points: Any = None,
        dissimilarity: Any = None,
        metric: str = "euclidean",
    ) -> Any:
        return flat(
            self._fitted_on(points, dissimilarity, metric, eps=radius, min_samples=min_points).labels_
        )

    def claims(self, points: Any, weights: Any) -> Iterator[Claim]:
        arguments = {"radius": self.parameters["eps"], "min_points": self.parameters["min_samples"]}
        yield Claim("dbscan", flat(self.model.labels_), {**self._data(points), **arguments}, self.CONVENTIONS)
