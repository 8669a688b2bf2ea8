"""How a fitted mixture is marked."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ....spec.beyond.mixture import has_equal_components
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working

if TYPE_CHECKING:
    from ..core.operation import Operation


class FitMarking(Marking):
    def aimed(self, operation: "Operation", seed: int) -> Iterable[Case]:
        """No cloud comes from the families, so these are all that a question has."""
        return operation.cases.aimed(operation, seed, 2)

    def guesses(self, case: Case) -> Iterator[Any]:
        yield from ()

    def is_idle(self, trial: Trial) -> bool:
        return has_equal_components(trial.answer)

    def work(self, trial: Trial, document: Working) -> None:
        """Nobody fits a mixture by hand."""
