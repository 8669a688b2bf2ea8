"""Judging an estimator that is already fitted."""

import inspect
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...engines.adapters.estimators import adapter_for
from ...engines.adapters.estimators.estimator import Claim, Estimator, OnDissimilarities
from ...spec import InputError, Verdict
from ...spec.core.answers import PARAMETERS
from ...spec.core.metric import metric_named
from ..operations.core.registry import operation_named


def check_fitted(model: Any, points: Any, weights: ArrayLike | None = None) -> Verdict:
    """Does a fitted estimator keep what its own parameters promise?

    `points` and `weights` are the `X` and the `sample_weight` that it was fitted on. The verdict is
    undecided, and so falsy, if one of its parameters cannot be judged.
    """
    if inspect.isclass(model) or (adapter := adapter_for(model)) is None:
        raise InputError(
            f"{model!r} is not a fitted estimator with the parameters of k-means, agglomeration, DBSCAN "
            "or a Gaussian mixture"
        )
    if names := _unjudged(adapter, points, weights):
        return PARAMETERS.is_undecided(
            "clusterspec cannot judge what it does with {names}", names=", ".join(names)
        )
    if lacking := [name for name in adapter.FITTED if not hasattr(model, name)]:
        raise InputError(f"{type(model).__name__} has no {lacking[0]}: fit it first")
    points = points.toarray() if hasattr(points, "toarray") else np.asarray(points)
    precision = "float32" if points.dtype == np.float32 else "float64"
    verdicts = []
    for claim in adapter.claims(points, weights):
        verdicts.append(_judged(claim, precision))
        if verdicts[-1].failed:  # a later claim may build on this answer
            break
    return Verdict.of(verdicts)


def _unjudged(adapter: Estimator, points: Any, weights: ArrayLike | None) -> list[str]:
    names = adapter.unjudged()
    if weights is not None and not adapter.takes_weights:
        names.append("sample_weight")
    if isinstance(adapter, OnDissimilarities):
        if adapter.metric != "precomputed":
            try:
                metric_named(adapter.metric)
            except InputError:
                names.append(f"metric={adapter.metric!r}")
        elif hasattr(points, "toarray"):  # where an entry that is left out means far, and not 0
            names.append("a sparse precomputed table")
    return names


def _judged(claim: Claim, precision: str) -> Verdict:
    arguments = {name: value for name, value in claim.arguments.items() if value is not None}
    conventions = {"precision": precision, **claim.conventions}
    verdict = operation_named(claim.operation).judge(claim.answer, arguments, conventions).verdict
    return Verdict.of(
        part for part in verdict.parts if part.clause and part.clause.id not in claim.unpromised
    )
