"""Merges in which a cluster keeps the name of one of its points: A and B make A."""

from typing import Any

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ..data.point_names import Directory
from .record import Merges
from .rows import MergeRows


def read_survivors(rows: MergeRows) -> Merges | None:
    if not (rows.are_pairs and rows.data.names and rows.count == rows.data.n - 1):
        return None
    directory = Directory(rows.data)
    pairs = zip(*map(rows.table.texts, rows.columns.clusters), strict=True)
    children = children_by_survivor([[*map(directory.point, pair)] for pair in pairs])
    if children is None:
        return None
    layout = Sentence("a cluster keeps the name of one of its points")
    return rows.described(layout, "names", directory.first_point).holding(children, rows.heights())


def children_by_survivor(rows: list[list[Any]]) -> Floats | None:
    """`rows` hold points, each of which stands for its cluster. None if they cannot."""
    n = len(rows) + 1
    last_rows = {point: row for row, pair in enumerate(rows) for point in pair}
    if last_rows.keys() != set(range(n)):
        return None
    clusters, children = {point: point for point in last_rows}, []
    for row, (a, b) in enumerate(rows):
        if a == b or min(last_rows[a], last_rows[b]) > row or (last_rows[a] == last_rows[b] == row < n - 2):
            return None
        children.append([clusters[a], clusters[b]])
        clusters[a] = clusters[b] = n + row
    return np.array(children, dtype=float)
