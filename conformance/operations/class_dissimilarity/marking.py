"""How the dissimilarity of two clusters is explained."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ....engines import vectorized
from ....spec.core.conventions import WARD_HEIGHTS
from ....spec.core.wording import Group, Sentence
from ....spec.methods import METHODS
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working, exercise_of

if TYPE_CHECKING:
    from ...solve import Exercise


RULES = {
    "single": Sentence("Single linkage takes the least of these."),
    "complete": Sentence("Complete linkage takes the largest of these."),
    "average": Sentence("Average linkage takes the mean of these, by the weights of the points."),
    "centroid": Sentence("Centroid linkage takes its square root."),
    "ward": Sentence("Ward's Δ is this, times P(A)·P(B) / (P(A) + P(B))."),
}


class PairMarking(Marking):
    def work(self, trial: Trial, document: Working) -> None:
        arguments = trial.call.arguments
        show_dissimilarity(
            exercise_of(trial, document, str(trial.case.method)), arguments["a"], arguments["b"]
        )


def show_dissimilarity(exercise: "Exercise", a: list[int], b: list[int]) -> None:
    """Of two clusters, by a method that needs no history."""
    document, method = exercise.document, exercise.method
    if METHODS[method].uses_centers and not exercise.space.has_points:
        return  # a table has no centers to show
    document.heading("The dissimilarity of {a} and {b}", a=Group(a), b=Group(b))
    show = _show_centers if METHODS[method].uses_centers else _show_pairs
    show(exercise, a, b)
    given: dict[str, Any] = exercise.objects | {"weights": exercise.data.weights}
    value = vectorized.class_dissimilarity(a=a, b=b, method=method, **given)
    value = WARD_HEIGHTS["delta"](np.asarray(value), exercise.n).item() if method == "ward" else value
    document.paragraph("{rule} That gives {value}.", rule=RULES[method], value=exercise.number(value))
    if method == "ward":
        document.paragraph("The same on another usual scale, such as nΔ or √(2nΔ), is right too.", "muted")


def _show_pairs(exercise: "Exercise", a: list[int], b: list[int]) -> None:
    document, names = exercise.document, exercise.names
    document.paragraph("The dissimilarity from each point of one cluster to each point of the other.")
    rows = ([names[x], *map(exercise.number, exercise.space.table[x, b])] for x in a)
    document.grid(["", *(names[y] for y in b)], rows)


def _show_centers(exercise: "Exercise", a: list[int], b: list[int]) -> None:
    document, space = exercise.document, exercise.space
    centers = [np.average(space.data[side], 0, space.weights[side]) for side in (a, b)]
    for side, center in zip((a, b), centers, strict=True):
        document.paragraph(
            "The cluster {cluster} has the weight P = {weight} and the center g = {center}.",
            cluster=exercise.group(side),
            weight=exercise.number(space.weights[side].sum()),
            center=exercise.point(center),
        )
    square = ((centers[0] - centers[1]) ** 2).sum()
    document.paragraph("The squared distance between the centers is {value}.", value=exercise.number(square))
