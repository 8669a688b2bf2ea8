"""How strong forms are marked."""

from ...cases import Case
from ..core.marking import Marking


class StrongFormsMarking(Marking):
    def is_telling(self, case: Case) -> bool:
        forms = {*map(tuple, case.arguments["labelings"].T.tolist())}
        return case.size >= 5 and 1 < len(forms) < case.size
