"""Merges as people write them: each cluster by the names of its members, or by a name that a step gave it."""

import math
import re

import numpy as np

from ....spec.core.answers import Malformed
from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Group
from ..cells.delimited import without_brackets
from ..cells.headers import Table
from ..cells.text import key_of
from ..data.point_names import Directory
from ..errors import ReadError

BETWEEN_CLUSTERS = re.compile(r"(?<=[})\]])\s*[+∪,;|]?\s*(?=[{(\[])")

Step = list[Group]  # the clusters that merge: two, or more in a tie


def steps_of(table: Table, columns: list[int], name_column: int | None, directory: Directory) -> list[Step]:
    """Two columns hold the clusters that merge. One holds `{A, B} + {C}`, or the cluster that they make."""
    clusters = {x: Group([x]) for x in range(len(directory.names))}  # that of each point
    named: dict[str, Group] = {}
    steps = []
    for row, cells in enumerate(zip(*map(table.texts, columns), strict=True)):
        groups = []
        for column, cell in zip(columns, cells, strict=True):
            for text in _written_parts(cell, table, row) if len(columns) == 1 else [cell]:
                group = named.get(key_of(text)) or Group(directory.members(text))
                if not group:
                    raise directory.unknown(table.body.place(row, column), text)
                groups.append(group)
        steps.append(_step(groups, clusters, row + 1))
        made = Group(x for group in groups for x in group)
        clusters |= dict.fromkeys(made, made)
        if name_column is not None:
            named[key_of(str(table.body.cells[row, name_column]))] = made
    return steps


def _written_parts(cell: str, table: Table, row: int) -> list[str]:
    outline = without_brackets(cell)
    if re.fullmatch(r"Q(\s*[,;|]?\s*Q){2,}", outline):
        raise ReadError(
            "{place}: write only the clusters that merge, with + between them", place=table.body.place(row)
        )
    parts = BETWEEN_CLUSTERS.split(cell)
    are_side_by_side = re.fullmatch(r"Q(\W*Q)+", outline) and len(parts) == outline.count("Q")
    return parts if are_side_by_side else [cell]


def _step(groups: list[Group], clusters: dict[int, Group], step: int) -> Step:
    if len(groups) == 1:
        parts = list(dict.fromkeys(clusters[x] for x in groups[0]))
        if len(parts) < 2 or Group(x for part in parts for x in part) != groups[0]:
            raise Malformed(
                "step {step} makes {made}, which is not a union of clusters by then",
                step=step,
                made=groups[0],
            )
        return parts
    for place, group in enumerate(groups):
        if clusters[group[0]] != group or group in groups[:place]:
            raise Malformed(
                "step {step} merges {group}, which is not a cluster by then", step=step, group=group
            )
    return groups


def in_pairs(steps: list[Step], space: Space) -> tuple[Floats, Integers]:
    """SciPy's two columns, and the step from which each row comes. A tie among k clusters takes k−1 rows."""
    numbers = {Group([x]): x for x in range(space.n)}
    children, origins = [], []
    for origin, step in enumerate(steps):
        grown, *others = step if len(step) == 2 else _nearest_first(step, space)
        for other in others:
            children.append([numbers.pop(grown), numbers.pop(other)])
            grown = Group(grown + other)
            numbers[grown] = space.n + len(origins)
            origins.append(origin)
    return np.array(children, dtype=float).reshape(-1, 2), np.array(origins, dtype=int)


def _nearest_first(step: Step, space: Space) -> Step:
    """Under single linkage, the clusters of a tie form a chain, and must be added along it.

    Under complete or average linkage, a true tie allows any order.
    """
    order, gaps = step[:1], dict.fromkeys(step[1:], math.inf)
    while gaps:
        for group, gap in gaps.items():
            gaps[group] = min(gap, space.between(np.array(order[-1]), np.array(group)).min())
        order.append(min(gaps, key=gaps.__getitem__))
        del gaps[order[-1]]
    return order
