"""k-means, iteration by iteration, from one set of starts or the best of several."""

from collections.abc import Sequence

import numpy as np

from ...engines import naive
from ...reports.document import Marked
from ...spec import Verdict, check_restarts
from ...spec.assignment import nearest_centers
from ...spec.core.arrays import Floats
from ...spec.core.tolerance import FLOAT64
from .exercise import MOST_DETAILED, Exercise, Solution
from .runs import Run, all_starts, best_of, other_ends, run_from
from .showing import MOST_ROWS, show_partition, show_points


def solve_kmeans(exercise: Exercise) -> Solution:
    runs = [run_from(exercise, starts) for starts in all_starts(exercise, usual_count=1)]
    exercise.document.paragraph(
        "Each point goes to a nearest center, then each center moves to the mean of its cluster, "
        "until none moves."
    )
    if len(runs) > 1:
        exercise.document.heading("Restarts")
        show_runs(exercise, runs)
    return conclude(exercise, runs)


def show_runs(exercise: Exercise, runs: Sequence[Run]) -> None:
    document, words, best = exercise.document, exercise.document.words, best_of(runs)
    rows = [
        [
            str(rank),
            exercise.points(run.starts),
            exercise.points(run.centers),
            (Marked if run is best else str)(exercise.number(run.within)),
        ]
        for rank, run in enumerate(runs, start=1)
        if rank <= MOST_ROWS or run is best
    ]
    document.grid([words("run"), words("starts"), words("ends"), words("within")], rows, worded=(1, 2))
    if len(runs) > len(rows):
        document.paragraph("These are {shown} of the {count} runs.", shown=len(rows), count=len(runs))


def conclude(exercise: Exercise, runs: Sequence[Run]) -> Solution:
    """Follow the best run to its end."""
    document, best = exercise.document, best_of(runs)
    if len(runs) == 1:
        document.heading("Starts")
    else:
        document.heading("Starts of the best run")
    document.paragraph("The centers start at {centers}.", centers=exercise.points(best.starts))
    if len(runs) == 1 and not exercise.starts and exercise.method == "kmeans":
        document.paragraph(
            "They are drawn with --seed {seed}. Others may end better: try --restarts 10.",
            "muted",
            seed=exercise.seed,
        )
    if exercise.shows_steps:
        show_points(exercise, centers=best.starts)
        _show_iterations(exercise, best.starts)
    document.heading("Result")
    document.paragraph("The centers end at {centers}.", centers=exercise.points(best.centers))
    if len(np.unique(best.labels)) < len(best.centers):
        document.paragraph("A cluster is empty, and its center stays where it was.", "warn")
    show_partition(exercise, best.labels, best.centers)
    for centers in other_ends(exercise, best)[:MOST_ROWS] if exercise.shows_steps else ():
        ends = exercise.points(centers)
        if len(centers) == len(best.centers):
            document.paragraph("Another tie-break ends at {centers}.", "warn", centers=ends)
        else:
            document.paragraph(
                "Another tie-break ends at {centers}, with an empty cluster.", "warn", centers=ends
            )
    kept = check_restarts(
        best.labels, [run.labels for run in runs], exercise.space.data, exercise.data.weights
    )
    return Solution(Verdict.of([best.check(exercise), kept]), best.labels)


def _show_iterations(exercise: Exercise, starts: Floats) -> None:
    document, words, space = exercise.document, exercise.document.words, exercise.space
    header, centers = [words("cluster"), words("center"), words("new center"), words("members")], starts
    for step, (labels, moved) in enumerate(
        naive.lloyd_iterations(space.data, starts, exercise.data.weights), start=1
    ):
        document.heading("Iteration {step}", step=step)
        if np.array_equal(moved, centers) and step > 1:
            document.paragraph("No point changes cluster, so no center moves.")
        else:
            members = (
                exercise.group(np.flatnonzero(labels == j), MOST_DETAILED) for j in range(len(centers))
            )
            ranks = map(str, range(1, len(centers) + 1))
            rows = zip(ranks, map(exercise.point, centers), map(exercise.point, moved), members, strict=True)
            document.grid(header, rows, worded=(3,))
            within = naive.inertia(space.data, labels, space.weights)[0]
            document.paragraph("The within-cluster inertia is {within}.", within=exercise.number(within))
            show_points(exercise, labels=labels + 1, centers=moved)
        _show_ties(exercise, centers)
        centers = moved


def _show_ties(exercise: Exercise, centers: Floats) -> None:
    nearest = nearest_centers(exercise.space, centers, FLOAT64)
    for pattern in np.unique(nearest[nearest.sum(axis=1) > 1], axis=0):
        exercise.document.paragraph(
            "There is a tie: {objects} could go to any of the centers {centers}.",
            "warn",
            objects=exercise.group(np.flatnonzero((nearest == pattern).all(axis=1)), MOST_DETAILED),
            centers=exercise.points(centers[pattern]),
        )
