"""Prim's tree, the subdominant, and the hierarchy that removing its longest edges gives."""

import numpy as np

from ...engines import sorted_mst, vectorized
from ...spec import Verdict, check_spanning_tree, check_subdominant
from ...spec.core.arrays import Floats, Integers
from ...spec.core.tolerance import FLOAT64
from ...spec.spanning_tree import hierarchy_of_edges
from ...spec.tree import Tree
from .agglomeration import LAST_MERGES
from .exercise import STEP_BY_STEP, Exercise, Solution
from .showing import show_dissimilarities, show_hierarchy, show_pairs, show_points


def solve_spanning_tree(exercise: Exercise) -> Solution:
    document, space = exercise.document, exercise.space
    engine = vectorized if exercise.is_small else sorted_mst  # only the first gives Prim's order
    edges = engine.spanning_tree(**exercise.objects)
    verdict = check_spanning_tree(edges, **exercise.objects)
    ends, lengths = edges[:, :2].astype(np.intp), edges[:, 2]
    show_dissimilarities(exercise)
    document.heading("Minimum spanning tree")
    if exercise.shows_steps:
        _show_prim(exercise, ends, lengths)
    document.paragraph("The tree's length is {length}.", length=exercise.number(lengths.sum()))
    show_points(exercise, edges=ends)

    shortest_first = np.argsort(lengths, kind="stable")
    tree = hierarchy_of_edges(ends[shortest_first], lengths[shortest_first])
    if exercise.shows_tables:
        document.heading("Subdominant ultrametric")
        document.paragraph("u(x,y) is the longest edge on the tree's path from x to y.")
        show_pairs(exercise, exercise.names, tree.cophenetic())
        verdict = Verdict.of([verdict, check_subdominant(tree.cophenetic(), **exercise.objects)])
    _show_divisions(exercise, tree, ends[shortest_first])
    merges = np.column_stack([tree.children, tree.heights, tree.sizes[space.n :]]).astype(float)
    return Solution(verdict, show_hierarchy(exercise, tree), merges)


def _show_prim(exercise: Exercise, ends: Integers, lengths: Floats) -> None:
    document, words, space = exercise.document, exercise.document.words, exercise.space
    document.paragraph(
        "From {start}, Prim's algorithm adds the shortest edge that leaves the tree, again and again.",
        start=exercise.names[ends[0, 0]],
    )
    is_least = ~FLOAT64.exceeds(space.table, lengths[:, None, None], space.pair_floors(FLOAT64))
    inside, rows = np.arange(space.n) == ends[0, 0], []
    for step, (x, y) in enumerate(ends.tolist()):
        ties = [
            pair
            for pair in np.argwhere(is_least[step] & np.outer(inside, ~inside)).tolist()
            if pair != [x, y]
        ]
        others = exercise.choices([_edge(exercise, *pair) for pair in ties], exercise.shows_tables)
        rows.append([str(step + 1), _edge(exercise, x, y), exercise.number(lengths[step]), others])
        inside[y] = True
    document.grid([words("step"), words("edge"), words("length"), words("tie with")], rows, worded=(1, 3))


def _show_divisions(exercise: Exercise, tree: Tree, ends: Integers) -> None:
    document, words = exercise.document, exercise.document.words
    document.heading("Removing the longest edges")
    most = STEP_BY_STEP if exercise.shows_tables else 3
    rows = [
        [
            _edge(exercise, *ends[row]),
            exercise.number(tree.heights[row]),
            " | ".join(
                exercise.group(members, most) for members in sorted(map(tree.members, tree.children[row]))
            ),
        ]
        for row in range(tree.n - 1)[::-1][: None if exercise.shows_steps else LAST_MERGES]
    ]
    document.grid([words("edge"), words("length"), words("parts")], rows, worded=(0, 2))
    if not FLOAT64.differ(tree.heights[1:], tree.heights[:-1]).all():
        document.paragraph("Edges of equal length may be removed in any order.", "warn")


def _edge(exercise: Exercise, x: int, y: int) -> str:
    return f"{exercise.names[x]}–{exercise.names[y]}"
