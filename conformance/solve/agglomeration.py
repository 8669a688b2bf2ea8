"""Hierarchies built from the singletons up, by the direct method or by an indirect one."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...engines import naive, sorted_mst, vectorized
from ...spec import InputError, check_indirect, check_linkage
from ...spec.core.arrays import Floats
from ...spec.core.conventions import WARD_HEIGHTS
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Group, Sentence
from ...spec.methods import method_for
from ...spec.tree import Tree, read_tree
from .exercise import MOST_DETAILED, Exercise, Solution
from .showing import show_dissimilarities, show_hierarchy, show_pairs
from .stages import Choice, direct_choices, indirect_choices

LAST_MERGES = 10  # of a summary

RULES = {
    "single": Sentence("Single linkage: D(A,B) is the least d between a member of A and one of B."),
    "complete": Sentence("Complete linkage: D(A,B) is the largest d between a member of A and one of B."),
    "average": Sentence("Average linkage: D(A,B) is the weighted mean of d between A and B."),
    "ward": Sentence(
        "Ward's method: D(A,B) is Δ = P(A)P(B)/(P(A)+P(B)) · ‖g(A) − g(B)‖², the inertia that the merge "
        "moves from between to within. P(A) is the weight of the cluster A: its share of all the points, or "
        "of their weights. g(A) is its center of gravity: the weighted mean of its points. "
        "SciPy and R's ward.D2 print √(2nΔ)."
    ),
    "weighted": Sentence("WPGMA: D(A∪B,C) is the plain mean of D(A,C) and D(B,C)."),
    "centroid": Sentence("Centroid linkage: D(A,B) is the distance between the centers of gravity."),
    "median": Sentence("Median linkage: a merged cluster has its center midway between those of its parts."),
    "inertia": Sentence("Each step leaves the least within-cluster inertia. This gives Ward's hierarchy."),
    "diameters": Sentence(
        "Each step leaves the least sum of squared diameters, where diam(C)² = 2·I(C). "
        "This gives Ward's hierarchy."
    ),
    "global-average": Sentence(
        "Each step leaves the least weighted mean of d over all the pairs that share a cluster. "
        "This is not average linkage."
    ),
}


def solve_linkage(exercise: Exercise) -> Solution:
    method, space = exercise.method, exercise.space
    linkage = method_for(method, space)
    if method == "single" and not exercise.is_small:  # a spanning tree needs no table
        merges = sorted_mst.linkage(**exercise.objects)
    else:
        merges = vectorized.linkage(**exercise.objects, method=method, weights=exercise.data.weights)
    if method == "ward":
        merges[:, 2] = WARD_HEIGHTS["delta"](merges[:, 2], space.n)
    scales = {"ward_height": "delta", "centroid_height": "distance"}
    verdict = check_linkage(
        merges, method, **exercise.objects, weights=exercise.data.weights, conventions=scales
    )
    tree = read_tree(merges)
    exercise.document.paragraph("{rule}", rule=RULES[method])
    if linkage.uses_centers and not space.has_points:
        exercise.document.paragraph("This takes the table for Euclidean distances between points.", "warn")
    _narrate(exercise, tree, direct_choices(tree, space, method) if exercise.is_small else ())
    return Solution(verdict, show_hierarchy(exercise, tree), merges)


def solve_indirect(exercise: Exercise) -> Solution:
    criterion, space, weights = exercise.method, exercise.space, exercise.data.weights
    if criterion == "inertia" and not exercise.has_centers:
        raise InputError(Sentence("inertia needs points and the Euclidean distance: diameters does not"))
    if criterion == "global-average" or exercise.shows_tables:
        if not exercise.is_small:
            raise InputError(
                Sentence(
                    "{method} tries every partition of a step: its limit is {most} points",
                    method=criterion,
                    most=MOST_DETAILED,
                )
            )
        merges = naive.indirect_method(criterion, **exercise.objects, weights=weights)
        verdict = check_indirect(merges, criterion, **exercise.objects, weights=weights)
        choices = indirect_choices(read_tree(merges), space, criterion)
    else:  # the course's theorem spares the search
        objects: dict[str, Any] = (
            exercise.objects if exercise.metric == "euclidean" else {"dissimilarity": space.table}
        )
        merges = vectorized.linkage(**objects, method="ward", weights=weights)
        verdict = check_linkage(merges, "ward", **objects, weights=weights)
        merges[:, 2] = WARD_HEIGHTS["cumsum(delta)"](merges[:, 2], space.n) * (1 + (criterion == "diameters"))
        choices = direct_choices(read_tree(merges), space, "ward") if exercise.is_small else ()
    tree = read_tree(merges)
    exercise.document.paragraph("{rule}", rule=RULES[criterion])
    if exercise.shows_tables:
        exercise.document.paragraph("A step's table gives the criterion that each merge would leave.")
    _narrate(exercise, tree, choices)
    return Solution(verdict, show_hierarchy(exercise, tree), merges)


def _narrate(exercise: Exercise, tree: Tree, choices: Iterable[Choice]) -> None:
    document, choices = exercise.document, list(choices)
    show_dissimilarities(exercise)
    if exercise.shows_tables:
        for row, choice in enumerate(choices):
            _show_step(exercise, row, choice, tree.heights)
    _show_merges(exercise, tree, choices)
    if exercise.method == "ward" and not exercise.shows_tables:
        _work_delta(exercise, *tree.merged_at(tree.n - 2 if exercise.has_centers else 0))
    if inverted := FLOAT64.exceeds(tree.heights[:-1], tree.heights[1:]).nonzero()[0].tolist():
        document.paragraph(
            "Step {step} is lower than the step before: with this inversion, the heights are no index.",
            "warn",
            step=inverted[0] + 2,
        )
    if exercise.shows_tables:
        if inverted:
            document.heading("Heights of the least common clusters")
        else:
            document.heading("Ultrametric")
        document.paragraph("u(x,y) is the height at which x and y first share a cluster.")
        show_pairs(exercise, exercise.names, tree.cophenetic())


def _show_step(exercise: Exercise, row: int, choice: Choice, heights: Floats) -> None:
    document, (a, b) = exercise.document, map(exercise.group, choice.taken)
    document.heading("Step {step}", step=row + 1)
    titles = [exercise.group(c) if len(c) > 1 else exercise.names[c[0]] for c in choice.clusters]
    show_pairs(exercise, titles, choice.table, choice.least)
    if exercise.method == "ward":
        _work_delta(exercise, *choice.taken)
    document.paragraph("Merge {a} and {b} at {height}.", a=a, b=b, height=exercise.number(heights[row]))
    if choice.alternatives():
        document.paragraph(
            "There is a tie. Just as valid: {others}.", "warn", others=_alternatives(exercise, choice)
        )
    if exercise.method == "ward":
        document.paragraph(
            "Inertia: within {within} + between {between} = total {total}.",
            **{name: exercise.number(values[row]) for name, values in _inertias(heights).items()},
        )


def _work_delta(exercise: Exercise, a: Group, b: Group) -> None:
    """A table has no coordinates, so there only the entry of two single points can be worked."""
    document, space, number = exercise.document, exercise.space, exercise.number
    p, q = (space.weights[list(members)].sum() for members in (a, b))
    if exercise.has_centers:
        centers = [np.average(space.data[list(each)], 0, space.weights[list(each)]) for each in (a, b)]
        gap, shown = float(np.linalg.norm(centers[0] - centers[1])), [*map(exercise.point, centers)]
    elif len(a) == len(b) == 1:
        gap, shown = float(space.distance(a[0], b[0])), [exercise.names[a[0]], exercise.names[b[0]]]
    else:
        return
    document.paragraph(
        "{a} has P = {p} and g = {g}. {b} has P = {q} and g = {h}. "
        "So Δ = {p} × {q} / {total} × {square} = {delta}.",
        a=exercise.group(a),
        b=exercise.group(b),
        p=number(p),
        q=number(q),
        g=shown[0],
        h=shown[1],
        total=number(p + q),
        square=number(gap**2),
        delta=number(p * q / (p + q) * gap**2),
    )


def _show_merges(exercise: Exercise, tree: Tree, choices: list[Choice]) -> None:
    document, words = exercise.document, exercise.document.words
    rows = range(tree.n - 1)[0 if exercise.shows_steps else -LAST_MERGES :]
    most = MOST_DETAILED if exercise.shows_tables else 3
    pairs = (sorted(map(tree.members, tree.children[row])) for row in rows)
    columns = {
        words("step"): [str(row + 1) for row in rows],
        words("clusters"): [" + ".join(exercise.group(members, most) for members in pair) for pair in pairs],
        words("height"): [exercise.number(tree.heights[row]) for row in rows],
    }
    if exercise.method == "ward":
        for title, values in _inertias(tree.heights).items():
            columns[words(title)] = [exercise.number(values[row]) for row in rows]
    if choices:
        columns[words("tie with")] = [_alternatives(exercise, choices[row], most) for row in rows]
    worded = [1, len(columns) - 1] if choices else [1]
    if len(rows) == tree.n - 1:
        document.heading("Merges")
    else:
        document.heading("The last {shown} of the {count} merges", shown=len(rows), count=tree.n - 1)
    document.grid(list(columns), zip(*columns.values(), strict=True), worded)
    if not exercise.is_small:
        document.paragraph("Ties are not listed at this size. --merges FILE writes every merge.", "muted")
    elif not exercise.shows_tables and exercise.steps is None:
        document.paragraph("--steps shows the table of every step.", "muted")


def _inertias(deltas: Floats) -> dict[str, Floats]:
    """After each of Ward's merges, which moves its Δ from between to within."""
    within, between = np.cumsum(deltas), np.append(np.cumsum(deltas[::-1])[-2::-1], 0.0)
    return {"within": within, "between": between, "total": within + between}


def _alternatives(exercise: Exercise, choice: Choice, most: int = MOST_DETAILED) -> str:
    pairs = choice.alternatives()
    return exercise.choices(
        [f"{exercise.group(a, most)} + {exercise.group(b, most)}" for a, b in pairs], exercise.shows_tables
    )
