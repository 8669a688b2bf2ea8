"""The course's theorems, as clauses on an engine's own answers.

Each follows from the definitions, so its margin is what theirs add up to.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import given
from .core.arrays import Floats, first, norms
from .core.conventions import Conventions, Scale, tolerance_for, validated
from .core.edges import read_spanning_tree
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance
from .core.tree_margins import as_theorems, height_slack, merge_floors, squared_lengths
from .core.verdict import Clause, Verdict, suchanek
from .distance import same_table
from .errata import E6
from .hierarchy import hierarchy_of, indexed_hierarchy
from .methods import METHODS, method_for
from .paths import least_largest_steps
from .spanning_tree import hierarchy_of_edges
from .tree import Tree, read_tree
from .ultrametric import inequality

NO_INVERSION = Clause(
    "linkage.no-inversion",
    "Heights never fall from one merge to the next. Centroid and median are exempt.",
    "inversion",
    suchanek("Inversion"),
    erratum=E6,
)
ULTRAMETRIC = Clause(
    "linkage.ultrametric",
    "The hierarchy gives an ultrametric, which gives the hierarchy back. Centroid and median are exempt.",
    "hiérarchie indicée et ultramétrique",
    suchanek("Hiérarchie définie par une ultramétrique"),
    erratum=E6,
)
SINGLE_IS_SUBDOMINANT = Clause(
    "linkage.single-is-subdominant",
    "Single linkage's ultrametric is the subdominant, so its heights are a minimum spanning tree's edges.",
    "ultramétrique sous-dominante",
    suchanek("Ultramétrique sous dominante"),
)
WARD_SUM = Clause(
    "linkage.ward-sum",
    "Each of Ward's merges moves Δ from between to within, so the Δ sum to the total inertia.",
    "méthode de Ward",
    suchanek("Méthode d'inertie"),
)
TREE_GIVES_SUBDOMINANT = Clause(
    "spanning_tree.gives-subdominant",
    "The longest edge on the tree's path from x to y is the subdominant u(x,y), as single linkage finds it.",
    "ultramétrique sous-dominante",
    suchanek("Méthode de l'ultramétrique dominante"),
)


def check_linkage_theorems(
    merges: Any,
    method: str,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Does this well-formed table of merges obey the theorems of its method?"""
    space, declared = Space(points, dissimilarity, metric, weights), validated(conventions)
    linkage, tree = method_for(method, space), given("merges", read_tree, merges, space.n)
    if linkage.may_invert or space.n == 1:
        return Verdict.of([])
    cophenetic = tree.cophenetic()
    round_trip = _round_trip(tree, cophenetic)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floors = merge_floors(tree, space, linkage, tolerance)
        ward_sum = _ward_sum(tree, space, declared, tolerance, floors) if method == "ward" else None
        slack = height_slack(tree.heights, floors, ward_sum, tolerance)
        yield _no_inversion(tree, slack)
        if round_trip is None:
            yield inequality(cophenetic, tolerance, 2 * slack.max(), ULTRAMETRIC)
        else:
            yield round_trip
        if method == "single":
            yield _is_subdominant(SINGLE_IS_SUBDOMINANT, cophenetic, space, tolerance)
        if ward_sum is not None:
            yield ward_sum

    return as_theorems(clauses, tolerance_for(declared, space, tree.heights))


def check_spanning_tree_theorem(
    edges: Any,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Does this well-formed spanning tree give the subdominant?"""
    space = Space(points, dissimilarity, metric)
    ends, reported = given("edges", read_spanning_tree, edges, space)
    lengths = space.distance(ends[:, 0], ends[:, 1])
    tree = given("edges", hierarchy_of_edges, ends[np.argsort(lengths)], np.sort(lengths))
    return as_theorems(
        lambda tolerance: [_is_subdominant(TREE_GIVES_SUBDOMINANT, tree.cophenetic(), space, tolerance)],
        tolerance_for(validated(conventions), space, reported),
    )


def _no_inversion(tree: Tree, slack: Floats) -> Verdict:
    if at := first((tree.heights - slack)[:-1] > (tree.heights + slack)[1:]):
        return NO_INVERSION.fails(
            "step {step} is at height {low}, below the {high} of the step before",
            step=at[0] + 2,
            low=tree.heights[at[0] + 1],
            high=tree.heights[at],
        )
    return NO_INVERSION.holds()


def _round_trip(tree: Tree, cophenetic: Floats) -> Verdict | None:
    """Does the table give the dendrogram back? None if a height falls, which leaves no exact way back."""
    if (np.diff(tree.heights, prepend=0) < 0).any():
        return None
    if lost := indexed_hierarchy(tree).items() - hierarchy_of(cophenetic).items():
        return ULTRAMETRIC.fails("{a} is not a ball of the ultrametric", a=min(lost)[0])
    return ULTRAMETRIC.holds()


def _is_subdominant(clause: Clause, cophenetic: Floats, space: Space, tolerance: Tolerance) -> Verdict:
    subdominant = least_largest_steps(space.table)
    near_ties = 2 * tolerance.margin(subdominant, 3 * space.floors(tolerance).max())
    return same_table(clause, cophenetic, subdominant, tolerance, near_ties)


def _ward_sum(
    tree: Tree, space: Space, conventions: Conventions, tolerance: Tolerance, floors: Floats
) -> Verdict:
    """A squared length is 2nΔ. The lengths form a vector, whose norm is off by at most that of the floors."""
    total = float(space.weights @ space.table**2 @ space.weights / 2)

    def on_scale(scale: Scale) -> Verdict:
        got = float(squared_lengths(tree.heights, scale).sum()) / (2 * space.n)
        if tolerance.differ(np.sqrt(abs(got)), np.sqrt(total), norms(floors) / np.sqrt(2 * space.n)):
            return WARD_SUM.fails(
                "the Δ sum to {got}, but the total inertia is {total}", got=got, total=total
            )
        return WARD_SUM.holds()

    return METHODS["ward"].under_some_scale(space, conventions, on_scale)
