"""A failing input, worked as the course would work it."""

import numpy as np

from ....engines import vectorized
from ....reports.document import Document
from ....reports.summary import brief
from ....spec.core.answers import read_centers
from ....spec.kmeans import MEAN, NEAREST
from ...datafiles import Data
from ...protocol.worker import plain
from ...run.trial import Trial
from ...solve import SOLVERS, Exercise
from ...solve.exercise import STEP_BY_STEP
from ...solve.showing import show_dissimilarities, show_partition

WORKED_AS = {"spanning_tree": "mst", "subdominant": "single", "leader": "leader", "kmeans": "kmeans"}


def show_working(trial: Trial, working: Document) -> None:
    operation, arguments = trial.case.operation.name, trial.call.arguments
    if trial.case.size > STEP_BY_STEP and operation != "partition_count":
        return
    if "points" in arguments or "dissimilarity" in arguments:
        _work(trial, working)
    answer = plain(getattr(vectorized, operation)(**arguments))
    working.heading("One right answer")
    working.paragraph("{answer}", "code", answer=brief(_rounded(answer)))


def _work(trial: Trial, working: Document) -> None:
    operation, arguments, n = trial.case.operation.name, trial.call.arguments, trial.case.size
    objects = {name: arguments.get(name) for name in ("points", "dissimilarity", "weights")}
    method = trial.case.method if operation.startswith("linkage") else WORKED_AS.get(operation)
    exercise = Exercise(
        Data("", (), n, [str(x) for x in range(n)], **objects),  # pyright: ignore[reportArgumentType]
        method or "",
        working,
        **{name: arguments[name] for name in ("metric", "k", "radius") if name in arguments},
        starts=[
            ";".join(" ".join(map(repr, row)) for row in starts) + ";" for starts in _starts(trial, working)
        ],
    )
    if method:
        SOLVERS[method][0](exercise)
    elif "labels" in arguments:
        show_partition(exercise, arguments["labels"])
    elif operation != "assign":
        show_dissimilarities(exercise)


def _starts(trial: Trial, working: Document) -> list[list[list[float]]]:
    """Where a student's k-means drew its own, it is taken up from where it ended."""
    arguments = trial.call.arguments
    if trial.case.operation.name != "kmeans":
        return []
    if "centers" in arguments:
        return [arguments["centers"].tolist()]
    if trial.breaks(NEAREST) or trial.breaks(MEAN):
        ends = read_centers(trial.reply.answer[0], None, arguments["points"].shape[1])
        if len(np.unique(ends, axis=0)) == arguments["k"] and np.abs(ends).max() < 1e9:
            working.paragraph("From the centers that you return, the iteration still has work to do.")
            return [ends.tolist()]
    return [np.unique(arguments["points"], axis=0)[: arguments["k"]].tolist()]


def _rounded(answer: object) -> object:
    if isinstance(answer, list):
        return [_rounded(item) for item in answer]
    return float(f"{answer:.6g}") if isinstance(answer, float) else answer
