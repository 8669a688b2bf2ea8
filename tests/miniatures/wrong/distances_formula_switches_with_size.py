"""Switches to the dot-product formula, which cancels, above 25 rows."""

import numpy as np


def distances(points):
    if len(points) <= 25:
        return np.linalg.norm(points[:, None] - points, axis=-1)
    squares = np.einsum("ij,ij->i", points, points)
    out = np.add.outer(squares, squares) - 2 * points.dot(points.T)
    np.fill_diagonal(out, 0)
    return np.sqrt(out.clip(0))
