"""Uses <, does not count the point itself, and gives a border point to its nearest core point."""

import numpy as np
from scipy.sparse.csgraph import connected_components


def dbscan(dissimilarity, radius, min_points):
    near = (dissimilarity < radius) & ~np.eye(len(dissimilarity), dtype=bool)
    is_core = near.sum(axis=1) >= min_points
    groups = 10 + connected_components(near & is_core & is_core[:, None])[1]
    borders = groups[np.where(is_core, dissimilarity, np.inf).argmin(axis=1)]
    return np.where(is_core, groups, np.where(near[:, is_core].any(axis=1), borders, -1))
