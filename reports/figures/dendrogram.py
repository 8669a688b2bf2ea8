"""A tree of merges, with a cut or a mistake."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup

from ...spec.tree import Tree
from ..language import translator
from .axes import Axis, room_for, round_ticks
from .drawing import BETTER, LETTER, WIDTH, WRONG, Drawing, Pair, line, move, rings, shortened

MOST_NAMED = 60
MOST_DRAWN = 600
CUT = 'fill="none" stroke="#2b83d6" stroke-width="2" stroke-dasharray="2 3"'
TRUE = 'fill="none" stroke="#d9822b" stroke-width="2.5" stroke-dasharray="9 3 2 3"'

Place = Callable[[Any, Any], tuple[float, float]]  # from a rank among the leaves, and a height


def dendrogram_figure(
    tree: Tree,
    *,
    names: Sequence[str] | None = None,
    wrong_row: int | None = None,
    better: Pair | None = None,
    better_height: float | None = None,
    true_height: float | None = None,
    k: int | None = None,
    height: float | None = None,
    language: str = "en",
) -> Markup:
    """Draw the tree: upright, or lying if that leaves more room for the names.

    `wrong_row` counts from 0. Its `true_height` is drawn if that is not the one reported. `better` is two
    groups of points that should have merged instead: with no `better_height`, they are only ringed.
    A cut is given by its `k` or by its `height`.
    """
    _ = translator(language)
    n, drawing = tree.n, Drawing(_("The dendrogram"), 0, _)
    leaves = tree.order.tolist() if n <= MOST_NAMED else []
    heights = np.concatenate([np.zeros(n), tree.heights])
    levels = [*heights, *(each for each in (height, better_height, true_height) if each is not None)]
    place = _frame(
        drawing,
        n,
        [shortened(str(x if names is None else names[x])) for x in leaves],
        float(min(levels)),
        float(max(levels)),
    )
    middles = tree.starts + tree.sizes / 2

    def elbow(a: int, b: int, top: float) -> str:
        corners = (middles[a], top), (middles[b], top), (middles[b], heights[b])
        return move(*place(middles[a], heights[a])) + "".join(line(*place(*at)) for at in corners)

    def merge(row: int) -> str:
        a, b = tree.children[row]
        return elbow(a, b, tree.heights[row])

    drawing.path("".join(map(merge, range(n - 1)[-MOST_DRAWN:])))
    if k is not None and 1 < k < n:
        below, above = tree.heights[: n - k].max(), tree.heights[n - k :].min()
        if below < above:
            drawing.path(move(*place(0, below / 2 + above / 2)) + line(*place(n, below / 2 + above / 2)), CUT)
        else:  # under a tie or an inversion, no level separates the merges made from the others
            tops = [node for node in tree.children[n - k :].ravel() if node < 2 * n - k]
            drawing.path(rings((place(middles[top], heights[top]) for top in tops[:MOST_DRAWN]), 6), CUT)
        drawing.key("m-11 0h22", CUT, f"k = {k}")
    if height is not None:
        drawing.path(move(*place(0, height)) + line(*place(n, height)), CUT)
        drawing.key("m-11 0h22", CUT, _("the cut"))
    if wrong_row is not None:
        drawing.path(merge(wrong_row), WRONG)
        drawing.key("m-11 0h22", WRONG, _("wrong, at the height reported"))
    if (
        wrong_row is not None
        and true_height is not None
        and _differ(true_height, tree.heights[wrong_row], levels)
    ):
        a, b = tree.children[wrong_row]
        drawing.path(elbow(a, b, true_height), TRUE)
        drawing.key("m-11 0h22", TRUE, _("the same merge, at its true height"))
    if better is not None:
        a, b = (_least_cluster(tree, group) for group in better)
        tops = rings((place(middles[top], heights[top]) for top in (a, b)), 6)
        drawing.path(tops if better_height is None else elbow(a, b, better_height), BETTER)
        drawing.key("m-11 0h22", BETTER, _("better"))
    if n - 1 > MOST_DRAWN:
        drawing.note(_("the last {shown} of the {count} merges").format(shown=MOST_DRAWN, count=n - 1))
    return drawing.svg()


def _differ(one: float, other: float, levels: list[float]) -> bool:
    """By enough to be seen."""
    return abs(one - other) > (max(levels) - min(levels)) / 200


def _least_cluster(tree: Tree, group: Iterable[int]) -> int:
    ranks = tree.starts[list(group)]
    return int(np.argmax((tree.starts <= ranks.min()) & (ranks.max() < tree.starts + tree.sizes)))


def _frame(drawing: Drawing, n: int, names: list[str], low: float, high: float) -> Place:
    """Draw the names and the scale of heights."""
    high = high if low < high else 1.0
    ticks, longest = round_ticks(low, high), LETTER * max(map(len, names), default=0)
    left = room_for(ticks)
    if len(names) * (longest + 3) <= WIDTH - left:
        ranks, levels = Axis(0, n, left, WIDTH - 4), Axis(low, high, 210, 12)
        drawing.height = 234
        levels.draw_upright(drawing, ticks, left, WIDTH - 4)
        for rank, name in enumerate(names):
            drawing.text(ranks.place(rank + 0.5), 222, name)
        return lambda rank, height: (ranks.place(rank), levels.place(height))
    ranks, levels = Axis(0, n, 4, 4 + 16 * n), Axis(low, high, longest + 10, WIDTH - 18)
    drawing.height = ranks.end + 24
    levels.draw_across(drawing, ticks, 4, ranks.end)
    for rank, name in enumerate(names):
        drawing.text(longest + 5, ranks.place(rank + 0.5), name, "end")
    return lambda rank, height: (levels.place(height), ranks.place(rank))
