"""Other ways to choose edges."""

from typing import Any

import numpy as np

from ....spec import Verdict, check_spanning_tree
from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.paths import least_sums
from ....spec.spanning_tree import LENGTH
from ..core.mistakes import Pattern, Slip, Symptom, are_alike, only_breaks


def _ends(raw: Any) -> Integers:
    ends = np.array([edge[:2] for edge in raw], dtype=int).reshape(-1, 2)
    if (ends < 0).any():
        raise ValueError("an edge ends at no point")
    return ends


def _is_longest(raw: Any, space: Space) -> Verdict:
    reversed_table = (2 * space.table.max() - space.table) * (1 - np.eye(space.n))
    return check_spanning_tree(_ends(raw), dissimilarity=reversed_table)


def _is_walk(answer: Any, space: Space) -> bool:
    edges = _ends(answer)
    are_nearest = [space.table[x, y] == space.table[x, edges[i:, 1]].min() for i, (x, y) in enumerate(edges)]
    return all(are_nearest) and bool((edges[1:, 0] == edges[:-1, 1]).all())


def _are_shortest(raw: Any, space: Space) -> bool:
    shortest = np.sort(space.table[np.triu_indices(space.n, 1)])[: space.n - 1]
    return are_alike(np.sort(space.table[tuple(_ends(raw).T)]), shortest)


def _is_dijkstras(answer: Any, space: Space) -> bool:
    kept = np.eye(space.n, dtype=bool)
    kept[tuple(_ends(answer).T)] = True
    return are_alike(least_sums(np.where(kept | kept.T, space.table, np.inf))[0], least_sums(space.table)[0])


def _joins_each_to(allowed: Floats, raw: Any) -> bool:
    """The edges are those of the least entry of each row, where it has a finite one."""
    due = {frozenset([x, row.argmin()]) for x, row in enumerate(allowed) if np.isfinite(row).any()}
    return due == set(map(frozenset, _ends(raw)))


def _parts(raw: Any, n: int) -> Integers:
    """A label for each point, shared by those that the edges connect."""
    parts = np.arange(n)
    for x, y in _ends(raw):
        parts[parts == parts[y]] = parts[x]
    return parts


def _with_last_edge(raw: Any, space: Space) -> Integers:
    """Kruskal's algorithm, or Prim's, would add the shortest edge between the two parts."""
    parts = _parts(raw, space.n)
    across = np.where(np.not_equal.outer(parts, parts), space.table, np.inf)
    return np.vstack([_ends(raw), divmod(across.argmin(), space.n)])


def _closes_a_cycle(raw: Any, space: Space) -> bool:
    has_no_loop = all(x != y for x, y in _ends(raw))
    return has_no_loop and len(raw) > space.n - len(set(_parts(raw, space.n)))


def _joins_nearest_neighbors(raw: Any, space: Space) -> bool:
    return _joins_each_to(np.where(np.eye(space.n), np.inf, space.table), raw)


MISTAKES = (
    Slip(
        Sentence("it has one edge too many, from a point to itself or to no point"),
        lambda raw: [edge for edge in raw if edge[0] != edge[1] and min(edge[:2]) >= 0],
    ),
    Slip(Sentence("it stops one edge short of a spanning tree"), _with_last_edge, kind="definition"),
    Slip(
        Sentence("its edges are (length, i, j), not (i, j, length)"),
        lambda raw: [[i, j, length] for length, i, j in raw],
    ),
    Pattern(Sentence("it finds the longest spanning tree"), _is_longest, kind="no-work"),
    Pattern(
        Sentence("it joins every point straight to the first one"),
        lambda answer: (_ends(answer) == 0).any(axis=1).all(),
        kind="no-work",
    ),
    Pattern(Sentence("it always goes on from the last point added, not from the whole tree"), _is_walk),
    Pattern(Sentence("it takes the n − 1 shortest edges, even those that close a cycle"), _are_shortest),
    Pattern(
        Sentence("it builds the tree of shortest paths from the first point, as Dijkstra's algorithm does"),
        _is_dijkstras,
    ),
    Pattern(
        Sentence(
            "it only joins each point to its nearest neighbor, as when an edge is refused once both of its "
            "ends are used"
        ),
        _joins_nearest_neighbors,
    ),
    Pattern(
        Sentence("it adds the points in input order, each by its shortest edge to an earlier one"),
        lambda raw, space: _joins_each_to(np.where(np.tri(space.n, k=-1), space.table, np.inf), raw),
    ),
    Symptom(
        Sentence("its edges can close a cycle, as when it misjudges which points are connected"),
        _closes_a_cycle,
    ),
    Symptom(Sentence("its tree is right: only the lengths of its edges are wrong"), only_breaks(LENGTH)),
)
