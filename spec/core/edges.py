"""Reading a spanning tree: a list of edges, or a sparse matrix as SciPy's `minimum_spanning_tree` gives."""

from collections.abc import Set
from typing import Any

import numpy as np

from .answers import Malformed, read_indices, read_numbers
from .arrays import Floats, Integers, first, is_sparse
from .forest import join_all
from .space import Space


def read_edges(edges: Any, n: int) -> tuple[Integers, Floats | None]:
    """The ends of each edge, and the lengths if they are given."""
    table = read_numbers(list(edges) if isinstance(edges, Set) else edges, n - 1, None)
    if n == 1:
        return np.empty((0, 2), dtype=np.intp), None
    if table.shape[1] not in (2, 3):
        raise Malformed("an edge has {count} entries, not 2 or 3", count=table.shape[1])
    ends = read_indices(table[:, :2], n - 1, 2)
    if at := first((ends < 0) | (ends >= n)):
        raise Malformed("{x} is not one of the {n} points", x=int(ends[at]), n=n)
    return ends, table[:, 2] if table.shape[1] == 3 else None


def read_spanning_tree(answer: Any, space: Space) -> tuple[Integers, Floats | None]:
    """Like `read_edges`, from either form. In JSON, a sparse matrix is a dict of its fields."""
    if isinstance(answer, dict) and answer.keys() == {"shape", "row", "col", "data"}:
        answer = _sparse(**answer)
    return read_edges(_listed(answer, space) if is_sparse(answer) else answer, space.n)


def _sparse(shape: Any, row: Any, col: Any, data: Any) -> Any:
    from scipy.sparse import coo_array

    try:
        return coo_array((data, (row, col)), shape=tuple(shape))
    except (TypeError, ValueError, OverflowError) as error:
        raise Malformed("{error}", error=str(error)) from None


def _listed(matrix: Any, space: Space) -> Floats:
    """Rows (i, j, length). An edge that is stored both ways counts once."""
    if matrix.shape != (space.n, space.n):
        got, required = "×".join(map(str, matrix.shape)), f"{space.n}×{space.n}"
        raise Malformed("the shape is {got}, but it should be {required}", got=got, required=required)
    stored = matrix.tocsr().tocoo()
    ends = np.sort(np.column_stack([stored.row, stored.col]), axis=1)
    rows = np.unique(np.column_stack([ends, stored.data]).astype(float), axis=0)
    if len(rows) < space.n - 1:
        rows = np.vstack([rows, _edges_of_length_zero(ends, space)])
    if len(rows) != space.n - 1:
        raise Malformed(
            "the number of edges is {got}, but it should be {required}", got=len(rows), required=space.n - 1
        )
    return np.asarray(rows[:, :2] if stored.dtype == bool else rows, dtype=float)


def _edges_of_length_zero(ends: Integers, space: Space) -> Integers:
    """A sparse matrix leaves out its zeros. Put back those that join parts which are still apart."""
    if space.has_points:
        _, firsts, kinds = np.unique(space.data, axis=0, return_index=True, return_inverse=True)
        pairs = np.column_stack([firsts[kinds.ravel()], np.arange(space.n)])
    else:
        pairs = np.argwhere(space.table == 0)
    a, b = join_all(np.vstack([ends, pairs]), space.n)[0][len(ends) :].T
    return np.pad(pairs[a != b], [(0, 0), (0, 1)])
