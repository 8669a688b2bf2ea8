"""Working a student's failing input by hand. The solver is imported only then, as it is slow to load."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ....reports.document import Document, Marked
from ....spec.core.arrays import Floats, Integers
from ....spec.tree import read_tree

if TYPE_CHECKING:
    from ...run.trial import Trial
    from ...solve import Exercise


@dataclass
class Working(Document):
    """Its `names` are those of the points."""

    first_index: int = 0  # from which the student's language numbers points and clusters


def first_label(trial: "Trial", working: Working) -> int:
    """The number of the first cluster, in an answer that numbers them."""
    return trial.verdict.conventions.get("first_label", [working.first_index])[0]


def exercise_of(trial: "Trial", document: Working, method: str = "") -> "Exercise":
    """It knows how numbers, points and clusters are written."""
    from ...datafiles import Data
    from ...solve import Exercise

    arguments, n = trial.call.arguments, trial.case.size
    given = {name: arguments.get(name) for name in ("points", "dissimilarity", "weights")}
    options = {name: arguments[name] for name in ("metric", "k", "radius") if name in arguments}
    data = Data("", (), n, list(document.names or ()), **given)  # pyright: ignore[reportArgumentType]
    return Exercise(data, method, document, **options)


def show_solution(trial: "Trial", method: str, document: Working) -> None:
    from ...solve import SOLVERS

    SOLVERS[method][0](exercise_of(trial, document, method))


def show_data(trial: "Trial", document: Working) -> None:
    """The merges or the clusters that were given, and the dissimilarities."""
    from ...solve.showing import show_dissimilarities

    arguments = trial.call.arguments
    if "merges" in arguments:
        _show_merges(arguments["merges"], document)
    elif trial.case.space:
        exercise = exercise_of(trial, document)
        show_dissimilarities(exercise)
        if "labels" in arguments:
            show_clusters(exercise, arguments["labels"] + document.first_index)


def show_clusters(exercise: "Exercise", labels: Integers) -> None:
    """Under the numbers that the student's function was given."""
    words = exercise.document.words
    rows = ([str(label), exercise.group(np.flatnonzero(labels == label))] for label in np.unique(labels))
    exercise.document.grid([words("cluster"), words("members")], rows, worded=(0, 1))


def show_means(exercise: "Exercise", labels: Integers) -> Floats:
    """The center of each cluster, as a sum and a division. Gives them, one a row."""
    document, words, points = exercise.document, exercise.document.words, exercise.space.data
    is_weighted = exercise.data.weights is not None
    masses = exercise.space.weights if is_weighted else np.ones(exercise.n)
    rows, centers = [], []
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        total, mass = masses[members] @ points[members], masses[members].sum()
        centers.append(total / mass)
        division = f"{exercise.point(total)} / {exercise.number(mass)}"
        rows.append([str(label), exercise.group(members), f"{division} = {exercise.point(centers[-1])}"])
    if is_weighted:
        document.paragraph("A center is the sum of weight × point, divided by the sum of the weights.")
    else:
        document.paragraph("A center is the sum of the cluster's points, divided by their number.")
    document.grid([words("cluster"), words("members"), words("center")], rows, worded=(0, 1, 2))
    return np.array(centers)


def show_nearest(exercise: "Exercise", centers: Floats, first: int) -> None:
    """The distance from each point to each center. The clusters are numbered from `first`."""
    document, space = exercise.document, exercise.space
    distances = space.metric.between(space.data[:, None], centers)
    titles = [document.words("center {label}", label=first + j) for j in range(len(centers))]
    rows = (
        [name, *((Marked if np.isclose(d, row.min(), atol=0) else str)(exercise.number(d, 1)) for d in row)]
        for name, row in zip(exercise.names, distances, strict=True)
    )
    for title, center in zip(titles, centers, strict=True):
        document.paragraph("{name}: {value}", "muted", name=title, value=exercise.point(center))
    document.paragraph("The distance from each point to each center. The least of each row is marked.")
    document.grid([document.words("point"), *titles], rows)


def _show_merges(merges: Floats, document: Working) -> None:
    tree, words = read_tree(merges), document.words
    rows = []
    for row, height in enumerate(tree.heights):
        a, b = tree.merged_at(row)
        rows.append([str(row + 1), words("{a} and {b}", a=a, b=b), words("{value}", value=height)])
    document.grid([words("step"), words("clusters merged"), words("height")], rows, worded=(1,))
