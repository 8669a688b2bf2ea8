"""How the Calinski–Harabasz index is explained. Its witness gives the two inertias."""

from ...run.trial import Trial
from ..core.working import Working, exercise_of, show_means
from ..silhouette.marking import ScoreMarking


class IndexMarking(ScoreMarking):
    def work(self, trial: Trial, document: Working) -> None:
        show_means(exercise_of(trial, document), trial.call.arguments["labels"] + document.first_index)
