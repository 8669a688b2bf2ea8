"""How a count of partitions is marked."""

from ...cases import Case
from ..core.marking import Marking


class CountMarking(Marking):
    def hard_kinds(self, case: Case) -> list[str]:
        """None: the smallest counts are those on which all the others rest."""
        return []

    def decoy(self, case: Case) -> Case:
        return case.having(n=case.size + 1)
