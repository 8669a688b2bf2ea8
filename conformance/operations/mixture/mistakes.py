"""What the moments of a fitted mixture show of its M step."""

import numpy as np

from ....spec.beyond.gaussians import Mixture
from ....spec.beyond.mixture import COVARIANCE, MEAN, PARAMETERS, SETTLED, moments
from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ..core.mistakes import Pattern, Seen, Slip, Symptom, only_breaks


def _is_as_for_a_sample(answer: Mixture, points: Floats, seen: Seen) -> bool:
    """The mixture has the covariance of the points, once that division is undone."""
    masses = len(points) * answer.proportions[:, None, None]
    repaired = answer._replace(covariances=answer.covariances * (masses - 1) / masses)
    cloud = np.atleast_2d(np.cov(points.T, bias=True))
    return MEAN not in seen.broken and np.allclose(moments(repaired)[1], cloud, 0, 1e-4 * cloud.max())


def _is_diagonal(answer: Mixture, seen: Seen) -> bool:
    off_diagonal = answer.covariances * (1 - np.eye(answer.means.shape[1]))
    return not off_diagonal.any() and not seen.broken & {PARAMETERS, MEAN}


MISTAKES = (
    Slip(
        Sentence("it returns (means, covariances, proportions), in that order"),
        lambda raw: [raw[2], *raw[:2]],
    ),
    Slip(
        Sentence("its proportions are the sums of the responsibilities: it does not divide them by n"),
        lambda answer, points: answer._replace(proportions=answer.proportions / len(points)),
        kind="definition",
    ),
    Pattern(
        Sentence("it divides each covariance by the sum of its responsibilities less 1"),
        _is_as_for_a_sample,
    ),
    Pattern(Sentence("its covariances have only a diagonal"), _is_diagonal),
    Pattern(
        Sentence("its proportions are always equal"),
        lambda answer: np.ptp(answer.proportions) == 0,
    ),
    Symptom(Sentence("it stops while an iteration of EM would still gain much"), only_breaks(SETTLED)),
    Symptom(
        Sentence("its mixture has the mean of the points, but not their covariance"),
        only_breaks(COVARIANCE, SETTLED),
    ),
)
