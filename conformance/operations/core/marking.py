"""What grading needs to know of an operation. The defaults suit most: a subclass overrides what differs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ....spec import Clause
from ...cases import Case
from ...cases.edits import restricted, with_lengths
from .working import show_data, show_solution

if TYPE_CHECKING:
    from ....reports.document import Document
    from ...run.examination import Examination
    from ...run.trial import Trial

FINEST_GAP = 1e-4  # below this, an honest `isclose` takes two numbers for equal


class Shelf(NamedTuple):
    """Ready-made functions of one library."""

    package: str  # with the modules inside it
    functions: str  # a regular expression for their names
    language: str = "python"


@dataclass(frozen=True, kw_only=True)
class Marking:
    usual_size: int = 40  # the most points in a question that does not say
    least_size: int = 4  # that a question may give as its most
    ready_made: tuple[Shelf, ...] = ()  # what does this job, besides the linkages and k-means of libraries
    solved_as: str | None = None  # the method of `clusterspec solve` that works one of its inputs

    def hard_kinds(self, case: Case) -> list[str]:
        """What makes this input more than ordinary."""
        kinds = {
            "tiny-sizes": case.size <= 2,
            "duplicates": case.has_duplicates,
            "extreme-scales": case.is_tiny or case.is_huge or case.is_offset or _has_fine_gaps(case),
        }
        return [kind for kind, is_so in kinds.items() if is_so]

    def is_telling(self, case: Case) -> bool:
        """Whether a guess is unlikely to be right."""
        return case.size >= 5 and 1 < (case.cluster_count or 2) < case.size - 1

    def earns(self, trial: "Trial", clause: Clause) -> bool:
        return bool(trial.part(clause)) or not trial.verdict.failed

    def excused(self, examination: "Examination") -> dict["Trial", str]:
        """The failures on ordinary inputs that a right program would share, each with its kind."""
        return {}

    def kind_shown_by(self, trial: "Trial") -> str | None:
        """The kind of advice that a failure calls for, whatever its input."""
        return None

    @property
    def kind_of_threshold(self) -> str:
        return "extreme-scales"

    def decoy(self, case: Case) -> Case:
        """An input of the same shape with another answer, by which a ready-made function is misled."""
        return with_lengths(restricted(case, np.roll(np.arange(case.size), 1)), lambda lengths: 3 * lengths)

    def work(self, trial: "Trial", document: "Document") -> None:
        """Work a small input by hand, for the student who got it wrong."""
        if self.solved_as:
            show_solution(trial, self.solved_as, document)
        else:
            show_data(trial, document)


def _has_fine_gaps(case: Case) -> bool:
    """Two points nearly coincide, or all lie almost on a grid, so that many distances nearly tie."""
    if case.space is None:
        return False
    table, data = case.space.table, case.space.data
    off_grid = np.abs(data - np.rint(data)).max()
    return bool(((table > 0) & (table < FINEST_GAP)).any() or 1e-12 < off_grid < FINEST_GAP)
