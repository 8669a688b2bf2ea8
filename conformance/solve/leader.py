"""The leader algorithm, point by point."""

import math

import numpy as np

from ...engines import vectorized
from ...spec import InputError, check_leader
from ...spec.core.arrays import Integers
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Sentence
from .exercise import Exercise, Solution
from .showing import show_dissimilarities, show_partition


def solve_leader(exercise: Exercise) -> Solution:
    document, radius = exercise.document, exercise.radius
    if radius is None or not 0 <= radius < math.inf:
        raise InputError(Sentence("leader needs a --radius, from 0 up"))
    labels = vectorized.leader(**exercise.objects, radius=radius)
    document.paragraph(
        "In the order of the data, a point joins the first leader within {radius}, or else becomes a leader.",
        radius=radius,
    )
    show_dissimilarities(exercise)
    if exercise.shows_steps:
        document.heading("One pass")
        header = [
            document.words("point"),
            document.words("distances to the leaders"),
            document.words("decision"),
            document.words("also valid"),
        ]
        document.grid(
            header, (_step(exercise, labels, x, radius) for x in range(exercise.n)), worded=range(4)
        )
    document.heading("Result")
    show_partition(exercise, labels)
    return Solution(check_leader(labels, radius, **exercise.objects), labels)


def _step(exercise: Exercise, labels: Integers, x: int, radius: float) -> list[str]:
    words, names = exercise.document.words, exercise.names
    leaders = np.unique(labels[:x], return_index=True)[1]
    distances = exercise.space.table[x, leaders]

    def decision(label: int) -> str:
        return (
            words("joins {leader}", leader=names[leaders[label]]) if label < len(leaders) else words("leads")
        )

    # The course's text does not say which leader to join, nor what to do at exactly the radius.
    table = exercise.space.table[np.ix_([*leaders, x], [*leaders, x])]
    in_reach = np.flatnonzero(~FLOAT64.exceeds(distances, radius)).tolist()
    valid = [
        label
        for label in (*in_reach, len(leaders))
        if label != labels[x] and check_leader([*range(len(leaders)), label], radius, dissimilarity=table)
    ]
    seen = [
        words("{name}: {value}", name=names[y], value=exercise.number(d))
        for y, d in zip(leaders, distances, strict=True)
    ]
    return [
        names[x],
        exercise.choices(seen),
        decision(labels[x]),
        exercise.choices([*map(decision, valid)]),
    ]
