"""k-medoids: the two steps that alternate, then the swaps of PAM."""

import numpy as np

from ...engines import naive
from ...reports.document import Marked
from ...spec import InputError, check_kmedoids
from ...spec.beyond.kmedoids import ALGORITHM, best_swap, costs_as_medoid
from ...spec.core.arrays import Floats, Integers
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Sentence
from ..datafiles import Directory
from .exercise import MOST_DETAILED, Exercise, Solution
from .showing import show_dissimilarities, show_partition


def solve_kmedoids(exercise: Exercise) -> Solution:
    document, medoids = exercise.document, _starts(exercise)
    document.paragraph(
        "Each point goes to a nearest medoid. Then the member with the least sum of distances to its cluster "
        "becomes the medoid. The cost is the sum of the distances from each point to its medoid."
    )
    show_dissimilarities(exercise)
    document.heading("Starts")
    document.paragraph("The medoids start at {medoids}.", medoids=exercise.group(medoids))
    if exercise.is_small:
        iterations = list(naive.medoid_iterations(exercise.space.table, medoids))
        for step, (medoids, labels) in enumerate(iterations, start=1):
            if exercise.shows_steps:
                document.heading("Iteration {step}", step=step)
                _show_iteration(exercise, medoids, np.array(labels))
        document.paragraph("No medoid moves. The alternating method stops here.")
    medoids = _after_swaps(exercise, medoids)
    distances = _to_medoids(exercise, medoids)
    labels = distances.argmin(axis=0)
    labels[medoids] = np.arange(len(medoids))
    document.heading("Result")
    document.paragraph(
        "The medoids are {medoids}, and the cost is {cost}.",
        medoids=exercise.group(medoids, MOST_DETAILED),
        cost=exercise.number(distances.min(axis=0).sum()),
    )
    show_partition(exercise, labels, medoids=medoids)
    pam = {ALGORITHM.name: "pam"}
    return Solution(check_kmedoids((medoids, labels), **exercise.objects, conventions=pam), labels)


def _starts(exercise: Exercise) -> list[int]:
    if not exercise.starts:
        if exercise.k is None:
            raise InputError(Sentence("{method} needs -k or --starts", method=exercise.method))
        random = np.random.default_rng(exercise.seed)
        return sorted(random.choice(exercise.n, exercise.k, replace=False).tolist())
    directory, text = Directory(exercise.data), ",".join(map(str, exercise.starts))
    if not (medoids := directory.members(text)):
        raise directory.unknown("--starts", text)
    if len(exercise.starts) > 1 or {len(medoids), len(set(medoids))} != {exercise.k or len(medoids)}:
        raise InputError(Sentence("give --starts once, with k different points"))
    return medoids


def _to_medoids(exercise: Exercise, medoids: list[int]) -> Floats:
    return exercise.space.between(np.array(medoids), np.arange(exercise.n))


def _show_iteration(exercise: Exercise, medoids: list[int], labels: Integers) -> None:
    document, words, names = exercise.document, exercise.document.words, exercise.names
    distances, sums, rows = _to_medoids(exercise, medoids), costs_as_medoid(exercise.space, labels), []
    is_nearest = ~FLOAT64.exceeds(distances, distances.min(axis=0))
    for x, label in enumerate(labels):
        is_best = not FLOAT64.exceeds(sums[x], sums[labels == label].min())
        to_each = (
            (Marked if is_least else str)(exercise.number(d))
            for d, is_least in zip(distances[:, x], is_nearest[:, x], strict=True)
        )
        total = (Marked if is_best else str)(exercise.number(sums[x]))
        rows.append([names[x], *to_each, str(label + 1), total])
    titles = [words("to {medoid}", medoid=names[medoid]) for medoid in medoids]
    document.grid([words("point"), *titles, words("cluster"), words("sum to its cluster")], rows)
    document.paragraph("The cost is {cost}.", cost=exercise.number(distances.min(axis=0).sum()))
    if (tied := np.flatnonzero(is_nearest.sum(axis=0) > 1)).size:
        document.paragraph(
            "There is a tie: {points} could go to another medoid.", "warn", points=exercise.group(tied)
        )


def _after_swaps(exercise: Exercise, medoids: list[int]) -> list[int]:
    document, medoids = exercise.document, list(medoids)
    document.heading("Swaps (PAM)")
    while True:
        distances = _to_medoids(exercise, medoids)
        cost, place, entering = best_swap(exercise.space, distances)
        if not FLOAT64.exceeds(distances.min(axis=0).sum(), cost):
            document.paragraph("No swap of a medoid with another point lowers the cost.")
            return medoids
        document.paragraph(
            "The best swap replaces {old} by {new}, and lowers the cost to {cost}.",
            old=exercise.names[medoids[place]],
            new=exercise.names[entering],
            cost=exercise.number(cost),
        )
        medoids[place] = entering
