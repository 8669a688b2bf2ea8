"""Other M steps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....spec.beyond.em_margins import RIDGES
from ....spec.beyond.gaussians import Mixture, e_step, m_step
from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ..core.mistakes import Pattern, Seen, Slip, are_alike
from ..responsibilities.arguments import mixture_of
from ..responsibilities.mistakes import DENSITIES


class Step(NamedTuple):
    points: Floats
    shares: Floats
    old: Mixture
    new: Mixture

    def with_covariances(self, covariances: Floats) -> Mixture:
        return self.new._replace(covariances=covariances)


def _gives(mistake: Callable[[Step], Mixture]) -> Callable[[Mixture, Seen], bool]:
    def test(answer: Mixture, seen: Seen) -> bool:
        points, old = seen.case.arguments["points"], mixture_of(seen.case)
        shares = e_step(points, old)
        predicted = mistake(Step(points, shares, old, m_step(points, shares)))
        ridge = np.clip((answer.covariances - predicted.covariances)[0, 0, 0], 0, max(RIDGES))
        lifted = predicted.covariances + ridge * np.eye(points.shape[1])
        return are_alike(answer, predicted._replace(covariances=lifted))

    return test


def _around_old_means(step: Step) -> Mixture:
    moves = step.new.means - step.old.means
    return step.with_covariances(step.new.covariances + moves[:, :, None] * moves[:, None])


def _divided_by(divisor: Callable[[Floats, int], Floats | int]) -> Callable[[Step], Mixture]:
    """`divisor` takes the sums of the responsibilities, and n."""

    def mistake(step: Step) -> Mixture:
        masses = step.shares.sum(axis=0)[:, None, None]
        return step.with_covariances(step.new.covariances * masses / divisor(masses, len(step.points)))

    return mistake


def _squares_the_shares(step: Step) -> Mixture:
    offsets = step.shares[:, :, None] * (step.points[:, None] - step.new.means)
    sums = np.einsum("nka,nkb->kab", offsets, offsets)
    return step.with_covariances(sums / step.shares.sum(axis=0)[:, None, None])


MISTAKES = (
    Slip(
        Sentence("it returns (means, covariances, proportions), in that order"),
        lambda raw: [raw[2], *raw[:2]],
    ),
    Pattern(
        Sentence("it measures the covariances around the old means, not the new ones"),
        _gives(_around_old_means),
    ),
    Pattern(
        Sentence("it divides each covariance by n, not by the sum of its responsibilities"),
        _gives(_divided_by(lambda masses, n: n)),
    ),
    Pattern(
        Sentence("it divides each covariance by the sum of its responsibilities less 1"),
        _gives(_divided_by(lambda masses, n: masses - 1)),
    ),
    Pattern(
        Sentence("it weights both factors of each covariance, and so squares the responsibilities"),
        _gives(_squares_the_shares),
    ),
    Pattern(
        Sentence("it keeps only the diagonal of each new covariance"),
        _gives(lambda step: step.with_covariances(step.new.covariances * np.eye(step.points.shape[1]))),
    ),
    Pattern(
        Sentence("it does not update the covariances"),
        _gives(lambda step: step.with_covariances(step.old.covariances)),
    ),
    Pattern(
        Sentence("it does not update the proportions"),
        _gives(lambda step: step.new._replace(proportions=step.old.proportions)),
    ),
    Pattern(
        Sentence("its proportions are the sums of the responsibilities: it does not divide them by n"),
        _gives(lambda step: step.new._replace(proportions=step.shares.sum(axis=0))),
    ),
    Pattern(
        Sentence("it returns the mixture that it was given"), _gives(lambda step: step.old), kind="no-work"
    ),
    *DENSITIES,
)
