"""How k-medoids is marked."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ....spec.beyond.kmedoids import BEST
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Marking

FOR_THE_MEDOIDS = 0.5  # of the work, when each is the best of its cluster but a point could still move


class MedoidsMarking(Marking):
    def guesses(self, case: Case) -> Iterator[Any]:
        """The first k points, which never move."""
        assert case.space
        yield np.arange(case.cluster_count), case.space.table[: case.cluster_count].argmin(axis=0)

    def merit(self, trial: Trial) -> float:
        """Medoids that never move have the right labels too, so those alone earn nothing."""
        if not trial.verdict.failed:
            return 1.0
        return FOR_THE_MEDOIDS * bool(trial.part(BEST))
