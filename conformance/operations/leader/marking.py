"""How the leader algorithm is marked."""

import math

from ...cases import Case
from ..core.marking import Marking


class LeaderMarking(Marking):
    def is_telling(self, case: Case) -> bool:
        assert case.space
        table = case.space.table
        least = table[table > 0].min(initial=math.inf)
        return case.size >= 5 and least < case.arguments["radius"] < table[0].max()
