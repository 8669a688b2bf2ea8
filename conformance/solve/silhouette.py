"""The silhouette of a partition, point by point."""

import numpy as np

from ...engines import vectorized
from ...spec import InputError, check_silhouette
from ...spec.beyond.silhouette import mean_distances
from ...spec.core.arrays import Floats, Integers
from ...spec.core.wording import Sentence
from .exercise import Exercise, Solution
from .runs import all_starts, best_of, run_from
from .showing import MOST_ROWS, show_dissimilarities, show_points


def solve_silhouette(exercise: Exercise) -> Solution:
    document, words = exercise.document, exercise.document.words
    given = exercise.partition or [str(label + 1) for label in _found_partition(exercise)]
    titles, labels = np.unique(given, return_inverse=True)
    if len(titles) < 2:
        raise InputError(Sentence("the silhouette needs at least two clusters"))
    values = vectorized.silhouette(**exercise.objects, labels=labels)
    document.paragraph(
        "For each point, a is its mean distance to the other points of its cluster, and b is the least of "
        "its mean distances to another cluster. Its silhouette is s = (b − a) / max(a, b), "
        "or 0 if it is alone."
    )
    show_dissimilarities(exercise)
    if exercise.shows_steps:
        _show_each_point(exercise, given, labels, values)
    document.heading("Result")
    groups = (np.flatnonzero(labels == label) for label in range(len(titles))[:MOST_ROWS])
    rows = (
        [str(title), exercise.number(values[group].mean()), exercise.group(group)]
        for title, group in zip(titles, groups, strict=False)
    )
    document.grid([words("cluster"), words("mean silhouette"), words("members")], rows, worded=(0, 2))
    show_points(exercise, labels=given)
    document.paragraph("The mean silhouette is {mean}.", mean=exercise.number(values.mean()))
    return Solution(check_silhouette(values, labels, **exercise.objects), labels)


def _found_partition(exercise: Exercise) -> Integers:
    if exercise.k is None:
        raise InputError(Sentence("silhouette needs --partition FILE, or -k to find a partition"))
    if exercise.has_centers:
        exercise.document.paragraph("The partition is the best of 10 runs of k-means.")
        return best_of(run_from(exercise, starts) for starts in all_starts(exercise, usual_count=10)).labels
    exercise.document.paragraph("The partition is found by k-medoids.")
    return vectorized.kmedoids(**exercise.objects, k=exercise.k, seed=exercise.seed)[1]


def _show_each_point(exercise: Exercise, given: list[str], labels: Integers, values: Floats) -> None:
    document, words, number = exercise.document, exercise.document.words, exercise.number
    (a, b), sizes, rows = mean_distances(exercise.space, labels), np.bincount(labels), []
    for x, label in enumerate(labels):
        sums = np.bincount(labels, exercise.space.table[x])
        nearest = int(np.where(np.arange(len(sizes)) == label, np.inf, sums / sizes).argmin())
        own = (
            f"{number(float(sums[label]))} / {sizes[label] - 1} = {number(a[x])}" if sizes[label] > 1 else "–"
        )
        other = f"{number(sums[nearest])} / {sizes[nearest]} = {number(b[x])}"
        rows.append([exercise.names[x], given[x], own, other, number(values[x])])
    document.heading("Each point")
    document.grid([words("point"), words("cluster"), "a", "b", "s"], rows, worded=range(4))
