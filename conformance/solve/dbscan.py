"""DBSCAN: the neighbors of each point, then the clusters that grow from the core points."""

import math

import numpy as np

from ...engines import vectorized
from ...spec import InputError, check_dbscan
from ...spec.beyond.dbscan import NOISE
from ...spec.core.arrays import Booleans, Integers
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Sentence
from .exercise import MOST_DETAILED, Exercise, Solution
from .showing import show_dissimilarities, show_partition


def solve_dbscan(exercise: Exercise) -> Solution:
    document, radius, min_points = exercise.document, exercise.radius, exercise.min_points
    if radius is None or min_points is None or not 0 <= radius < math.inf:
        raise InputError(Sentence("dbscan needs a --radius, from 0 up, and --min-points"))
    reach = radius + float(FLOAT64.margin(radius)) / 4  # on paper, 0.4 − 0.1 is within 0.3
    labels = vectorized.dbscan(**exercise.objects, radius=reach, min_points=min_points)
    document.paragraph(
        "The neighbors of a point are those at distance {radius} or less, itself included. A core point has "
        "at least {count}. Any other neighbor of a core point is a border point. The rest is noise.",
        radius=radius,
        count=min_points,
    )
    show_dissimilarities(exercise)
    if exercise.shows_steps:
        near = exercise.space.table <= reach
        is_core = near.sum(axis=1) >= min_points
        _show_neighbors(exercise, near, is_core, labels)
        _show_growth(exercise, near, is_core, labels)
    document.heading("Result")
    show_partition(exercise, labels)
    return Solution(check_dbscan(labels, reach, min_points, **exercise.objects), labels)


def _show_neighbors(exercise: Exercise, near: Booleans, is_core: Booleans, labels: Integers) -> None:
    document, words, rows = exercise.document, exercise.document.words, []
    for x, name in enumerate(exercise.names):
        role = words("core") if is_core[x] else words("noise") if labels[x] == NOISE else words("border")
        rows.append([name, str(near[x].sum()), role, exercise.group(np.flatnonzero(near[x]), MOST_DETAILED)])
    document.heading("Neighbors")
    document.grid([words("point"), words("count"), words("role"), words("neighbors")], rows, worded=(0, 2, 3))


def _show_growth(exercise: Exercise, near: Booleans, is_core: Booleans, labels: Integers) -> None:
    document = exercise.document
    for label in range(labels.max() + 1):
        left = labels == label
        reached = np.flatnonzero(left & is_core)[:1]
        document.heading("Cluster {label}", label=label + 1)
        document.paragraph("It starts from the core point {point}.", point=exercise.names[reached[0]])
        left[reached] = False
        while (cores := reached[is_core[reached]]).size and left.any():
            reached = np.flatnonzero(left & near[cores].any(axis=0))
            left[reached] = False
            document.paragraph(
                "The neighbors of {cores} add {points}.",
                cores=exercise.group(cores, MOST_DETAILED),
                points=exercise.group(reached, MOST_DETAILED),
            )
    for x in np.flatnonzero(~is_core):
        if len(choices := np.unique(labels[near[x] & is_core])) > 1:
            document.paragraph(
                "There is a tie: the border point {point} could join any of the clusters {labels}.",
                "warn",
                point=exercise.names[x],
                labels=document.listed(map(str, choices + 1)),
            )
