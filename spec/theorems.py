"""The course's theorems, as clauses on an engine's own answers.

Each follows from the definitions, so it has the widest margin that they add up to.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import given
from .core.arrays import first
from .core.conventions import Conventions, Scale, tolerance_for, validated
from .core.edges import read_spanning_tree
from .core.method import Method
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance
from .core.verdict import Clause, Verdict, suchanek
from .distance import same_table
from .errata import E6
from .hierarchy import hierarchy_of, indexed_hierarchy
from .methods import method_for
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
    tolerance = tolerance_for(declared, space, tree.heights).blurred

    def clauses() -> Iterator[Verdict]:
        if linkage.may_invert or space.n == 1:
            return
        floor = 4 * linkage.cluster_floor(tolerance, space.floors(tolerance).max(), space.n)
        floor *= linkage.stretch(space.n, space.n)
        # Heights may be squared, or summed: allow for the scale on which a floor looks largest.
        height_floor = floor
        if linkage.uses_centers:
            height_floor += floor * (floor + 2 * space.n * space.table.max())
        yield _no_inversion(tree, tolerance, height_floor)
        yield _ultrametric(tree, tolerance, height_floor)
        if method == "single":
            subdominant = least_largest_steps(space.table)
            yield same_table(SINGLE_IS_SUBDOMINANT, tree.cophenetic(), subdominant, tolerance, floor)
        if method == "ward":
            yield _ward_sum(tree, space, linkage, declared, tolerance, floor)

    return Verdict.of(clauses())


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
    tolerance = tolerance_for(validated(conventions), space, reported).blurred
    lengths = space.distance(ends[:, 0], ends[:, 1])
    tree = given("edges", hierarchy_of_edges, ends[np.argsort(lengths)], np.sort(lengths))
    floor = 4 * space.floors(tolerance).max()
    return same_table(
        TREE_GIVES_SUBDOMINANT, tree.cophenetic(), least_largest_steps(space.table), tolerance, floor
    )


def _no_inversion(tree: Tree, tolerance: Tolerance, floor: float) -> Verdict:
    if at := first(tolerance.exceeds(tree.heights[:-1], tree.heights[1:], floor)):
        return NO_INVERSION.fails(
            "step {step} is at height {low}, below the {high} of the step before",
            step=at[0] + 2,
            low=tree.heights[at[0] + 1],
            high=tree.heights[at],
        )
    return NO_INVERSION.holds()


def _ultrametric(tree: Tree, tolerance: Tolerance, floor: float) -> Verdict:
    table = tree.cophenetic()
    if (np.diff(tree.heights, prepend=0) < 0).any():  # rounding may do this, and leaves no exact way back
        return inequality(table, tolerance, floor, ULTRAMETRIC)
    if lost := indexed_hierarchy(tree).items() - hierarchy_of(table).items():
        return ULTRAMETRIC.fails("{a} is not a ball of the ultrametric", a=min(lost)[0])
    return ULTRAMETRIC.holds()


def _ward_sum(
    tree: Tree, space: Space, ward: Method, conventions: Conventions, tolerance: Tolerance, floor: float
) -> Verdict:
    total = float(space.weights @ space.table**2 @ space.weights / 2)

    def on_scale(scale: Scale) -> Verdict:
        # Every scale is a multiple of the length or of its square, or the running sum of one.
        one, again = scale(np.ones(2), space.n)
        rises = np.diff(tree.heights, prepend=0) if again > one else tree.heights
        is_squared = scale(np.array([2.0]), space.n)[0] > 3 * one
        got = float((rises / one if is_squared else (rises / one) ** 2).sum()) / (2 * space.n)
        if tolerance.differ(np.sqrt(abs(got)), np.sqrt(total), floor):
            return WARD_SUM.fails(
                "the Δ sum to {got}, but the total inertia is {total}", got=got, total=total
            )
        return WARD_SUM.holds()

    verdict = ward.under_some_scale(space, conventions, on_scale)
    return Verdict(verdict.status, WARD_SUM, verdict.witness)
