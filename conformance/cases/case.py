"""One input to one operation, and the properties that tell inputs apart."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats
from ...spec.core.space import Space
from ...spec.inertia import means

SMALL = 16  # objects, on which any right program answers at once
FEW_ITERATIONS = 8


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    operation: str
    arguments: dict[str, Any]
    as_table: bool = False  # for an engine that takes either points or their table
    recipe: str = ""  # a Python expression for points too many to print

    def having(self, **changes: Any) -> "Case":
        """The same case with other arguments; None removes one."""
        arguments = {name: value for name, value in (self.arguments | changes).items() if value is not None}
        return replace(self, arguments=arguments, recipe="")

    @property
    def method(self) -> str | None:
        return self.arguments.get("method")

    @cached_property
    def size(self) -> int:
        match self.arguments:
            case {"points": rows} | {"dissimilarity": rows}:
                return len(rows)
            case {"merges": rows}:
                return len(rows) + 1
            case {"labelings": runs}:
                return len(runs[0])
        return self.arguments["n"]

    @property
    def class_count(self) -> int:
        """0 for an operation that is given none."""
        given = self.arguments
        return given.get("k") or len(given.get("centers", ())) or len(np.unique(given.get("labels", [])))

    @cached_property
    def space(self) -> Space | None:
        given = {name: self.arguments[name] for name in SPACE if name in self.arguments}
        return Space(**given) if given else None

    @cached_property
    def distinct(self) -> int:
        return len({tuple(row) for row in self.arguments["points"].tolist()})

    @property
    def is_valid(self) -> bool:
        """Whether the engine interface allows this input."""
        arguments, k = self.arguments, self.arguments.get("k", 1)
        if self.operation == "partition_count":
            return self.size >= 1 and k >= 1
        if self.operation == "kmeans":
            starts = arguments.get("centers", np.arange(k)[:, None])
            return 1 <= len(np.unique(starts, axis=0)) == len(starts) <= self.distinct and self.size >= 2
        has_classes = all(
            len(arguments[name]) for name in ("a", "b", "centers", "labelings") if name in arguments
        )
        return has_classes and self.size >= 2 and 1 <= k <= self.size

    @cached_property
    def extent(self) -> float:
        """The largest dissimilarity, roughly, or the largest height."""
        if "points" in self.arguments:
            return float(np.ptp(self.arguments["points"], axis=0).max())
        if "merges" in self.arguments:
            return float(self.arguments["merges"][:, 2].max())
        return float(np.max(self.arguments.get("dissimilarity", 1.0)))

    @cached_property
    def magnitude(self) -> float:
        return float(np.abs(self.arguments.get("points", self.extent)).max())

    @property
    def is_tiny(self) -> bool:
        return 0 < self.extent < 0.05

    @property
    def is_huge(self) -> bool:
        return self.extent > 500

    @property
    def remoteness(self) -> float:
        """How far the points lie from the origin, in units of their own extent."""
        return self.magnitude / (self.extent or 1)

    @property
    def is_offset(self) -> bool:
        return self.remoteness > 500

    @property
    def overflows_float32(self) -> bool:
        return self.magnitude > 2.0**55 or 0 < self.extent < 2.0**-55

    @cached_property
    def has_duplicates(self) -> bool:
        """Two objects are at 0."""
        if "points" in self.arguments:
            return self.distinct < self.size
        if "merges" in self.arguments:
            return bool((self.arguments["merges"][:, 2] == 0).any())
        return self.space is not None and int((self.space.table == 0).sum()) > self.size

    @cached_property
    def class_sizes(self) -> list[Any]:
        """Those of each iteration of k-means from the given starts, with ties going to the first center."""
        if self.operation != "kmeans" or "centers" not in self.arguments or self.space is None:
            return []
        points, centers, sizes, seen = self.space.data, self.arguments["centers"], [], set()
        while centers.tobytes() not in seen and len(sizes) < 1000:
            seen.add(centers.tobytes())
            labels = _squared_distances(points, centers).argmin(axis=1)
            sizes.append(np.bincount(labels, minlength=len(centers)))
            centers = np.where(
                sizes[-1][:, None], means(points, labels, self.space.weights, len(centers)), centers
            )
        return sizes

    @property
    def empties_a_class(self) -> bool:
        return any(not sizes.all() for sizes in self.class_sizes)

    @property
    def converges_slowly(self) -> bool:
        """Where the engine draws the starts, any but a small cloud may."""
        if "centers" not in self.arguments:
            return self.operation == "kmeans" and self.size > SMALL
        return len(self.class_sizes) > FEW_ITERATIONS


SPACE = ("points", "dissimilarity", "metric", "weights")


def _squared_distances(points: Floats, centers: Floats) -> Floats:
    return ((points[:, None] - centers) ** 2).sum(axis=2)
