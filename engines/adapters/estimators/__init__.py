"""Estimators that follow scikit-learn's conventions, as engines. Their kind is told by their parameters.

Like the other adapters, this runs in the engine's environment, and needs nothing but NumPy.
"""

from __future__ import annotations

from typing import Any

from .agglomerative import Agglomerative
from .dbscan import Dbscan
from .estimator import Estimator, parameters_of
from .kmeans import Bisecting, KMeans, MiniBatch
from .mixture import Mixture

KINDS = (Agglomerative, Dbscan, Mixture, MiniBatch, Bisecting, KMeans)


def adapter_for(model: Any) -> Estimator | None:
    """The engine that stands for a class or an instance, if it is an estimator of a known kind."""
    if not callable(getattr(model, "fit", None)):
        return None
    names = set(parameters_of(model))
    return next((kind(model) for kind in KINDS if names.issuperset(kind.SIGNS)), None)


def as_engine(model: Any) -> Any:
    """Anything but an estimator is returned as it is."""
    adapter = adapter_for(model)
    if adapter is None and hasattr(model, "fit") and hasattr(model, "get_params"):
        raise ValueError("it lacks the parameters of k-means, agglomeration, DBSCAN or a Gaussian mixture")
    if adapter and adapter.unjudged():
        raise ValueError(f"clusterspec cannot judge what it does with {', '.join(adapter.unjudged())}")
    return adapter or model
