"""How a distance is explained: the sum behind the entry that is wrong."""

from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working, exercise_of


class DistancesMarking(Marking):
    def work(self, trial: Trial, document: Working) -> None:
        exercise, witness = exercise_of(trial, document), trial.verdict.witness
        (x,), (y,) = witness.wrong if witness and witness.wrong else ((0,), (1,))
        gaps = [exercise.number(abs(gap)) for gap in exercise.space.data[x] - exercise.space.data[y]]
        formulas = {"euclidean": f"√({'² + '.join(gaps)}²)", "manhattan": " + ".join(gaps)}
        if formula := formulas.get(exercise.space.metric.name):
            document.paragraph(
                "The gaps between the coordinates of {a} and {b} give {formula} = {value}.",
                a=exercise.names[x],
                b=exercise.names[y],
                formula=formula,
                value=exercise.number(exercise.space.table[x, y]),
            )
        super().work(trial, document)
