"""What the checks need to know of a metric, and how one is found by its name."""

import functools
import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np

from .. import metrics as formulas
from . import metric_floors
from .arrays import Booleans, Floats, first
from .errors import InputError, suggestion
from .plugins import Offers, gather, hookimpl
from .tolerance import Tolerance
from .wording import Sentence


class Norm(NamedTuple):
    """d(x,y) is ‖place(x) − place(y)‖ in the norm of this power, or the square of that.

    This is what lets a scan use k-d trees and matrix products.
    """

    power: float  # 1, 2 or infinity
    is_squared: bool = False
    place: Callable[[Floats], Floats] = np.asarray


class Gap(NamedTuple):
    """The points on which a formula has no value."""

    description: Sentence
    find: Callable[[Floats], Booleans]


@dataclass(frozen=True)
class Metric:
    """A dissimilarity between points. A name and a formula on two vectors are enough.

    >>> float(Metric("largest", lambda x, y: max(abs(x - y))).between(np.array([0, 0]), np.array([3, 4])))
    4.0
    """

    name: str
    formula: Callable[[Floats, Floats], Any]
    _: KW_ONLY
    other_names: tuple[str, ...] = ()
    is_distance: bool = False  # only then are separation and the triangle inequality required
    undefined: Gap | None = None
    takes_booleans: bool = False  # programs differ on other numbers, so engines are sent only 0 and 1
    broadcasts: bool = False  # the formula also takes whole arrays of vectors, along their last axis
    norm: Norm | None = None  # with none, the formula is applied to every pair
    rounding: Callable[[Floats, Tolerance], Floats] | None = None  # gives `floors`

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise InputError(f"a metric needs a name, not {self.name!r}")
        if not callable(self.formula):
            raise InputError(f"the metric {self.name} needs a formula: a function of two vectors")
        if isinstance(self.other_names, str):
            raise InputError(f"the other_names of the metric {self.name} must be a tuple of names")

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A registered metric goes to another process by its name, whatever functions it is made of."""
        if metrics().by_name.get(self.name) is self:
            return metric_named, (self.name,)
        return super().__reduce_ex__(protocol)

    @property
    def is_euclidean(self) -> bool:
        return self is EUCLIDEAN

    def between(self, x: Floats, y: Floats) -> Floats:
        """d(x, y), for two vectors or for two arrays of vectors that broadcast."""
        if self.broadcasts:
            return self.formula(x, y)
        values = np.vectorize(self.formula, otypes=[float], signature="(d),(d)->()")(x, y)
        if not np.isfinite(values).all():
            at = first(~np.isfinite(values)) or ()
            x, y = (side[at].tolist() for side in np.broadcast_arrays(x, y))
            raise InputError(f"the metric {self.name} gives {values[at]} between {x} and {y}")
        return values

    def is_defined_on(self, points: Floats) -> bool:
        return self.undefined is None or not self.undefined.find(np.asarray(points)).any()

    def require_defined_on(self, points: Floats, name: str = "points") -> None:
        if self.undefined and (at := first(self.undefined.find(points))):
            raise InputError(
                Sentence(
                    "{point} is {kind}, where the metric {metric} has no value",
                    point=f"{name}[{at[0]}]",
                    kind=self.undefined.description,
                    metric=self.name,
                )
            )

    def floors(self, points: Floats, tolerance: Tolerance) -> Floats:
        """Rounding may move d(x,y) by the floor of x plus the floor of y, beyond the relative tolerance."""
        if self.rounding is not None:
            return self.rounding(points, tolerance)
        # Nothing is known of the formula, so allow it the last digits of a usual distance.
        sample = points[:: 1 + len(points) // 64]
        distances = self.between(sample, np.roll(sample, 1, axis=0))
        usual = np.median(distances[distances > 0]) if (distances > 0).any() else 0.0
        return np.full(len(points), 4 * tolerance.unit * usual)


def _on_a_sphere(points: Floats) -> Floats:
    """Place the points so that the cosine metric is their squared distance."""
    return formulas.direction(points) / math.sqrt(2)


def _of_a_norm(formula: Any, power: float, *other_names: str) -> Metric:
    return Metric(
        formula.__name__,
        formula,
        other_names=other_names,
        is_distance=True,
        broadcasts=True,
        norm=Norm(power),
        rounding=functools.partial(metric_floors.of_a_length, power),
    )


EUCLIDEAN = _of_a_norm(formulas.euclidean, 2, "l2", "euclid", "eu", "e")
BUILT_IN = (
    EUCLIDEAN,
    _of_a_norm(formulas.manhattan, 1, "cityblock", "l1", "cblock", "cb", "c"),
    Metric(
        "sqeuclidean",
        formulas.sqeuclidean,
        other_names=("sqeuclid", "sqe"),
        broadcasts=True,
        norm=Norm(2, is_squared=True),
        rounding=metric_floors.of_a_square,
    ),
    _of_a_norm(formulas.chebyshev, math.inf, "infinity", "chebychev", "cheby", "cheb", "ch"),
    Metric(
        "cosine",
        formulas.cosine,
        other_names=("cos",),
        undefined=Gap(Sentence("a zero vector"), lambda points: (points == 0).all(axis=-1)),
        broadcasts=True,
        norm=Norm(2, is_squared=True, place=_on_a_sphere),
        rounding=metric_floors.of_a_cosine,
    ),
    Metric(
        "correlation",
        formulas.correlation,
        other_names=("co",),
        undefined=Gap(Sentence("a constant vector"), lambda points: (points == points[..., :1]).all(axis=-1)),
        broadcasts=True,
        norm=Norm(2, is_squared=True, place=lambda points: _on_a_sphere(formulas.centered(points))),
        rounding=metric_floors.of_a_correlation,
    ),
    Metric(
        "hamming",
        formulas.hamming,
        other_names=("matching", "hamm", "ha", "h"),
        is_distance=True,
        broadcasts=True,
        rounding=metric_floors.of_a_share,
    ),
    Metric(
        "jaccard",
        formulas.jaccard,
        other_names=("jacc", "ja", "j"),
        takes_booleans=True,
        is_distance=True,
        broadcasts=True,
        rounding=metric_floors.of_a_share,
    ),
)
BUILT_IN_NAMES = [metric.name for metric in BUILT_IN]

MetricLike = str | Metric | Callable[[Floats, Floats], Any]


@hookimpl
def clusterspec_metrics() -> Iterable[Metric]:
    return BUILT_IN


@functools.cache
def metrics() -> Offers[Metric]:
    """Every metric by its own name: the built-in ones, then those of the installed plugins."""
    offers = gather("clusterspec_metrics", sys.modules[__name__], _by_every_name)
    return Offers({name: each for name, each in offers.by_name.items() if name == each.name}, offers.problems)


def metric_named(metric: MetricLike) -> Metric:
    """The metric that has this name or other name, or one made from a function of two vectors."""
    if isinstance(metric, Metric):
        return metric
    if callable(metric):
        return Metric(getattr(metric, "__name__", "function"), metric)
    if not isinstance(metric, str):
        raise InputError(f"a metric is a name or a function of two vectors, not {metric!r}")
    # No plugin may take a built-in name, so most checks need not wait for plugins to load.
    if metric in _BUILT_IN_BY_NAME:
        return _BUILT_IN_BY_NAME[metric]
    offers = metrics()
    for each in offers.by_name.values():
        if metric in (each.name, *each.other_names):
            return each
    hint, problems = suggestion(metric, offers.by_name), "".join(f"; {each}" for each in offers.problems)
    raise InputError(
        Sentence("unknown metric {name}: {hint}{problems}", name=repr(metric), hint=hint, problems=problems)
    )


def _by_every_name(offered: Iterable[Any]) -> dict[str, Metric]:
    by_name = {}
    for metric in offered:
        if not isinstance(metric, Metric):
            raise InputError(f"{metric!r} is not a Metric")
        by_name |= dict.fromkeys((metric.name, *metric.other_names), metric)
    return by_name


_BUILT_IN_BY_NAME = _by_every_name(BUILT_IN)
