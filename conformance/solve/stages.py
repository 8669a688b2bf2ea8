"""The table that each merge of a hierarchy was chosen from."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...spec.core.arrays import Booleans, Floats
from ...spec.core.conventions import WARD_HEIGHTS
from ...spec.core.space import Space
from ...spec.core.stage import Stage
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Group
from ...spec.indirect import CRITERIA
from ...spec.methods import METHODS
from ...spec.tree import Tree


class Choice(NamedTuple):
    clusters: list[Group]  # in the order of their first members
    table: Floats
    least: Booleans  # the pairs that may merge
    taken: tuple[Group, Group]

    def alternatives(self) -> list[tuple[Group, Group]]:
        pairs = ((self.clusters[a], self.clusters[b]) for a, b in np.argwhere(np.triu(self.least, 1)))
        return [pair for pair in pairs if pair != self.taken]


def direct_choices(tree: Tree, space: Space, method: str) -> Iterator[Choice]:
    """Ward's entries are the course's Δ."""
    stage = Stage(space, METHODS[method], FLOAT64)
    for clusters, (a, b) in _partitions(tree):
        alive = np.ix_(*[[members[0] for members in clusters]] * 2)
        table = WARD_HEIGHTS["delta"](stage.table[alive], space.n) if method == "ward" else stage.table[alive]
        yield Choice(clusters, table, stage.closest_pairs()[alive], (a, b))
        stage.merge(a[0], b[0])


def indirect_choices(tree: Tree, space: Space, criterion: str) -> Iterator[Choice]:
    """Each entry is the criterion of the partition that merging the pair would leave."""
    labels = np.arange(space.n)
    for clusters, (a, b) in _partitions(tree):
        table = np.full((len(clusters),) * 2, np.inf)
        for (i, one), (j, other) in combinations(enumerate(clusters), 2):
            table[i, j] = table[j, i] = CRITERIA[criterion](
                space, np.where(labels == other[0], one[0], labels)
            )
        yield Choice(clusters, table, ~FLOAT64.exceeds(table, table.min()), (a, b))
        labels[list(b)] = a[0]


def _partitions(tree: Tree) -> Iterator[tuple[list[Group], list[Group]]]:
    """The clusters before each merge, and the two that it takes."""
    clusters = {x: Group([x]) for x in range(tree.n)}
    for made, (a, b) in enumerate(tree.children.tolist(), start=tree.n):
        yield sorted(clusters.values()), sorted([clusters[a], clusters[b]])
        clusters[made] = Group(clusters.pop(a) + clusters.pop(b))
