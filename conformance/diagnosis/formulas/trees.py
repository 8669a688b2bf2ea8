"""Other rules for spanning trees, and other readings of a table of merges."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec import check_spanning_tree
from ....spec.core.wording import Sentence
from ....spec.paths import least_largest_steps, least_sums
from ....spec.tree import read_tree
from ...run.trial import Trial
from ..evidence import Evidence, Rivals, Test, close, highest_below, space_of


def other_trees(evidence: Evidence) -> Rivals:
    def ends(trial: Trial) -> Any:
        return np.array(trial.reply.answer)[:, :2].astype(int)

    def is_longest(trial: Trial) -> Any:
        table = space_of(trial).table
        return check_spanning_tree(
            ends(trial), dissimilarity=(2 * table.max() - table) * (1 - np.eye(len(table)))
        )

    def is_walk(trial: Trial) -> bool:
        table, edges = space_of(trial).table, ends(trial)
        steps = [table[x, y] == table[x, edges[i:, 1]].min() for i, (x, y) in enumerate(edges)]
        return all(steps) and bool((edges[1:, 0] == edges[:-1, 1]).all())

    yield Sentence("it finds the longest spanning tree"), is_longest
    yield (
        Sentence("it joins every object straight to the first one"),
        lambda t: (ends(t) == 0).any(axis=1).all(),
    )
    yield Sentence("it always goes on from the last object added, not from the whole tree"), is_walk
    yield (
        Sentence("it takes the n − 1 shortest edges, even those that close a cycle"),
        lambda t: close(
            np.sort(space_of(t).distance(*ends(t).T)),
            np.sort(space_of(t).table[np.triu_indices(t.case.size, 1)])[: t.case.size - 1],
        ),
    )
    yield (
        Sentence("it builds the tree of shortest paths from the first object, as Dijkstra's algorithm does"),
        lambda t: close(least_sums(_only(space_of(t).table, ends(t)))[0], least_sums(space_of(t).table)[0]),
    )


def _only(table: Any, edges: Any) -> Any:
    kept = np.eye(len(table), dtype=bool)
    kept[edges[:, 0], edges[:, 1]] = True
    return np.where(kept | kept.T, table, np.inf)


def other_heights(evidence: Evidence) -> Rivals:
    def with_heights(heights: Callable[[Any], Any]) -> Test:
        def test(trial: Trial) -> Any:
            merges = trial.case.arguments["merges"].copy()
            merges[:, 2] = heights(merges)
            return evidence.accepts(trial, merges=merges)

        return test

    yield Sentence("under an inversion, it takes the largest height on the way"), with_heights(highest_below)
    yield Sentence("it sorts the heights"), with_heights(lambda merges: np.sort(merges[:, 2]))
    yield Sentence("it reads the sizes as heights"), with_heights(lambda merges: merges[:, 3])


def other_cuts(evidence: Evidence) -> Rivals:
    def by_height(trial: Trial) -> bool:
        """The classes are the largest whose merges are all at most some height."""
        tree = read_tree(trial.case.arguments["merges"])
        joined = least_largest_steps(tree.cophenetic()), tree.cophenetic()
        together = np.equal.outer(trial.reply.answer, trial.reply.answer)
        return any(np.array_equal(together, table <= h) for table in joined for h in [0, *tree.heights])

    yield (
        Sentence("it cuts at a height, so ties and inversions give other classes than n − k merges"),
        by_height,
    )
