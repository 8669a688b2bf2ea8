"""Agglomerative clustering (Suchanek, “Méthode directe”).

Start with each point alone. At each step, merge two closest clusters. Their dissimilarity is the height
of that merge in the dendrogram. `methods.py` says how close two clusters are.
"""

import functools
from collections.abc import Iterator
from typing import Any

from numpy.typing import ArrayLike

from .core.answers import form_clause, requires
from .core.conventions import Conventions, Scale, tolerance_for, validated
from .core.metric import MetricLike
from .core.replay import CurrentClusters, Replay
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, read_rounding, under_tolerance
from .core.verdict import Clause, Verdict, suchanek
from .errata import E4
from .fast.merges import fast_replay
from .methods import method_for
from .tree import Tree, read_tree

WELL_FORMED = form_clause(
    "linkage",
    "The answer has n−1 rows (a, b, height, size) of finite numbers. Row i joins two clusters that exist and "
    "are still unmerged into cluster n+i, and size counts its points.",
)
CLOSEST_PAIR = Clause(
    "linkage.closest-pair",
    "Each step merges the two closest of the current clusters. Under a tie, any closest pair will do.",
    "méthode directe",
    suchanek("Méthode directe"),
    erratum=E4,
)
HEIGHT = Clause(
    "linkage.height",
    "The height of a merge is the dissimilarity of the two clusters that it joins, on one scale throughout.",
    "indice d'agrégation",
    suchanek("Méthode fondée sur un critère d'agrégation"),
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
    linkage.closest-pair fails: step 1 merges {1} and {2}, which are 2 apart, but {0} and {1} are closer, at 1
    """
    space, declared = Space(points, dissimilarity, metric, weights), validated(conventions)
    linkage, rounding = method_for(method, space), read_rounding(rounding, space.n - 1)
    tree = read_tree(merges, space.n)

    def plain_replay(tolerance: Tolerance) -> Replay:
        """The definition: at each step, no two clusters are closer than the two that merge."""
        clusters = CurrentClusters(space, linkage, tolerance)
        for a, b in tree.children.tolist():
            if closer := clusters.closer_than(a, b):
                return clusters.so_far(closer)
            clusters.merge(a, b)
        return clusters.so_far()

    replay = fast_replay(tree, space, linkage) or plain_replay

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        truth = replay(tolerance)
        yield _closest_pair(tree, truth)
        yield linkage.under_some_scale(space, declared, functools.partial(_heights, tree, truth, rounding))

    return under_tolerance(clauses, tolerance_for(declared, space, tree.heights), PRECISION)


def _closest_pair(tree: Tree, truth: Replay) -> Verdict:
    if (closer := truth.closer) is None:
        return CLOSEST_PAIR.holds()
    return CLOSEST_PAIR.fails(
        "step {step} merges {a} and {b}, which are {length} apart, but {c} and {d} are closer, at "
        "{better_length}",
        step=closer.row + 1,
        wrong=tree.merged_at(closer.row),
        length=truth.lengths[closer.row],
        better=(tree.members(closer.a), tree.members(closer.b)),
        better_length=closer.length,
    )


def _heights(tree: Tree, truth: Replay, rounding: ArrayLike, scale: Scale) -> Verdict:
    row = truth.first_wrong_height(tree.heights, rounding, scale)
    if row is None:
        return HEIGHT.holds()
    return HEIGHT.fails(
        "step {step} merges {a} and {b} at height {got}, but the height should be {required}",
        step=row + 1,
        wrong=tree.merged_at(row),
        got=tree.heights[row],
        required=scale(truth.lengths, tree.n)[row],
    )
