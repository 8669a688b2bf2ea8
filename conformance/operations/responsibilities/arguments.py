"""The three parts of a mixture, as arguments."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ....spec.beyond.gaussians import Mixture
from ....spec.core.arrays import Floats, Integers
from ...cases import Case
from ...cases.argument import Argument, Change
from ...cases.arguments import Coordinates


def mixture_of(case: Case) -> Mixture:
    return Mixture(*(case.arguments[name] for name in Mixture._fields))


def is_well_conditioned(covariances: Floats) -> bool:
    """Any method inverts them, and keeps half of its digits."""
    variances = np.linalg.eigvalsh(covariances)
    return bool((variances[:, 0] > 1e-8 * variances[:, -1]).all())


class Proportions(Argument):
    dtype = np.float64

    def simpler(self, case: Case) -> Iterator[Case]:
        """Without one of the components."""
        k = len(case.arguments[self.name])
        for j in range(k if k > 1 else 0):
            proportions, means, covariances = (np.delete(part, j, axis=0) for part in mixture_of(case))
            yield case.having(
                proportions=proportions / proportions.sum(), means=means, covariances=covariances
            )

    def plainer(self, case: Case) -> Iterator[Case]:
        k = len(case.arguments[self.name])
        yield case.having(proportions=np.full(k, 1 / k))
        if k == 2:
            yield case.having(proportions=np.array([0.25, 0.75]))


class Means(Coordinates):
    def drawn(self, value: Floats, case: Case) -> dict[str, Any]:
        return {"centers": value}


class Covariances(Argument):
    dtype = np.float64

    def is_valid(self, value: Floats, case: Case) -> bool:
        return value.shape[1] == case.arguments["points"].shape[1] and is_well_conditioned(value)

    def scaled(self, value: Floats, change: Change) -> Floats:
        return change(change(value)) + 0.0  # a length, squared

    def on_columns(self, value: Floats, kept: Integers) -> Floats:
        return value[:, kept][:, :, kept]

    def plainer(self, case: Case) -> Iterator[Case]:
        value = case.arguments[self.name]
        identity = np.eye(value.shape[1])
        for j in range(len(value)):
            for covariance in identity, 4 * identity, value[j] * identity:
                yield case.having(
                    covariances=np.where(np.arange(len(value))[:, None, None] == j, covariance, value)
                )

    def in_r(self, value: Floats) -> dict[str, Floats]:
        """A list of matrices. With no names, it would reach R as one array."""
        return {str(j): covariance for j, covariance in enumerate(value, start=1)}

    def drawn(self, value: Floats, case: Case) -> dict[str, Any]:
        return {"covariances": value}


MIXTURE = (Proportions("proportions"), Means("means"), Covariances("covariances"))
