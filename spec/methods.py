"""The seven linkages, each by its Lance–Williams rule (Suchanek, “Méthode directe”, step 7).

When A and B merge, the rule gives D(A∪B, C) from the three dissimilarities that are already known.
The course has the first four. Libraries offer the others, and students write them by mistake.

Every dissimilarity here is a length. Ward's is √(2nΔ), with masses n·P that average 1.
"""

from typing import Any

import numpy as np

from .core.errors import InputError, suggestion
from .core.method import Method, Triangle
from .core.space import Space
from .core.wording import Sentence


def single(t: Triangle) -> Any:
    """The closest two points, one in each cluster."""
    return np.minimum(t.ac, t.bc)


def complete(t: Triangle) -> Any:
    """The farthest two points, one in each cluster."""
    return np.maximum(t.ac, t.bc)


def average(t: Triangle) -> Any:
    """UPGMA: the mean over all pairs of points, so A and B count by their masses."""
    return (t.a * t.ac + t.b * t.bc) / (t.a + t.b)


def ward(t: Triangle) -> Any:
    """The inertia that a merge would add."""
    return _root(((t.a + t.c) * t.ac**2 + (t.b + t.c) * t.bc**2 - t.c * t.ab**2) / (t.a + t.b + t.c))


def weighted(t: Triangle) -> Any:
    """WPGMA: A and B count the same, whatever their masses."""
    return (t.ac + t.bc) / 2


def centroid(t: Triangle) -> Any:
    """UPGMC: the distance between the two means."""
    a, b = t.a / (t.a + t.b), t.b / (t.a + t.b)
    return _root(a * t.ac**2 + b * t.bc**2 - a * b * t.ab**2)


def median(t: Triangle) -> Any:
    """WPGMC: the center of A∪B is halfway between those of A and B."""
    return _root(t.ac**2 / 2 + t.bc**2 / 2 - t.ab**2 / 4)


def _root(square: Any) -> Any:
    return np.sqrt(np.maximum(square, 0.0))


METHODS = {
    method.name: method
    for method in (
        Method("single", single),
        Method("complete", complete),
        Method("average", average),
        Method("ward", ward, uses_centers=True),
        Method("weighted", weighted, uses_history=True),
        Method("centroid", centroid, uses_centers=True, may_invert=True),
        Method("median", median, uses_centers=True, may_invert=True, uses_history=True),
    )
}


def method_for(name: str, space: Space | None = None) -> Method:
    """The named method, if it is defined on this input."""
    if name not in METHODS:
        raise InputError(
            Sentence("unknown method {name}: {hint}", name=repr(name), hint=suggestion(name, METHODS))
        )
    method = METHODS[name]
    if space is not None and method.uses_centers and not space.metric.is_euclidean:
        raise InputError(
            Sentence(
                "{name} linkage needs the Euclidean distance, not {metric}",
                name=name,
                metric=space.metric.name,
            )
        )
    if space is not None and method.uses_history and np.ptp(space.weights) > 0:
        raise InputError(Sentence("{name} linkage takes no weights", name=name))
    return method
