"""What all the kinds of estimator share."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

HARMLESS = ("verbose", "verbose_interval", "n_jobs", "memory", "copy", "copy_x", "random_state")


class Claim(NamedTuple):
    """What a fitted estimator says, as the answer to an operation."""

    operation: str
    answer: Any
    arguments: dict[str, Any]
    conventions: dict[str, Any]
    unpromised: tuple[str, ...] = ()  # the ids of the clauses of which it says nothing


def parameters_of(model: Any) -> dict[str, Any]:
    """An instance's own, or a class's defaults."""
    named = inspect.signature(model if inspect.isclass(model) else type(model)).parameters.values()
    defaults = {
        each.name: None if each.default is each.empty else each.default
        for each in named
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }
    if inspect.isclass(model):
        return defaults
    return {name: getattr(model, name, default) for name, default in defaults.items()}


def flat(labels: Any) -> Any:
    """Labels may come as a column."""
    labels = np.asarray(labels)
    return labels[:, 0] if labels.shape[1:] == (1,) else labels


class Estimator:
    """Each kind has the functions of an engine, which fit a fresh copy. `claims` reads a fitted one."""

    SIGNS: tuple[str, ...] = ()  # the parameters by which the kind is known
    OTHERS: tuple[str, ...] = ()  # those that are judged as well, or that promise nothing
    FIXED: dict[str, Any] = {}  # those that can be judged at this value only
    FITTED: tuple[str, ...] = ("labels_",)  # the attributes that fitting must set
    takes_weights = False

    def __init__(self, model: Any) -> None:
        self.model, self.parameters = model, parameters_of(model)
        self._class: Any = model if inspect.isclass(model) else type(model)
        package = self._class.__module__.partition(".")[0]
        version = getattr(sys.modules.get(package), "__version__", None)
        self.VERSIONS = {package: version} if version else {}
        self.CONVENTIONS = self.promises()

    def promises(self) -> dict[str, Any]:
        """The conventions that its parameters amount to."""
        raise NotImplementedError

    def claims(self, points: Any, weights: Any) -> Iterator[Claim]:
        raise NotImplementedError

    def unjudged(self) -> list[str]:
        """The parameters whose effect no clause describes."""
        known = {*HARMLESS, *self.SIGNS, *self.OTHERS}
        return [
            name
            for name, value in self.parameters.items()
            if name not in known and not (name in self.FIXED and _is(value, self.FIXED[name]))
        ]

    def _fitted(self, data: Any, weights: Any = None, **changes: Any) -> Any:
        """A change to a parameter that the class lacks is dropped."""
        model = self._class(**{name: changes.get(name, value) for name, value in self.parameters.items()})
        if weights is None:
            model.fit(data)
        elif "sample_weight" in inspect.signature(model.fit).parameters:
            model.fit(data, sample_weight=weights)
        else:
            raise NotImplementedError
        return model


class OnDissimilarities(Estimator):
    """A kind that takes a metric, or else a table."""

    @property
    def metric(self) -> Any:
        metric = self.parameters.get("metric") or self.parameters.get("affinity") or "euclidean"
        if metric != "minkowski":
            return metric
        return {1: "manhattan", 2: "euclidean", np.inf: "chebyshev"}.get(
            self.parameters.get("p") or 2, metric
        )

    def _metrics(self) -> dict[str, Any]:
        is_named = isinstance(self.metric, str) and self.metric not in ("euclidean", "precomputed")
        return {"metrics": [self.metric]} if is_named else {}

    def _data(self, points: Any) -> dict[str, Any]:
        if self.metric == "precomputed":
            return {"dissimilarity": points}
        return {"points": points, "metric": self.metric}

    def _fitted_on(self, points: Any, dissimilarity: Any, metric: str, **changes: Any) -> Any:
        metric = "precomputed" if points is None else metric
        if metric != "euclidean" and not {"metric", "affinity"} & set(self.parameters):
            raise NotImplementedError
        changes |= {"metric": metric} if "metric" in self.parameters else {"affinity": metric}
        return self._fitted(dissimilarity if points is None else points, **changes)


def _is(value: Any, fixed: Any) -> bool:
    return type(value) is type(fixed) and value == fixed
