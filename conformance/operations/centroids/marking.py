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
        points, labels = case.arguments["points"], case.arguments["labels"]
        yield points[np.unique(labels, return_index=True)[1]]  # the first point of each cluster

    def work(self, trial: Trial, document: Working) -> None:
        show_means(exercise_of(trial, document), trial.call.arguments["labels"] + document.first_index)
