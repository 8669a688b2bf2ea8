"""How the adjusted Rand index is marked and explained."""

import numpy as np

from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working


class AgreementMarking(Marking):
    def decoy(self, case: Case) -> Case:
        """The index is the same in any order, so only one partition is moved."""
        first, second = case.arguments["labelings"]
        return case.having(labelings=np.array([first, np.roll(second, 1)]))

    def work(self, trial: Trial, document: Working) -> None:
        labelings, first = trial.call.arguments["labelings"], document.first_index
        table = np.zeros(labelings.max(axis=1) + 1, dtype=int)
        np.add.at(table, tuple(labelings), 1)
        document.paragraph(
            "How many points have each label in the first partition (rows) and in the second (columns)."
        )
        rows = ([str(label), *map(str, counts)] for label, counts in enumerate(table, start=first))
        document.grid(["", *(str(first + label) for label in range(len(table.T)))], rows)
