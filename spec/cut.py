"""Cutting a dendrogram into k clusters: those that are left after the first n − k merges.

These are the partitions that the direct method passes through (Suchanek, “Méthode fondée sur un critère
d'agrégation”). `Tree.labels` gives one.
"""

from typing import Any

import numpy as np

from .core.answers import form_clause, given, read_partition, requires
from .core.arrays import Integers, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.errors import check_k
from .core.tolerance import Tolerance
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .partitions import has_k_classes
from .tree import Tree, read_tree

WELL_FORMED = form_clause("cut", "The answer is one label for each point.")
CLASS_COUNT = Clause(
    "cut.class-count", "The labels make exactly k clusters.", "partition", suchanek("Partition d'un ensemble")
)
FIRST_MERGES = Clause(
    "cut.first-merges",
    "The clusters are those left by the first n−k rows, whatever their heights. Consecutive rows of equal "
    "height may be reordered, children first.",
    "coupe de la hiérarchie",
    suchanek("Méthode fondée sur un critère d'agrégation"),
)


@requires(WELL_FORMED)
def check_cut(labels: Any, merges: Any, k: int, *, conventions: Conventions | None = None) -> Verdict:
    """Are these the clusters after the first n − k merges?"""
    tree = given("merges", read_tree, merges)
    check_k(k, tree.n)
    clusters = read_partition(labels, tree.n)
    tolerance = tolerance_for(validated(conventions), None)
    return Verdict.of([has_k_classes(CLASS_COUNT, clusters, k), _first_merges(tree, clusters, k, tolerance)])


def _first_merges(tree: Tree, labels: Integers, k: int, tolerance: Tolerance) -> Verdict:
    """The labels make every merge before the cut, and none after it. Tied rows may go either way."""
    shared_label = tree.shared_labels(labels)
    made = shared_label[tree.n :] >= 0
    start, stop = _tied_rows(tree, tree.n - k, tolerance)
    if at := first(~made[:start]):
        return FIRST_MERGES.fails(
            "step {step} merges {a} and {b}, but the labels keep them apart",
            step=at[0] + 1,
            wrong=tree.merged_at(at[0]),
        )
    if at := first(made[stop:]):
        return FIRST_MERGES.fails(
            "the labels put {a} and {b} together, but only step {step} merges them",
            step=stop + at[0] + 1,
            wrong=tree.merged_at(stop + at[0]),
        )
    whole = shared_label >= 0
    largest = np.zeros(labels.max() + 1, dtype=np.intp)
    np.maximum.at(largest, shared_label[whole], tree.sizes[whole])
    if at := first(largest != np.bincount(labels)):
        return FIRST_MERGES.fails(
            "{a} is not a cluster of the dendrogram", a=Group(np.flatnonzero(labels == at[0]))
        )
    return FIRST_MERGES.holds()


def _tied_rows(tree: Tree, boundary: int, tolerance: Tolerance) -> tuple[int, int]:
    """The run of rows of equal height that straddles the cut; empty if there is none."""
    if boundary in (0, tree.n - 1):
        return boundary, boundary
    others = np.flatnonzero(tolerance.differ(tree.heights, tree.heights[boundary]))
    start = int(others[others < boundary].max(initial=-1)) + 1
    stop = int(others[others > boundary].min(initial=tree.n - 1))
    return (start, stop) if start < boundary else (boundary, boundary)
