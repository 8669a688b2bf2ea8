"""EM for a mixture of Gaussians, iteration by iteration."""

import numpy as np

from ...engines import naive
from ...engines.naive.em import Mixture, e_step, m_step
from ...reports.document import Marked
from ...spec import InputError, Verdict, check_mixture, check_mixture_step, check_responsibilities
from ...spec.core.arrays import Floats
from ...spec.core.wording import LONGEST_VECTOR, Sentence
from .exercise import Exercise, Solution
from .runs import all_starts, best_of, run_from
from .showing import MOST_ROWS, show_partition, show_points

WORKED_ITERATIONS = 2
THRESHOLD = 1e-4  # the gain in mean log-likelihood below which the iterations stop
RIDGE = 1e-6  # times the least variance of a column


def solve_em(exercise: Exercise) -> Solution:
    document, model = exercise.document, _start(exercise)
    points, variances = exercise.space.data, model.covariances[0].diagonal()
    ridge = RIDGE * min(variances[np.ptp(points, axis=0) > 0], default=1.0)
    model = model._replace(covariances=model.covariances + ridge * np.eye(len(variances)))
    declared = {"covariance_ridge": ridge}
    document.paragraph(
        "The E step shares each point among the components, in proportion to π·N(x; μ, Σ). The M step gives "
        "each component the proportion π, the mean μ and the covariance Σ of its shares. To keep Σ "
        "invertible, {ridge} is added to its diagonal.",
        ridge=exercise.number(ridge),
    )
    document.heading("Starts")
    if not exercise.starts:
        document.paragraph("The means start at the centers that k-means finds.")
    _show_mixture(exercise, model)
    shares, likelihood = e_step(points, model)
    if not shares.any(axis=0).all():
        raise InputError(Sentence("one of the --starts is so far away that it gets no share of any point"))

    likelihoods, verdicts = [likelihood], []
    iterations = naive.em_iterations(points, model, ridge, THRESHOLD)
    for step, (shares, fitted, likelihood) in enumerate(iterations, start=1):
        if exercise.shows_steps and (step <= WORKED_ITERATIONS or exercise.steps):
            document.heading("Iteration {step}", step=step)
            _show_shares(exercise, shares)
            _show_mixture(exercise, fitted)
            verdicts.append(check_responsibilities(shares, points, *model))
            verdicts.append(check_mixture_step(fitted, points, *model, conventions=declared))
        model = fitted
        likelihoods.append(likelihood)
    _show_likelihoods(exercise, likelihoods)

    document.heading("Result")
    _show_mixture(exercise, model)
    labels = e_step(points, model)[0].argmax(axis=1)
    document.paragraph("Each point goes to the component that has its largest share.")
    show_partition(exercise, labels)
    return Solution(Verdict.of([*verdicts, check_mixture(model, points, conventions=declared)]), labels)


def _start(exercise: Exercise) -> Mixture:
    """Components of equal proportions, each as wide as the whole cloud."""
    starts = all_starts(exercise, usual_count=10)
    if len(exercise.starts) > 1:
        raise InputError(Sentence("give --starts once, with k different points"))
    means = starts[0] if exercise.starts else best_of(run_from(exercise, each) for each in starts).centers
    cloud, k = m_step(exercise.space.data, np.ones((exercise.n, 1))), len(means)
    return Mixture(np.full(k, 1 / k), means, cloud.covariances.repeat(k, axis=0))


def _show_shares(exercise: Exercise, shares: Floats) -> None:
    document, words = exercise.document, exercise.document.words
    titles = [words("share of {label}", label=j + 1) for j in range(shares.shape[1])]
    rows = (
        [
            name,
            *(
                (Marked if each == row.max() else str)(exercise.number(each, scale=1.0, extra=1))
                for each in row
            ),
        ]
        for name, row in zip(exercise.names, shares, strict=True)
    )
    document.grid([words("point"), *titles], rows)


def _show_mixture(exercise: Exercise, model: Mixture) -> None:
    document, words = exercise.document, exercise.document.words

    def matrix(covariance: Floats) -> str:
        if len(covariance) > LONGEST_VECTOR:  # too many numbers to read
            return ""
        rows = [document.listed(map(exercise.number, row)) for row in covariance]
        return rows[0] if len(rows) == 1 else " ".join(f"({row})" for row in rows)

    rows = (
        [str(j), exercise.number(proportion), exercise.point(mean), matrix(covariance)]
        for j, (proportion, mean, covariance) in enumerate(zip(*model, strict=True), start=1)
    )
    document.grid([words("component"), "π", "μ", "Σ"], rows, worded=(2, 3))
    show_points(exercise, centers=model.means, covariances=model.covariances)


def _show_likelihoods(exercise: Exercise, likelihoods: list[float]) -> None:
    document, words, last = exercise.document, exercise.document.words, len(likelihoods) - 1
    document.heading("Convergence")
    document.paragraph("EM stops once an iteration gains less than {threshold}.", threshold=THRESHOLD)
    steps = [*range(min(last, MOST_ROWS)), last]
    rows = ([str(step), exercise.number(likelihoods[step], extra=2)] for step in steps)
    document.grid([words("iteration"), words("mean log-likelihood")], rows, worded=())
