"""Agglomeration: each step merges a closest pair of classes, whose dissimilarity becomes the index."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, requires
from .core.arrays import first
from .core.conventions import Conventions, Scale, tolerance_for, validated
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, read_rounding, under_tolerance
from .core.verdict import Clause, Verdict
from .errata import E4
from .fast.merges import replayer
from .methods import method_for
from .stage import Replay
from .tree import Tree, read_tree

WELL_FORMED = form_clause(
    "linkage",
    "The answer has n−1 rows (a, b, height, size) of finite numbers. Row i joins two classes that exist and "
    "are still unmerged into class n+i, and size counts its objects.",
)
CLOSEST_PAIR = Clause(
    "linkage.closest-pair",
    "Each step merges a pair of current classes at least dissimilarity. Under a tie, any such pair will do.",
    "méthode directe",
    erratum=E4,
)
HEIGHT = Clause(
    "linkage.height",
    "The height of a merge is the dissimilarity of the two classes that it joins, on one scale throughout.",
    "indice d'agrégation",
    erratum=E4,
)
PRECISION = precision_clause("linkage")


@requires(WELL_FORMED)
def check_linkage(
    merges: Any,
    method: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    rounding: ArrayLike = 0.0,
    conventions: Conventions | None = None,
) -> Verdict:
    """Could the direct method, under some tie-break, have made these merges at these heights?

    `rounding` is how far printing may have moved the heights, or each of them: 0.005 for two decimals.

    >>> check_linkage([[1, 2, 2, 2], [0, 3, 1, 3]], "single", points=[0, 1, 3])
    linkage.closest-pair fails: step 1 merges {1} and {2} at 2, but {0} and {1} are closer, at 1
    """
    space, declared = Space(points, dissimilarity, metric, weights), validated(conventions)
    linkage, rounding = method_for(method, space), read_rounding(rounding)
    tree = read_tree(merges, space.n)
    replay = replayer(tree, space, linkage)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        truth = replay(tolerance)
        yield _closest_pair(tree, truth)
        yield linkage.under_some_scale(space, declared, _heights(tree, truth, rounding))

    return under_tolerance(clauses, tolerance_for(declared, space, tree.heights), PRECISION)


def _closest_pair(tree: Tree, truth: Replay) -> Verdict:
    if (closer := truth.closer) is None:
        return CLOSEST_PAIR.holds()
    return CLOSEST_PAIR.fails(
        "step {step} merges {a} and {b} at {length}, but {c} and {d} are closer, at {closer}",
        **merge_facts(tree, closer.row),
        length=truth.lengths[closer.row],
        better=(tree.members(closer.a), tree.members(closer.b)),
        better_length=closer.length,
        closer=closer.length,
    )


def _heights(tree: Tree, truth: Replay, rounding: ArrayLike) -> Callable[[Scale], Verdict]:
    """Give the verdict on the heights, for any scale in which they may be written."""
    known, facts = len(truth.lengths), functools.cache(functools.partial(merge_facts, tree))
    lowest, highest = np.subtract(tree.heights, rounding)[:known], np.add(tree.heights, rounding)[:known]
    lengths = np.array([truth.lengths - truth.margins, truth.lengths, truth.lengths + truth.margins])

    def on_scale(scale: Scale) -> Verdict:
        scaled = scale(lengths, tree.n)
        if at := first((highest < scaled[0]) | (lowest > scaled[2])):
            return HEIGHT.fails(
                "step {step} merges {a} and {b} at height {got}, but their dissimilarity gives {required}",
                **facts(*at),
                got=tree.heights[at],
                required=scaled[1][at],
            )
        return HEIGHT.holds()

    return on_scale


def merge_facts(tree: Tree, row: int) -> dict[str, Any]:
    a, b = tree.children[row]
    return {"step": row + 1, "wrong": (tree.members(a), tree.members(b))}
