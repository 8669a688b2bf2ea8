"""Cutting a dendrogram at a height: the merges below the cut are made, and those above it are not."""

import numbers
from typing import Any

import numpy as np

from .core.answers import form_clause, given, read_partition, requires
from .core.arrays import Booleans, Integers, first
from .core.conventions import Convention, Conventions, under_some, validated
from .core.errors import InputError
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .tree import Tree, read_tree


def must_merge(tree: Tree, is_below: Booleans) -> Booleans:
    """The rows that are below the cut, with every merge inside them."""
    made = [True] * tree.n
    for (a, b), below in zip(tree.children.tolist(), is_below.tolist(), strict=True):
        made.append(below and made[a] and made[b])
    return np.array(made[tree.n :], dtype=bool)


def may_merge(tree: Tree, is_below: Booleans) -> Booleans:
    """The rows that are below the cut, or inside one that is. Only an inversion makes them more."""
    made = [False] * tree.n + is_below.tolist()
    for row, (a, b) in reversed(list(enumerate(tree.children.tolist()))):
        if made[tree.n + row]:
            made[a] = made[b] = True
    return np.array(made[tree.n :], dtype=bool)


COMPARISON = Convention("height_comparison", "Whether a merge at exactly the height is made", ("<=", "<"))

SOURCE = suchanek("Méthode fondée sur un critère d'agrégation")
WELL_FORMED = form_clause("cut_at_height", "The answer is one label for each point.")
BELOW = Clause(
    "cut_at_height.below",
    "Every merge below the height is made, unless it holds a merge that is above it.",
    "coupe de la hiérarchie",
    SOURCE,
)
ABOVE = Clause(
    "cut_at_height.above",
    "Each cluster of the answer is a cluster of the dendrogram. No merge above the height is made, unless it "
    "lies inside a merge that is below it.",
    "coupe de la hiérarchie",
    SOURCE,
)


@requires(WELL_FORMED)
def check_cut_at_height(
    labels: Any, merges: Any, height: float, *, conventions: Conventions | None = None
) -> Verdict:
    """Are these the clusters that a cut at this height leaves?

    >>> print(check_cut_at_height([0, 1, 2], merges=[[0, 1, 1, 2], [2, 3, 4, 3]], height=2).witness)
    step 1 merges {0} and {1} at height 1, and the cut is at 2, but the labels keep them apart
    """
    if not isinstance(height, numbers.Real) or np.isnan(float(height)):
        raise InputError(f"height must be a number, not {height!r}")
    tree, declared = given("merges", read_tree, merges), validated(conventions)
    clusters, cut = read_partition(labels, tree.n), float(height)
    row_labels = tree.shared_labels(clusters)[tree.n :]
    made = row_labels >= 0
    # No arithmetic is needed, so heights are compared exactly, unless float32 cannot tell them apart.
    is_blurred = (tree.heights != cut) & (tree.heights.astype(np.float32) == np.float32(cut))
    is_blurred &= declared.get("precision") == "float32"

    def examine(comparison: str) -> Verdict:
        is_below = tree.heights <= cut if comparison == "<=" else tree.heights < cut
        missed = must_merge(tree, is_below & ~is_blurred) & ~made
        forbidden = made & ~may_merge(tree, is_below | is_blurred)
        return Verdict.of([_below(tree, missed, cut), _above(tree, forbidden, cut, clusters, row_labels)])

    return under_some(COMPARISON.name, declared, examine)


def _below(tree: Tree, missed: Booleans, cut: float) -> Verdict:
    if at := first(missed):
        return BELOW.fails(
            "step {step} merges {a} and {b} at height {length}, and the cut is at {cut}, but the labels keep "
            "them apart",
            **_about_row(tree, at[0], cut),
        )
    return BELOW.holds()


def _above(tree: Tree, forbidden: Booleans, cut: float, labels: Integers, row_labels: Integers) -> Verdict:
    if at := first(forbidden):
        return ABOVE.fails(
            "step {step} merges {a} and {b} at height {length}, and the cut is at {cut}, but the labels put "
            "them together",
            **_about_row(tree, at[0], cut),
        )
    sizes = np.bincount(labels)  # a cluster of the dendrogram holds one merge fewer than it has points
    if at := first(np.bincount(row_labels[row_labels >= 0], minlength=len(sizes)) != sizes - 1):
        return ABOVE.fails("{a} is not a cluster of the dendrogram", a=Group(np.flatnonzero(labels == at[0])))
    return ABOVE.holds()


def _about_row(tree: Tree, row: int, cut: float) -> dict[str, Any]:
    return {"step": row + 1, "wrong": tree.merged_at(row), "length": tree.heights[row], "cut": cut}
