"""`GaussianMixture`, with full covariances."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from .estimator import Claim, Estimator

STARTS = ("weights_init", "means_init", "precisions_init")


class Mixture(Estimator):
    SIGNS = ("n_components", "max_iter")
    OTHERS = ("tol", "reg_covar", "n_init", "init_params", "warm_start", *STARTS)
    FIXED = {"covariance_type": "full"}
    FITTED = ("weights_", "means_", "covariances_")

    def promises(self) -> dict[str, Any]:
        names = {"reg_covar": "covariance_ridge", "tol": "likelihood_threshold"}
        return {names[name]: value for name, value in self.parameters.items() if name in names}

    def mixture(self, points: Any, k: int, seed: int = 0) -> Any:
        model = self._fitted(points, n_components=k, random_state=seed, **dict.fromkeys(STARTS))
        if not getattr(model, "converged_", True):  # it says itself that max_iter cut it short
            raise NotImplementedError
        return _answer(model)

    def mixture_step(self, points: Any, proportions: Any, means: Any, covariances: Any) -> Any:
        if not set(STARTS) <= set(self.parameters):
            raise NotImplementedError
        inverses = np.linalg.inv(covariances)
        starts = dict(zip(STARTS, (proportions, means, (inverses + inverses.swapaxes(1, 2)) / 2)))  # noqa: B905
        return _answer(self._fitted(points, n_components=len(means), max_iter=1, n_init=1, **starts))

    def claims(self, points: Any, weights: Any) -> Iterator[Claim]:
        proportions, means, covariances = answer = _answer(self.model)
        unpromised = () if getattr(self.model, "converged_", True) else ("mixture.settled",)
        arguments = {"points": points, "k": self.parameters["n_components"]}
        yield Claim("mixture", answer, arguments, self.CONVENTIONS, unpromised)
        if hasattr(self.model, "predict_proba"):
            arguments = {
                "points": points,
                "proportions": proportions,
                "means": means,
                "covariances": covariances,
            }
            yield Claim("responsibilities", self.model.predict_proba(points), arguments, {})


def _answer(model: Any) -> Any:
    return model.weights_, model.means_, model.covariances_
