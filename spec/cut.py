"""Cutting a table of merges into k classes."""

import numbers
from typing import Any

import numpy as np

from .core.answers import form_clause, given, read_partition, requires
from .core.arrays import Integers, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.space import InputError
from .core.tolerance import Tolerance
from .core.verdict import Clause, Verdict
from .core.wording import Group
from .linkage import merge_facts
from .partitions import has_k_classes
from .tree import Tree, read_tree

WELL_FORMED = form_clause("cut", "The answer is one label for each object.")
CLASS_COUNT = Clause("cut.class-count", "The labels make exactly k classes.", "partition")
FIRST_MERGES = Clause(
    "cut.first-merges",
    "The classes are those left by the first n−k rows, whatever their heights. Consecutive rows of equal "
    "height may be reordered, children first.",
    "coupe de la hiérarchie",
)


@requires(WELL_FORMED)
def check_cut(labels: Any, merges: Any, k: int, *, conventions: Conventions | None = None) -> Verdict:
    """Are these the classes after the first n − k merges?"""
    tree = given("merges", read_tree, merges)
    check_k(k, tree.n)
    classes = read_partition(labels, tree.n)
    tolerance = tolerance_for(validated(conventions), None)
    return Verdict.of([has_k_classes(CLASS_COUNT, classes, k), _first_merges(tree, classes, k, tolerance)])


def _first_merges(tree: Tree, labels: Integers, k: int, tolerance: Tolerance) -> Verdict:
    shared_label = tree.fold(labels, lambda a, b: a if a == b else -1)
    made = shared_label[tree.n :] >= 0
    start, stop = _tied_rows(tree, tree.n - k, tolerance)
    if at := first(~made[:start]):
        return FIRST_MERGES.fails(
            "step {step} merges {a} and {b}, but the labels do not", **merge_facts(tree, at[0])
        )
    if at := first(made[stop:]):
        return FIRST_MERGES.fails(
            "the labels put {a} and {b} together, but only step {step} merges them",
            **merge_facts(tree, stop + at[0]),
        )
    whole = shared_label >= 0
    largest = np.zeros(labels.max() + 1, dtype=np.intp)
    np.maximum.at(largest, shared_label[whole], tree.sizes[whole])
    if at := first(largest != np.bincount(labels)):
        return FIRST_MERGES.fails("{a} is not a class of the tree", a=Group(np.flatnonzero(labels == at[0])))
    return FIRST_MERGES.holds()


def _tied_rows(tree: Tree, boundary: int, tolerance: Tolerance) -> tuple[int, int]:
    """The run of rows of equal height that straddles the cut; empty if there is none."""
    if boundary in (0, tree.n - 1):
        return boundary, boundary
    others = np.flatnonzero(tolerance.differ(tree.heights, tree.heights[boundary]))
    start = int(others[others < boundary].max(initial=-1)) + 1
    stop = int(others[others > boundary].min(initial=tree.n - 1))
    return (start, stop) if start < boundary else (boundary, boundary)


def check_k(k: int, n: int) -> None:
    if not isinstance(k, numbers.Integral) or not 1 <= k <= n:
        raise InputError(f"k must be a whole number from 1 to {n}, not {k!r}")
