"""How a count of partitions is marked."""

from ....engines import naive
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Kind, Marking
from ..core.working import Working


class CountMarking(Marking):
    def hard_kinds(self, case: Case) -> list[Kind]:
        """None: the smallest counts are those on which all the others rest."""
        return []

    def decoy(self, case: Case) -> Case:
        return case.having(n=case.size + 1)

    def work(self, trial: Trial, document: Working) -> None:
        n, k = trial.case.size, trial.case.arguments["k"]
        if 1 < k < n:
            alone, joined = naive.partition_count(n - 1, k - 1), naive.partition_count(n - 1, k)
            steps = f"S({n - 1}, {k - 1}) + {k} × S({n - 1}, {k}) = {alone} + {k} × {joined}"
            document.paragraph("The last point is alone, or it joins one of the k clusters of the others.")
            document.paragraph("{call}", "code", call=f"S({n}, {k}) = {steps} = {alone + k * joined}")
