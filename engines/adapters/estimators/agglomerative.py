"""`AgglomerativeClustering`."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from typing import Any

import numpy as np

from .estimator import Claim, OnDissimilarities, flat

LINKAGES = ("single", "complete", "average", "ward")


class Agglomerative(OnDissimilarities):
    SIGNS = ("n_clusters", "linkage")
    OTHERS = ("metric", "affinity", "compute_full_tree", "distance_threshold", "compute_distances")
    FIXED = {"connectivity": None}

    def promises(self) -> dict[str, Any]:
        return {"ward_height": "sqrt(2n*delta)", **self._metrics()}

    def linkage(
        self, points: Any = None, dissimilarity: Any = None, method: str = "single", metric: str = "euclidean"
    ) -> Any:
        model = self._agglomerated(points, dissimilarity, method, metric, 1)
        if not hasattr(model, "distances_"):
            raise NotImplementedError
        return _merges(model.children_, model.distances_)

    def linkage_labels(
        self,
        k: int,
        points: Any = None,
        dissimilarity: Any = None,
        method: str = "single",
        metric: str = "euclidean",
    ) -> Any:
        return flat(self._agglomerated(points, dissimilarity, method, metric, k).labels_)

    def claims(self, points: Any, weights: Any) -> Iterator[Claim]:
        model, labels, k = self.model, flat(self.model.labels_), self.parameters["n_clusters"]
        arguments = {**self._data(points), "method": self.parameters["linkage"]}
        if len(getattr(model, "children_", ())) != len(points) - 1:
            yield Claim(
                "linkage_labels", labels, {**arguments, "k": k or len(np.unique(labels))}, self.CONVENTIONS
            )
            return
        ranks = _merges(model.children_, np.arange(len(points) - 1))
        if not hasattr(model, "distances_"):
            yield Claim(
                "linkage", ranks, {**arguments, "rounding": np.inf}, {}, unpromised=("linkage.height",)
            )
        else:
            merges = _merges(model.children_, model.distances_)
            yield Claim("linkage", merges, arguments, self.CONVENTIONS)
            if k is None:
                height = self.parameters["distance_threshold"]
                yield Claim(
                    "cut_at_height", labels, {"merges": merges, "height": height}, {"height_comparison": "<"}
                )
        if k is not None:
            yield Claim("cut", labels, {"merges": ranks, "k": k}, {})

    def _agglomerated(self, points: Any, dissimilarity: Any, method: str, metric: str, k: int) -> Any:
        """A class is tried with each linkage, and an instance with its own."""
        methods = LINKAGES if inspect.isclass(self.model) else (self.parameters["linkage"],)
        if method not in methods or (method == "ward" and points is None):
            raise NotImplementedError
        changes = {"n_clusters": k, "linkage": method, "compute_distances": True, "distance_threshold": None}
        return self._fitted_on(points, dissimilarity, metric, **changes)


def _merges(children: Any, heights: Any) -> Any:
    sizes = [1] * (len(children) + 1)
    for pair in np.asarray(children, dtype=int).tolist():
        known = [child for child in pair if 0 <= child < len(sizes)]  # the check sees any other
        sizes.append(sum(sizes[child] for child in known))
    return np.column_stack([children, heights, sizes[len(children) + 1 :]])
