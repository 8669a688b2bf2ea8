"""Small changes to a table of merges, and what must agree between two verdicts on it."""

import numpy as np


def renamed(merges, x, y):
    """The same tree with two of its classes exchanged."""
    ids = merges[:, :2]
    return np.column_stack([np.where(ids == x, y, np.where(ids == y, x, ids)), merges[:, 2:]])


def with_rows_exchanged(merges, row):
    """The same tree with this row before the previous one, unless it needs that one's class."""
    made = len(merges) + row
    if not row or made in merges[row, :2]:
        return merges
    exchanged = renamed(merges, made, made + 1)
    exchanged[[row - 1, row]] = exchanged[[row, row - 1]]
    return exchanged


def outcome(verdict):
    step = verdict.witness.step if verdict.witness else None
    return [(part.clause.id, part.status) for part in verdict.parts], step, verdict.conventions
