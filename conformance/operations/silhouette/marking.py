"""How the silhouette is explained."""

from ....spec.beyond.silhouette import mean_distances, widths
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working, exercise_of, show_data


class SilhouetteMarking(Marking):
    def work(self, trial: Trial, document: Working) -> None:
        exercise, labels = exercise_of(trial, document), trial.call.arguments["labels"]
        a, b = mean_distances(exercise.space, labels)
        rows = (
            [name, exercise.number(own, 1), exercise.number(other, 1), document.words("{value}", value=width)]
            for name, own, other, width in zip(exercise.names, a, b, widths(a, b, labels), strict=True)
        )
        show_data(trial, document)
        document.grid([document.words("point"), "a", "b", document.words("silhouette")], rows)
