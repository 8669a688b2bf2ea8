"""How the centers of clusters are marked and explained."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working, exercise_of, show_means


class CentroidsMarking(Marking):
    def guesses(self, case: Case) -> Iterator[Any]:
        """The first point of each cluster, or the last."""
        points, labels = case.arguments["points"], case.arguments["labels"]
        for end in (0, -1):
            yield [points[labels == label][end] for label in np.unique(labels)]

    def work(self, trial: Trial, document: Working) -> None:
        show_means(exercise_of(trial, document), trial.call.arguments["labels"] + document.first_index)
