"""How the adjusted Rand index is explained."""

import numpy as np

from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working


class AgreementMarking(Marking):
    def work(self, trial: Trial, document: Working) -> None:
        labelings, first = trial.call.arguments["labelings"], document.first_index
        table = np.zeros(labelings.max(axis=1) + 1, dtype=int)
        np.add.at(table, tuple(labelings), 1)
        document.paragraph(
            "How many points have each label in the first partition (rows) and in the second (columns)."
        )
        rows = ([str(label), *map(str, counts)] for label, counts in enumerate(table, start=first))
        document.grid(["", *(str(first + label) for label in range(table.shape[1]))], rows)
