"""Handing a student's failing input to the solver, which is imported only then, as it is slow to load."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ....reports.document import Document
    from ...run.trial import Trial
    from ...solve import Exercise


def exercise_of(trial: "Trial", document: "Document", method: str = "", **options: Any) -> "Exercise":
    from ...datafiles import Data
    from ...solve import Exercise

    arguments, n = trial.call.arguments, trial.case.size
    given = {name: arguments.get(name) for name in ("points", "dissimilarity", "weights")}
    options |= {name: arguments[name] for name in ("metric", "k", "radius") if name in arguments}
    data = Data("", (), n, [str(x) for x in range(n)], **given)  # pyright: ignore[reportArgumentType]
    return Exercise(data, method, document, **options)


def show_solution(trial: "Trial", method: str, document: "Document", **options: Any) -> None:
    from ...solve import SOLVERS

    SOLVERS[method][0](exercise_of(trial, document, method, **options))


def show_data(trial: "Trial", document: "Document") -> None:
    """The partition that was given, or else the dissimilarities."""
    from ...solve.showing import show_dissimilarities, show_partition

    arguments = trial.call.arguments
    if trial.case.space is None or "centers" in arguments:
        return
    if "labels" in arguments:
        show_partition(exercise_of(trial, document), arguments["labels"])
    else:
        show_dissimilarities(exercise_of(trial, document))
