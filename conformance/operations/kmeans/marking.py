"""How k-means is marked. A right program may empty a cluster by bad luck, or stop on a threshold."""

from typing import TYPE_CHECKING

import numpy as np

from ....spec import Clause
from ....spec.core.arrays import Floats
from ....spec.kmeans import MEAN, NEAREST, SETTLES
from ....spec.lloyd import can_empty_a_cluster
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import show_solution
from .empty_clusters import emptied_runs, shows_an_empty_cluster
from .iterations import empties_a_cluster

if TYPE_CHECKING:
    from ....reports.document import Document
    from ...run.examination import Examination


class KMeansMarking(Marking):
    def hard_kinds(self, case: Case) -> list[str]:
        usual = super().hard_kinds(case)
        return ["empty-classes", *usual] if _may_empty_a_cluster(case) else usual

    def earns(self, trial: Trial, clause: Clause) -> bool:
        """One cluster about the overall mean is a fixed point too, and earns nothing."""
        if not super().earns(trial, clause):
            return False
        return clause.is_form or len(np.unique(trial.answer.labels)) == trial.case.cluster_count

    def excused(self, examination: "Examination") -> dict[Trial, str]:
        early = [
            t for t in examination.trials if [p.clause for p in t.verdict.parts if p.failed] == [SETTLES]
        ]
        return dict.fromkeys(early, "early-stop") | dict.fromkeys(emptied_runs(examination), "empty-classes")

    def kind_shown_by(self, trial: Trial) -> str | None:
        return "empty-classes" if shows_an_empty_cluster(trial.reply) else None

    @property
    def kind_of_threshold(self) -> str:
        return "early-stop"

    def work(self, trial: Trial, document: "Document") -> None:
        show_solution(trial, "kmeans", document, starts=[_starts(trial, document)])


def _may_empty_a_cluster(case: Case) -> bool:
    """Drawn starts do when they are many. Given ones do if some tie-break does."""
    if k := case.arguments.get("k"):
        return 2 * k > max(case.size, 6) or (k == case.size and bool(case.series))
    assert case.space
    starts = case.arguments["centers"]
    return len(starts) > 1 and (empties_a_cluster(case) or can_empty_a_cluster(case.space, starts))


def _starts(trial: Trial, document: "Document") -> Floats:
    """Where a student's k-means drew its own, it is taken up from where it ended."""
    arguments = trial.call.arguments
    if "centers" in arguments:
        return arguments["centers"]
    if trial.breaks(NEAREST) or trial.breaks(MEAN):
        ends = trial.answer.centers
        if len(np.unique(ends, axis=0)) == arguments["k"] and np.abs(ends).max() < 1e9:
            document.paragraph("From the centers that you return, the iteration still has work to do.")
            return ends
    return np.unique(arguments["points"], axis=0)[: arguments["k"]]
