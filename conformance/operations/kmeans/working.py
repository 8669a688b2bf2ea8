"""Where a student's k-means ends, and why that is not yet the end."""

from typing import TYPE_CHECKING

import numpy as np

from ....engines import naive
from ....spec.kmeans import MEAN, NEAREST, SETTLES
from ...run.trial import Trial
from ..core.working import Working, exercise_of, first_label, show_means, show_nearest

if TYPE_CHECKING:
    from ...solve import Exercise


def show_iterations(trial: Trial, document: Working) -> None:
    exercise = exercise_of(trial, document)
    first = first_label(trial, document)
    if any(trial.breaks(clause) for clause in (NEAREST, MEAN, SETTLES)):
        document.heading("One more iteration from your answer")
        show_nearest(exercise, trial.answer.centers, first)
        document.paragraph("Your labels make these clusters.")
        show_means(exercise, trial.answer.labels)
    arguments = trial.call.arguments
    starts = arguments.get("centers", np.unique(arguments["points"], axis=0)[: trial.case.cluster_count])
    _show_run(exercise, starts, first)


def _show_run(exercise: "Exercise", starts: np.ndarray, first: int) -> None:
    document, words = exercise.document, exercise.document.words
    document.heading("A right run")
    document.paragraph("The centers start at {centers}.", centers=exercise.points(starts))
    rows = []
    steps = naive.lloyd_iterations(exercise.space.data, starts, exercise.data.weights)
    for step, (labels, centers) in enumerate(steps, start=1):
        for j, center in enumerate(centers):
            members = exercise.group(np.flatnonzero(labels == j))
            rows.append(["" if j else str(step), str(first + j), members, exercise.point(center)])
    header = [words("iteration"), words("cluster"), words("members"), words("new center")]
    document.grid(header, rows, worded=(0, 1, 2))
    document.paragraph("No center moves in the last iteration, so the run ends.")
