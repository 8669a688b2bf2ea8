"""Other densities. Each one is the right density of another mixture."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.beyond.gaussians import Mixture, log_weights
from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ..core.mistakes import Condition, Formula, Misreading
from .cases import densities_vanish


def _other(
    covariance: Callable[[Floats], Any] = np.asarray, power: float = 0.0
) -> Callable[[Floats, Floats], dict[str, Any]]:
    """The covariances are changed, and each density is multiplied by a power of the determinant."""

    def changes(proportions: Floats, covariances: Floats) -> dict[str, Any]:
        weights = proportions * np.linalg.det(covariances) ** power
        return {"proportions": weights / weights.sum(), "covariances": covariance(covariances)}

    return changes


def _shares(change: Callable[[Floats], Floats]) -> Callable[..., Floats]:
    """`change` takes the weights π·N."""
    return lambda points, proportions, means, covariances: change(
        np.exp(log_weights(points, Mixture(proportions, means, covariances)))
    )


DENSITIES = (
    Misreading(
        Sentence("its responsibilities leave out the proportions"),
        lambda proportions: {"proportions": np.full(len(proportions), 1 / len(proportions))},
    ),
    Misreading(Sentence("its density leaves out the determinant"), _other(power=0.5)),
    Misreading(Sentence("its density divides by the determinant, not by its root"), _other(power=-0.5)),
    Misreading(Sentence("its density leaves out the ½ in the exponent"), _other(lambda each: each / 2)),
    Misreading(
        Sentence("its density uses only the diagonal of each covariance"),
        _other(lambda each: each * np.eye(each.shape[1])),
    ),
    Misreading(
        Sentence("its density uses the covariance where its inverse belongs"), _other(np.linalg.inv, power=-1)
    ),
    Condition(
        "vanishing-densities",
        Sentence(
            "a point is so far from every component that the densities round to 0: use their logarithms"
        ),
        densities_vanish,
    ),
)

MISTAKES = (
    *DENSITIES,
    Formula(Sentence("it does not divide each row by its sum"), _shares(np.asarray)),
    Formula(
        Sentence("it divides each column by its sum, not each row"),
        _shares(lambda weights: weights / weights.sum(axis=0)),
    ),
)
