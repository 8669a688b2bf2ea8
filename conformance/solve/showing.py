"""The parts that several solutions share: the data, a table of pairs, a hierarchy, a partition."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ...reports.document import Marked
from ...reports.figures import dendrogram_figure, points_figure
from ...reports.sketches import dendrogram_sketch
from ...spec.beyond.dbscan import NOISE
from ...spec.core.answers import read_partition
from ...spec.core.arrays import Booleans, Floats, Integers
from ...spec.core.tolerance import FLOAT64
from ...spec.inertia import inertia_of, means
from ...spec.tree import Tree
from .exercise import MOST_DETAILED, STEP_BY_STEP, Exercise

MOST_ROWS = 30  # of a summary


def show_points(exercise: Exercise, **marks: Any) -> None:
    if exercise.data.points is not None:
        exercise.document.figure(partial(points_figure, exercise.data.points, names=exercise.names, **marks))


def show_dissimilarities(exercise: Exercise) -> None:
    document = exercise.document
    if not exercise.shows_tables:
        return
    if exercise.data.points is None:
        document.heading("Dissimilarities")
    elif exercise.has_centers:
        document.heading("Euclidean distances")
    else:
        document.heading("Dissimilarities, by the metric {metric}", metric=exercise.metric)
    show_points(exercise)
    show_pairs(exercise, exercise.names, exercise.space.table)
    if exercise.data.weights is not None:
        shares = (
            f"P({name}) = {exercise.number(p)}"
            for name, p in zip(exercise.names, exercise.space.weights, strict=True)
        )
        document.paragraph("The weights: {weights}.", weights=document.listed(shares))


def show_pairs(
    exercise: Exercise, titles: Sequence[str], table: Floats, marked: Booleans | None = None
) -> None:
    """The lower triangle, with enough digits to see why the marked entries are the least."""
    lower, extra = np.tri(len(table), k=-1, dtype=bool), 0
    if marked is not None and (others := table[lower & ~marked]).size:
        least, runner_up = table[lower & marked].max(), others.min()
        extra = next((e for e in range(15) if exercise.number(least, e) != exercise.number(runner_up, e)), 0)

    def cell(row: int, column: int) -> str:
        text = exercise.number(table[row, column], extra) if column < row else ""
        return Marked(text) if text and marked is not None and marked[row, column] else text

    side = range(len(table) - 1)
    exercise.document.grid(
        ["", *titles[:-1]], ([titles[row + 1], *(cell(row + 1, c) for c in side)] for row in side)
    )


def show_hierarchy(exercise: Exercise, tree: Tree) -> Integers | None:
    """The dendrogram, and the cut if one is asked for."""
    document, k = exercise.document, exercise.k
    sketch = (
        dendrogram_sketch(tree, exercise.names, [*map(exercise.number, tree.heights)])
        if exercise.is_small
        else ""
    )
    if sketch:
        document.heading("Dendrogram")
    document.figure(partial(dendrogram_figure, tree, names=exercise.names, k=k), sketch)
    if k is None:
        return None
    labels = read_partition(tree.labels(k), tree.n)
    document.heading("The cut at k = {k}", k=k)
    if 1 < k < tree.n and not FLOAT64.differ(*tree.heights[tree.n - k - 1 :][:2]):
        document.paragraph(
            "The cut falls between two merges of equal height, so another partition is as valid.", "warn"
        )
    show_partition(exercise, labels)
    return labels


def show_partition(
    exercise: Exercise, labels: Integers, centers: Floats | None = None, medoids: Sequence[int] = ()
) -> None:
    """`centers` are those of k-means, which may outnumber the clusters."""
    document, space, is_noise = exercise.document, exercise.space, labels == NOISE
    has_centers = exercise.has_centers and not medoids and not is_noise.any()
    used, sizes = np.unique(labels[~is_noise], return_counts=True)
    groups = [np.flatnonzero(labels == label).tolist() for label in used[:MOST_ROWS]]
    most = MOST_DETAILED if exercise.is_small else STEP_BY_STEP // 2
    columns: dict[str, Iterable[str]] = {
        document.words("cluster"): map(str, used + 1),
        document.words("size"): map(str, sizes),
    }
    if medoids:
        columns[document.words("medoid")] = (exercise.names[medoid] for medoid in medoids)
    if has_centers:
        gravity = means(space.data, labels, space.weights, int(used[-1]) + 1)
        columns[document.words("center")] = map(exercise.point, gravity[used])
    columns[document.words("members")] = (exercise.group(group, most) for group in groups)
    if used.size:
        document.grid(list(columns), zip(*columns.values(), strict=False), worded=(len(columns) - 1,))
    if is_noise.any():
        document.paragraph("Noise: {points}.", points=exercise.group(np.flatnonzero(is_noise), most))
    if len(used) > MOST_ROWS:
        document.paragraph(
            "These are the first {shown} of the {count} clusters.", shown=MOST_ROWS, count=len(used)
        )
    show_points(exercise, labels=labels + 1, centers=centers, medoids=medoids, noise=np.flatnonzero(is_noise))
    if has_centers:
        document.paragraph(
            "Inertia: within {within} + between {between} = total {total}. "
            "The sum of squares, n × within, is {sum}.",
            **exercise.inertias(inertia_of(space, labels)),
        )
    if not exercise.is_small:
        document.paragraph("--labels FILE writes the cluster of every point.", "muted")
