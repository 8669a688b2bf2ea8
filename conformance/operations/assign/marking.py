"""How an assignment to centers is explained."""

from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working, exercise_of, first_label, show_nearest


class AssignMarking(Marking):
    def work(self, trial: Trial, document: Working) -> None:
        first = first_label(trial, document)
        show_nearest(exercise_of(trial, document), trial.call.arguments["centers"], first)
