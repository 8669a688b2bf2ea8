"""How the silhouette is marked and explained."""

import numpy as np

from ....spec.beyond.silhouette import mean_distances, widths
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import DEGENERATE, DUPLICATES, Kind, Marking
from ..core.working import Working, exercise_of, show_data


class ScoreMarking(Marking):
    def decoy(self, case: Case) -> Case:
        """A score is the same in any order and at any scale, so only the labels are moved."""
        return case.having(labels=np.roll(case.arguments["labels"], 1))


class SilhouetteMarking(ScoreMarking):
    def hard_kinds(self, case: Case) -> list[Kind]:
        """Where a and b are both 0, the formula as courses write it has no value."""
        kinds = super().hard_kinds(case)
        if DUPLICATES in kinds and case.space:
            a, b = mean_distances(case.space, case.arguments["labels"])
            return [*kinds, DEGENERATE] if ((a == 0) & (b == 0)).any() else kinds
        return kinds

    def work(self, trial: Trial, document: Working) -> None:
        exercise, labels = exercise_of(trial, document), trial.call.arguments["labels"]
        a, b = mean_distances(exercise.space, labels)
        rows = (
            [name, exercise.number(own, 1), exercise.number(other, 1), document.words("{value}", value=width)]
            for name, own, other, width in zip(exercise.names, a, b, widths(a, b, labels), strict=True)
        )
        show_data(trial, document)
        document.grid([document.words("point"), "a", "b", document.words("silhouette")], rows)
