"""How a linkage is marked. The work is in choosing the pairs."""

import numpy as np

from ....engines import vectorized
from ....spec.linkage import CLOSEST_PAIR
from ....spec.methods import METHODS
from ...run.trial import Trial
from ..class_dissimilarity.marking import show_dissimilarity
from ..core.marking import Marking
from ..core.working import Working, exercise_of, show_solution

FOR_THE_PAIRS = 0.6  # of the work; the rest is for their heights


class MethodMarking(Marking):
    def work(self, trial: Trial, document: Working) -> None:
        """First the pair that is wrong, and the one that is better. Then the whole run."""
        method, witness = str(trial.case.method), trial.verdict.witness
        if witness and not METHODS[method].uses_history:
            for a, b in filter(None, (witness.wrong, witness.better)):
                show_dissimilarity(exercise_of(trial, document, method), list(a), list(b))
        document.heading("A right run")
        show_solution(trial, method, document)


class LinkageMarking(MethodMarking):
    def merit(self, trial: Trial) -> float:
        """The steps before the first wrong pair count. The last step leaves no choice."""
        if not trial.verdict.failed:
            return 1.0
        if not trial.verdict.is_readable:
            return FOR_THE_PAIRS * _has_right_heights(trial)
        pairs = trial.part(CLOSEST_PAIR)
        if pairs is None or not pairs.failed:
            return FOR_THE_PAIRS
        right_steps = (pairs.witness.step or 1) - 1 if pairs.witness else 0
        return FOR_THE_PAIRS * right_steps / max(trial.case.size - 2, 1)


def _has_right_heights(trial: Trial) -> bool:
    """Then it found the right pairs, though it numbers them wrongly."""
    right = vectorized.linkage(**trial.call.arguments)[:, 2]
    try:
        return np.allclose(np.array(trial.reply.answer, dtype=float)[:, 2], right, atol=0)
    except (TypeError, ValueError, IndexError, OverflowError):
        return False
