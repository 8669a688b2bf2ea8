"""How an inertia is marked, and explained by the sum behind each of the three that is wrong."""

from typing import TYPE_CHECKING

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.inertia import BETWEEN, TOTAL, WITHIN, inertia_factor
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working, exercise_of, show_means

if TYPE_CHECKING:
    from ...solve import Exercise


class InertiaMarking(Marking):
    def does_no_work(self, trials: list[Trial]) -> bool:
        """The work is to split the total. A split that is always in one proportion needs no cluster."""
        splits = [trial.answer[:2] for trial in trials if trial.breaks(WITHIN) and trial.breaks(BETWEEN)]
        return 2 * len(splits) > len(trials) and bool(np.linalg.matrix_rank(splits) <= 1)

    def work(self, trial: Trial, document: Working) -> None:
        exercise, labels = exercise_of(trial, document), trial.call.arguments["labels"]
        space, convention = exercise.space, trial.verdict.conventions.get("inertia", ["mean"])[0]
        first = document.first_index
        weights = space.weights * inertia_factor(convention, space)
        marked, overall = trial.case.operation.marked, space.weights @ space.data
        wrong = [clause for clause in marked if trial.breaks(clause)] or [marked[0]]
        centers = space.data if wrong == [TOTAL] else show_means(exercise, labels + first)
        if wrong != [WITHIN]:
            document.paragraph("The center of all the points is {center}.", center=exercise.point(overall))
        if WITHIN in wrong:
            document.heading("Within: from each point to the center of its cluster")
            _show_sum(exercise, exercise.names, weights, space.data - centers[labels])
        if BETWEEN in wrong:
            document.heading("Between: from the center of each cluster to that of all the points")
            names = [document.words("cluster {label}", label=first + label) for label in range(len(centers))]
            _show_sum(exercise, names, np.bincount(labels, weights).astype(float), centers - overall)
        if TOTAL in wrong:
            document.heading("Total: from each point to the center of all the points")
            _show_sum(exercise, exercise.names, weights, space.data - overall)


def _show_sum(exercise: "Exercise", names: list[str], weights: Floats, gaps: Floats) -> None:
    words, number, squares = exercise.document.words, exercise.number, (gaps**2).sum(axis=1)
    rows = [
        [name, number(weight), number(square), number(weight * square)]
        for name, weight, square in zip(names, weights, squares, strict=True)
    ]
    rows.append([words("sum"), "", "", number(weights @ squares)])
    exercise.document.grid(["", words("weight"), words("squared distance"), words("product")], rows)
