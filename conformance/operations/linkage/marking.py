"""How a linkage is marked."""

from typing import TYPE_CHECKING

from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import show_solution

if TYPE_CHECKING:
    from ....reports.document import Document


class LinkageMarking(Marking):
    def work(self, trial: Trial, document: "Document") -> None:
        show_solution(trial, str(trial.case.method), document)
